// SPDX-License-Identifier: MIT
/// \file
/// What the name of a file of reads says about it.
#pragma once

#include <linnet/detail/text.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace linnet::io {

/// The parts of `F3D7_S195_L001_R1_001.fastq.gz`, `gut.R2.trimmed.fq` or `gut.fasta`.
struct read_file_name {
    std::string stem;    ///< Less `.fastq.gz` and the like.
    std::string sample;  ///< The stem, if there is no `read`.
    std::string number;  ///< `S195`, or empty.
    std::string lane;    ///< `L001` and the final `001`, where given.
    std::string read;    ///< `R1` to `R4`, `I1`, `I2`, or empty.
    bool is_fasta = false;
};

namespace detail {

/// Removes the end of `text` and returns it, if it is `_`, then `letter`, then digits.
inline std::string take_numbered(std::string_view& text, char letter, std::size_t least_digits) {
    const std::size_t start = text.rfind('_');
    if (start == std::string_view::npos || start == 0 || text.size() < start + 2 + least_digits) return {};
    if (text[start + 1] != letter || !linnet::detail::all_digits(text.substr(start + 2))) return {};
    std::string taken(text.substr(start + 1));
    text = text.substr(0, start);
    return taken;
}

}  // namespace detail

/// Parses from the right, as a sample's own name may hold `_R1`. None unless it is a FASTQ or FASTA name.
inline std::optional<read_file_name> parse_read_file_name(std::filesystem::path file) {
    using namespace linnet::detail;
    const auto ends_in = [&](std::initializer_list<std::string_view> endings) {
        return is_one_of(lower_case(file.extension().string()), endings);
    };
    // Those that the reader refuses are listed too, so that no sample goes missing unseen.
    if (ends_in({".gz", ".bgz", ".bz2", ".xz", ".zst", ".zip", ".ora"})) file = file.stem();
    read_file_name name;
    name.is_fasta = ends_in({".fasta", ".fa", ".fna", ".fas"});
    if (!name.is_fasta && !ends_in({".fastq", ".fq"})) return std::nullopt;
    name.sample = name.stem = file.stem().string();

    const std::string lower = lower_case(name.stem) + '.';
    constexpr std::string_view separators = "_.-";
    for (std::size_t end = name.stem.size(); end > 3; --end) {
        const std::string_view read = std::string_view(lower).substr(end - 2, 2);
        if (!is_one_of(read, {"r1", "r2", "r3", "r4", "i1", "i2"})) continue;
        if (separators.find(lower[end]) == separators.npos ||
            separators.find(lower[end - 3]) == separators.npos)
            continue;
        std::string_view before = std::string_view(name.stem).substr(0, end - 3);
        const std::string chunk = lower.substr(end + 1, 3);
        name.read = {read[0] == 'r' ? 'R' : 'I', read[1]};
        name.lane =
            detail::take_numbered(before, 'L', 3) + (chunk.size() == 3 && all_digits(chunk) ? chunk : "");
        if (!name.lane.empty()) name.number = detail::take_numbered(before, 'S', 1);
        name.sample = before;
        break;
    }
    return name;
}

/// Orders `s2` before `s10`.
inline bool natural_less(std::string_view a, std::string_view b) {
    const auto padded = [](std::string_view text) {
        constexpr std::size_t width = 20;
        std::string key;
        while (!text.empty()) {
            const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
            if (digits != 0 && digits < width) key.append(width - digits, '0');
            key += text.substr(0, std::max<std::size_t>(digits, 1));
            text.remove_prefix(std::max<std::size_t>(digits, 1));
        }
        return linnet::detail::lower_case(key);
    };
    return std::pair(padded(a), a) < std::pair(padded(b), b);
}

}  // namespace linnet::io

// SPDX-License-Identifier: MIT
/// \file
/// The samples of a run: their names, files and metadata.
#pragma once

#include <linnet/detail/text.hpp>
#include <linnet/io/read_stream.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::io {

struct sample {
    std::string name;
    std::vector<read_files> lanes;
};

struct sample_metadata {
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;  ///< By sample, then column; empty if there are no columns.
};

struct sample_set {
    std::vector<sample> samples;     ///< Names are unique.
    sample_metadata metadata;        ///< A sheet's other columns.
    std::vector<std::string> notes;  ///< What was left out or looks odd, for the user.
};

namespace detail {

/// Finds a sample by a name typed elsewhere: exactly, or else ignoring case, leading zeros and which
/// punctuation is used (instruments turn `_` and spaces into `-`), if only one sample then fits.
class name_finder {
public:
    explicit name_finder(const std::vector<std::string>& names) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            exact_.emplace(names[i], i);
            loose_.emplace(loosened(names[i]), i);
        }
    }

    std::optional<std::size_t> exactly(std::string_view name) const {
        const auto found = exact_.find(name);
        return found == exact_.end() ? std::nullopt : std::optional(found->second);
    }

    std::optional<std::size_t> loosely(std::string_view name) const {
        if (const auto found = exactly(name)) return found;
        const std::string key = loosened(name);
        return loose_.count(key) == 1 ? std::optional(loose_.find(key)->second) : std::nullopt;
    }

private:
    static std::string loosened(std::string_view name) {
        while (name.size() > 1 && name[0] == '0' && linnet::detail::all_digits(name)) name.remove_prefix(1);
        std::string key = linnet::detail::lower_case(name);
        for (char& letter : key) letter = letter == '_' || letter == ' ' || letter == '.' ? '-' : letter;
        return key;
    }

    std::map<std::string, std::size_t, std::less<>> exact_;
    std::multimap<std::string, std::size_t> loose_;
};

inline std::string safe_for_a_file(std::string_view name) {
    using namespace linnet::detail;
    constexpr std::size_t longest = 150;
    std::string safe;
    while (!name.empty() && safe.size() < longest) {
        const std::size_t size = character_size(name);
        const char letter = name[0];
        const bool is_kept = size > 1 || is_digit(letter) || is_lower(letter) || is_upper(letter) ||
                             (!safe.empty() && (letter == '-' || letter == '.'));
        safe += is_kept ? name.substr(0, size) : "_";
        name.remove_prefix(std::max<std::size_t>(size, 1));
    }
    return safe;
}

}  // namespace detail

/// For each name, the stem of its files: safe in a path and a shell, and unique even where case is
/// ignored. Letters, digits, `-`, `_` and `.` are kept, and a name that is safe has the first claim on
/// itself.
inline std::vector<std::string> file_stems(const std::vector<std::string>& names) {
    std::vector<std::string> stems(names.size());
    std::map<std::string, unsigned> uses;
    for (const bool unchanged : {true, false}) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::string safe = detail::safe_for_a_file(names[i]);
            if ((safe == names[i]) != unchanged) continue;
            const unsigned use = ++uses[linnet::detail::lower_case(safe)];
            stems[i] = use == 1 ? safe : safe + '+' + std::to_string(use);
        }
    }
    return stems;
}

}  // namespace linnet::io

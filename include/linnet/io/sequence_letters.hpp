// SPDX-License-Identifier: MIT
/// \file
/// Checks the letters of sequence and quality lines, sixteen at a time.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace linnet::io::letters {

/// IUPAC's letters, inosine, the marks for masked and missing bases, and gaps.
inline constexpr auto allowed = [] {
    std::array<bool, 256> table{};
    for (const char letter : std::string_view("ACGTURYSWKMBDHVNIXacgturyswkmbdhvnix?*-.~"))
        table[static_cast<unsigned char>(letter)] = true;
    return table;
}();

constexpr bool is_base(char letter) {
    return allowed[static_cast<unsigned char>(letter)];
}

constexpr bool is_quality(char letter) {
    return letter >= '!' && letter <= '~';
}

using block = signed char __attribute__((vector_size(16)));

/// Whether every letter passes `exact`. Blocks that pass `quick`, a stricter test, are not looked at again.
template <class Quick, class Exact>
bool all_pass(std::string_view text, const Quick& quick, const Exact& exact) {
    const auto each_passes = [&](std::string_view part) {
        bool passed = true;
        for (const char letter : part) passed &= exact(letter);
        return passed;
    };
    if (text.size() < sizeof(block)) return each_passes(text);
    const auto block_passes = [&](std::size_t start) {
        block bytes;
        std::memcpy(&bytes, text.data() + start, sizeof bytes);
        const auto passed = quick(bytes);
        std::array<std::uint64_t, 2> halves;
        std::memcpy(halves.data(), &passed, sizeof halves);
        return ~(halves[0] & halves[1]) == 0 || each_passes(text.substr(start, sizeof(block)));
    };
    const std::size_t last = text.size() - sizeof(block);
    for (std::size_t start = 0; start < last; start += sizeof(block)) {
        if (!block_passes(start)) return false;
    }
    return block_passes(last);
}

inline bool all_bases(std::string_view text) {
    const auto common = [](block bytes) {
        const block lower = bytes | 0x20;
        return (lower == 'a') | (lower == 'c') | (lower == 'g') | ((lower & ~1) == 't') | (bytes == '-') |
               (bytes == '.');
    };
    return all_pass(text, common, is_base);
}

inline bool all_qualities(std::string_view text) {
    const auto printable = [](block bytes) { return (bytes >= '!') & (bytes <= '~'); };
    return all_pass(text, printable, is_quality);
}

}  // namespace linnet::io::letters

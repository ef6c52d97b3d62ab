// SPDX-License-Identifier: MIT
/// \file
/// The patterns in which `header_layouts` describes FASTA headers.
///
/// `*` is any text, as little as will do. `?` is one character, and a space is a space or a tab. `(...)`
/// marks the id, `<...>` a label for the organism, and `{...}` the lineage. What follows `}` may be absent.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace linnet::io {

struct header_parts {
    std::string_view id;
    std::string_view lineage;
    /// False where a header could be in this layout but does not show it, like `>seq1 Bacteria`.
    bool distinctive = true;
    std::string_view organism = {};
};

namespace detail {

inline constexpr std::string_view pattern_marks = "(){}<>";

constexpr bool is_pattern_mark(char c) {
    return c == '(' || c == ')' || c == '{' || c == '}' || c == '<' || c == '>';
}

/// Whether `header` has the pattern's plain letters in their order. Every header meets every pattern, and
/// this settles nearly all of them in a few searches.
inline bool has_letters_of(std::string_view pattern, std::string_view header) {
    std::size_t at = 0;
    for (const char letter : pattern) {
        if (letter == '*' || letter == '?' || letter == ' ' || is_pattern_mark(letter)) continue;
        at = header.find(letter, at);
        if (at++ == std::string_view::npos) return false;
    }
    return true;
}

inline std::optional<header_parts> match_whole(std::string_view pattern, std::string_view header) {
    std::array<std::size_t, pattern_marks.size()> marked{};
    std::size_t p = 0, h = 0;
    std::size_t after_star = 0, star_end = header.size();  // Only the last star ever needs to take more.
    while (p < pattern.size() || h < header.size()) {
        const char next = p < pattern.size() ? pattern[p] : '\0';
        if (is_pattern_mark(next)) {
            marked[pattern_marks.find(next)] = h;
            ++p;
        } else if (next == '*') {
            after_star = ++p;
            star_end = h;
        } else if (p < pattern.size() && h < header.size() &&
                   (next == header[h] || next == '?' || (next == ' ' && header[h] == '\t'))) {
            ++p;
            ++h;
        } else if (star_end < header.size()) {
            p = after_star;
            h = ++star_end;
        } else {
            return std::nullopt;
        }
    }
    const auto part = [&](std::size_t mark) {
        return header.substr(marked[mark], marked[mark + 1] - marked[mark]);
    };
    return header_parts{part(0), part(2), true, part(4)};
}

}  // namespace detail

/// Takes time in proportion to the header's length, for patterns of a bounded length.
inline std::optional<header_parts> match_header(std::string_view pattern, std::string_view header) {
    const std::string_view without_tail = pattern.substr(0, pattern.find('}') + 1);
    if (!detail::has_letters_of(without_tail, header)) return std::nullopt;
    const auto found = detail::match_whole(pattern, header);
    return found || without_tail == pattern ? found : detail::match_whole(without_tail, header);
}

}  // namespace linnet::io

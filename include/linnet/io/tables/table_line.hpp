// SPDX-License-Identifier: MIT
/// \file
/// Builds the lines of the abundance tables.
#pragma once

#include <linnet/io/delimited.hpp>

#include <array>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace linnet::io {

/// Where a table goes: an `output_file`, or anything else that takes text.
template <class S>
concept text_sink = requires(S& sink, std::string_view text) {
    sink.write(text);
};

/// Whatever the locale.
inline std::string format_number(double value, std::chars_format format, int precision) {
    std::array<char, 400> digits;
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, format, precision).ptr};
}

/// 0 where the whole is nothing.
inline double share_of(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

inline std::string percent_text(std::uint64_t part, std::uint64_t whole) {
    const double share = share_of(static_cast<double>(part), static_cast<double>(whole));
    return format_number(100 * share, std::chars_format::fixed, 2);
}

inline std::string capitalised(std::string word) {
    if (!word.empty() && linnet::detail::is_lower(word[0])) word[0] = static_cast<char>(word[0] - 'a' + 'A');
    return word;
}

class table_line {
public:
    explicit table_line(char separator = '\t') : separator_(separator) {}

    /// Unlike `append_cell`, always encloses a cell that holds a quote: R's reader needs that.
    table_line& text(std::string_view cell) {
        if (cell.find('"') != std::string_view::npos) {
            append_quoted_cell(line_, cell);
        } else {
            append_cell(line_, cell, separator_);
        }
        return end_cell();
    }

    table_line& count(std::uint64_t value) {
        line_ += std::to_string(value);
        return end_cell();
    }

    /// To nine significant digits.
    table_line& number(double value) {
        line_ += value == 0 ? "0" : format_number(value, std::chars_format::general, 9);
        return end_cell();
    }

    /// Writes the line, which has at least one cell, and starts the next.
    void write_to(text_sink auto& sink) {
        line_.back() = '\n';
        sink.write(line_);
        line_.clear();
    }

private:
    table_line& end_cell() {
        line_ += separator_;
        return *this;
    }

    char separator_;
    std::string line_;
};

}  // namespace linnet::io

// SPDX-License-Identifier: MIT
/// \file
/// Reads the two files of a paired run in step.
#pragma once

#include <linnet/encoder/bases.hpp>
#include <linnet/io/sequence_reader.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace linnet::io {

/// Whether two ids name one pair: they are equal, or differ only in a final mate number (`/1` and `/2`,
/// also after `.` or `_`, or as `R1` and `R2`).
constexpr bool are_mates(std::string_view first, std::string_view second) {
    if (first == second) return true;
    if (first.size() != second.size() || first.size() < 3) return false;
    const std::size_t last = first.size() - 1;
    const char mark = first[last - 1];
    if (first.substr(0, last) != second.substr(0, last)) return false;
    // Runs with an index read number the second mate 3.
    if (mark == '/') return linnet::detail::is_digit(first[last]) && linnet::detail::is_digit(second[last]);
    return (mark == '.' || mark == '_' || mark == 'R') && first[last] == '1' && second[last] == '2';
}

/// Replaces `joined` with what a pair is classified as: the first mate, an N, and the other strand of the
/// second. No word spans the N. `joined` may be the string that `first` views.
inline void join_mates(std::string_view first, std::string_view second, std::string& joined) {
    joined.assign(first);
    joined.resize(first.size() + 1 + second.size(), 'N');
    char* out = joined.data() + joined.size();
    for (const char letter : second) *--out = "TGCAN-"[base_code(letter)];
}

class mate_reader {
public:
    mate_reader(input_file first, input_file second) : first_(std::move(first)), second_(std::move(second)) {}

    const sequence_reader& first() const { return first_; }
    const sequence_reader& second() const { return second_; }

    /// False at the end of both files. Throws if the names differ, or one file ends early.
    bool next(sequence_record& one, sequence_record& two) {
        using linnet::detail::in_quotes;
        const bool has_one = first_.next(one);
        const bool has_two = second_.next(two);
        if (has_one == has_two && (!has_one || are_mates(one.id(), two.id()))) return has_one;
        const sequence_reader& blamed = has_two ? second_ : first_;
        const sequence_record& record = has_two ? two : one;
        const std::string fault =
            has_one && has_two ? "is not the mate of " + in_quotes(one.id()) + " in " + first_.name()
                               : "has no mate, as " + (has_two ? first_ : second_).name() + " ends before it";
        throw error(
            blamed.name(), record.line,
            "record " + std::to_string(blamed.records_read()) + " (" + in_quotes(record.id()) + ") " + fault +
                "; the files are out of step, so give both from the same run and filter them as pairs");
    }

private:
    sequence_reader first_;
    sequence_reader second_;
};

}  // namespace linnet::io

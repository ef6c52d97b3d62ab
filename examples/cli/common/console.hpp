// SPDX-License-Identifier: MIT
/// \file
/// What the tool says on standard error, and the failure that means a wrong call.
#pragma once

#include <linnet/detail/text.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace linnet::cli {

/// Options that cannot go together, found after parsing. Exits with status 2; any other exception with 1.
class usage_error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Whether standard error is a terminal that can redraw a line.
bool on_terminal();

/// Prints one line, over the progress bar if there is one. Control characters, which may come from a
/// user's file, are shown as `?`. Allocates nothing, and is safe from any thread.
void note(std::string_view text, std::string_view more = {});
inline void warn(std::string_view text) {
    note("linnet: warning: ", text);
}

/// Replaces the line that the cursor is on, and stays on it. Empty text clears it.
void show_status(std::string_view text);

using detail::joined;

/// "74,400".
std::string with_commas(std::uint64_t number);
/// "1 read", "74,400 reads". The plural is `one` with an s, unless given.
std::string counted(std::uint64_t number, std::string_view one, std::string_view many = {});
/// "12.5%"; "0.0%" of nothing.
std::string percent(double part, double whole);
/// "0.42 s", "3 min 05 s", "2 h 10 min".
std::string duration_text(double seconds);

/// Sixteen hexadecimal digits.
std::string checksum_text(std::uint64_t checksum);

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// Lines and numbers for standard error.
#include "common/console.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace linnet::cli {
namespace {

std::mutex console_mutex;
bool status_is_shown = false;

void replace_status_with(std::string_view text) {
    if (status_is_shown) std::fputs("\r\033[K", stderr);
    status_is_shown = false;
    for (const char letter : text)
        std::fputc(letter == '\t' ? ' ' : detail::is_control(letter) ? '?' : letter, stderr);
}

}  // namespace

bool on_terminal() {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void note(std::string_view text, std::string_view more) {
    const std::lock_guard lock(console_mutex);
    replace_status_with(text);
    replace_status_with(more);
    std::fputc('\n', stderr);
    std::fflush(stderr);
}

void show_status(std::string_view text) {
    const std::lock_guard lock(console_mutex);
    replace_status_with(text);
    status_is_shown = !text.empty();
    std::fflush(stderr);
}

std::string with_commas(std::uint64_t number) {
    std::string text = std::to_string(number);
    for (std::size_t place = text.size(); place > 3; place -= 3) text.insert(place - 3, ",");
    return text;
}

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
    std::string text = with_commas(number) + ' ';
    if (number == 1) return text.append(one);
    return many.empty() ? text.append(one).append("s") : text.append(many);
}

std::string percent(double part, double whole) {
    return detail::number_text(whole > 0 ? 100 * part / whole : 0, 1) + '%';
}

std::string duration_text(double seconds) {
    std::array<char, 48> text{};
    const auto whole = static_cast<long>(seconds);
    if (whole >= 3600) {
        std::snprintf(text.data(), text.size(), "%ld h %02ld min", whole / 3600, whole / 60 % 60);
    } else if (whole >= 60) {
        std::snprintf(text.data(), text.size(), "%ld min %02ld s", whole / 60, whole % 60);
    } else {
        std::snprintf(text.data(), text.size(), "%.*f s", whole >= 10 ? 0 : whole >= 1 ? 1 : 2, seconds);
    }
    return text.data();
}

std::string checksum_text(std::uint64_t checksum) {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[(checksum >> shift) & 15];
    return text;
}

}  // namespace linnet::cli

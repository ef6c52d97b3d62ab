// SPDX-License-Identifier: MIT
/// \file
/// Draws the progress bar.
#include "common/progress.hpp"

#include "common/console.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace linnet::cli {

progress_bar::progress_bar(std::string items, std::uint64_t total, progress_mode mode)
    : items_(std::move(items)),
      total_(total),
      redraws_(mode != progress_mode::never && on_terminal()),
      logs_(mode == progress_mode::always && !redraws_) {}

progress_bar::~progress_bar() {
    if (redraws_) show_status({});
}

void progress_bar::update(std::uint64_t work_done, std::uint64_t items_done) {
    if (!redraws_ && !logs_) return;
    const double now = seconds();
    if (now < next_showing_) return;
    next_showing_ = now + (redraws_ ? 0.1 : 10);

    std::string line;
    const double share = total_ == 0 ? 0 : std::min(1.0, double(work_done) / double(total_));
    if (total_ != 0) {
        constexpr std::size_t width = 24;
        const auto filled = static_cast<std::size_t>(share * width);
        line.append("[").append(filled, '#').append(width - filled, '-').append("] ");
        line += percent(share, 1) + "  ";
    }
    line += with_commas(items_done) + ' ' + items_;
    if (share > 0 && now >= 1) line += "  " + duration_text(now * (1 - share) / share) + " left";
    if (redraws_) {
        show_status(line);
    } else {
        note(line);
    }
}

std::uint64_t total_size(const std::vector<std::string>& paths) {
    std::uint64_t total = 0;
    for (const std::string& path : paths) {
        std::error_code failure;
        total += std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, failure);
        if (failure) return 0;
    }
    return total;
}

}  // namespace linnet::cli

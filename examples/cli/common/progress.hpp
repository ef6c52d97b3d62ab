// SPDX-License-Identifier: MIT
/// \file
/// A progress bar with an estimate of the time left.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace linnet::cli {

enum class progress_mode {
    automatic,  ///< A bar if standard error is a terminal, else nothing.
    always,     ///< As `automatic`, but a log gets a line every ten seconds.
    never,
};

class stopwatch {
public:
    /// Since construction.
    double seconds() const { return std::chrono::duration<double>(clock::now() - start_).count(); }

private:
    using clock = std::chrono::steady_clock;
    clock::time_point start_ = clock::now();
};

/// Shown from the first `update` until it is destroyed. For one thread at a time.
class progress_bar {
public:
    /// `total` is in any unit of work; 0 if it is not known. `items` is a plural, such as "reads".
    progress_bar(std::string items, std::uint64_t total, progress_mode mode = progress_mode::automatic);
    progress_bar(const progress_bar&) = delete;
    progress_bar& operator=(const progress_bar&) = delete;
    ~progress_bar();

    /// Cheap: draws ten times a second at most.
    void update(std::uint64_t work_done, std::uint64_t items_done);
    /// Since construction.
    double seconds() const { return watch_.seconds(); }

private:
    std::string items_;
    std::uint64_t total_;
    bool redraws_;
    bool logs_;
    stopwatch watch_;
    double next_showing_ = 0;
};

/// The files' sizes added up, or 0 if one of them is a pipe or the like.
std::uint64_t total_size(const std::vector<std::string>& paths);

}  // namespace linnet::cli

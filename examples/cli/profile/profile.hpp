// SPDX-License-Identifier: MIT
/// \file
/// `linnet profile`: from a run's reads to abundance tables and a report.
#pragma once

#include "common/progress.hpp"
#include "common/source.hpp"

#include <string>
#include <vector>

namespace linnet::cli {

struct profile_settings {
    source_settings source;
    method_settings method;
    std::vector<std::string> inputs;  ///< A folder, a sheet, files of reads, or the sequences of `counts`.
    std::string output;
    std::string counts;
    std::string reads_folder;
    std::string metadata;
    std::string copy_numbers;
    std::string title = "Taxonomic profile";
    std::vector<std::string> exclude;
    bool per_read = false;
    bool write_calls = false;
    bool no_trim = false;
    bool list_only = false;
    std::vector<std::string> only;
    bool merge_only = false;
    unsigned threads = 0;
    progress_mode progress = progress_mode::automatic;
};

void run_profile(const profile_settings& settings);

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// `linnet classify`.
#pragma once

#include "common/progress.hpp"
#include "common/source.hpp"

#include <string>
#include <vector>

namespace linnet::cli {

struct classify_settings {
    source_settings source;
    method_settings method;
    std::vector<std::string> reads;
    std::vector<std::string> mates;  ///< None, or one for each of `reads`.
    std::string output = "-";
    std::string format = "tsv";
    std::string summary;  ///< Where mothur's `.tax.summary` goes, if it is wanted as well.
    unsigned hits = 0;
    bool evidence = false;
    unsigned threads = 0;
    progress_mode progress = progress_mode::automatic;
};

/// The values of --format.
std::vector<std::string> format_names();

void run_classify(const classify_settings& settings);

}  // namespace linnet::cli

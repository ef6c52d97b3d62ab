// SPDX-License-Identifier: MIT
/// \file
/// `linnet rdp`: the RDP Classifier's own commands and files.
#pragma once

#include "common/progress.hpp"

#include <string>
#include <vector>

namespace linnet::cli {

/// A path that is empty was not given.
struct rdp_classify_settings {
    std::vector<std::string> samples;  ///< Each a file of reads, perhaps with `,idmap` after it.
    std::string output;
    std::string model;
    std::string gene = "16srrna";  ///< Used where there is no `model`.
    std::string format;            ///< Empty: biom if there is a table, else allrank.
    double cutoff = 0.8;
    unsigned min_words = 5;
    std::string hierarchy_output;
    std::string bootstrap_output;
    std::string short_output;
    std::string biom_table;
    std::string sample_metadata;
    unsigned threads = 0;
    progress_mode progress = progress_mode::automatic;
};

struct rdp_train_settings {
    std::string sequences;
    std::string taxid_file;
    std::string folder;
    std::string copy_numbers;
    int number = 1;
    std::string version = "null";
    std::string modification = "null";
};

void run_rdp_classify(const rdp_classify_settings& settings);
void run_rdp_train(const rdp_train_settings& settings);

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// Works out what `linnet profile` was given, and says so.
#pragma once

#include "profile/profile.hpp"
#include "samples/sample.hpp"

#include <linnet/study/count_table.hpp>

#include <string>
#include <vector>

namespace linnet::cli {

struct profile_inputs {
    std::vector<cli::sample> samples;  ///< Without lanes where counts were given.
    std::vector<std::string> stems;    ///< By sample: what its output files are called.
    sample_metadata metadata;
    std::vector<std::string> notes;

    bool has_counts = false;
    study::count_table counts;
    std::vector<std::string> feature_bases;  ///< By row of `counts`.

    std::vector<std::string> other_files;  ///< The sheet, the tables and the features' sequences.
};

profile_inputs find_profile_inputs(const profile_settings& settings);

std::vector<std::string> files_of(const cli::sample& sample);

/// For people, on standard error.
void announce_samples(const profile_inputs& inputs);

/// For programs, on standard output: a row for each lane, with the sample, its stem and its files.
void list_samples(const profile_inputs& inputs);

}  // namespace linnet::cli

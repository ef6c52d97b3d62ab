// SPDX-License-Identifier: MIT
/// \file
/// The options that several commands share: where a classifier comes from, and how it decides.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace linnet::cli {

/// A reference, and how to read it.
struct reference_settings {
    std::string path;
    std::string taxonomy;
    std::string layout;              ///< Empty: recognised from the headers.
    std::vector<std::string> ranks;  ///< Empty: as the reference names them.
};

/// What to make of a reference.
struct training_settings {
    unsigned word_length = 0;          ///< 0: the method's own, or 8.
    std::string rank;                  ///< Empty: species, or the deepest.
    std::vector<std::string> primers;  ///< None, or forward and reverse.
    std::string weights;
};

/// SOURCE on the command line: a saved model, or a reference to train on now.
struct source_settings {
    std::string model;
    reference_settings reference;
    training_settings training;

    /// For `claim_outputs`; those not given are blank. A model of RDP's is several files.
    std::vector<std::string> input_paths() const;
};

/// A value that is not given is the method's default.
struct method_settings {
    std::string name = "calibrated";
    std::optional<double> confidence;
    std::optional<double> margin;
    std::optional<double> species_gain;
    std::optional<unsigned> min_words;
    bool literal_trials = false;
    std::string prior;  ///< "run" or blank, "reference", or a file.
    std::string save_prior;

    /// Blank if --prior names none.
    std::string prior_file() const { return prior == "run" || prior == "reference" ? "" : prior; }
};

}  // namespace linnet::cli

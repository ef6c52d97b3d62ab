// SPDX-License-Identifier: MIT
/// \file
/// `linnet aligned`: classifies, cross-validates or clusters aligned sequences.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace linnet::cli {

/// The values of --method.
inline std::vector<std::string> aligned_methods() {
    return {"marginal", "simultaneous", "marginalized"};
}

/// What is absent keeps the library's default.
struct aligned_settings {
    std::string reference, labels, label_column, queries;
    std::string output = "-", probabilities, contributions;
    std::string method;
    /// A base's weight, unless `observed_prior` is set.
    std::optional<double> alpha;
    bool observed_prior = false;
    bool untempered = false;
    std::optional<double> leeway;
    std::optional<std::uint64_t> seed;
    std::optional<unsigned> runs, sweeps;
    bool cross_validate = false;
    std::optional<unsigned> folds, train_per_class;
    bool cluster = false;
    std::optional<unsigned> max_clusters;
    unsigned threads = 0;
};

void run_aligned(const aligned_settings& settings);

}  // namespace linnet::cli

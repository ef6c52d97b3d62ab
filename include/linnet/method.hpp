// SPDX-License-Identifier: MIT
/// \file
/// The methods that can be chosen at run time, and their settings.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace linnet {

enum class method { calibrated, classifyreads, wang, bernoulli };

constexpr std::string_view to_string(method value) {
    constexpr std::array<std::string_view, 4> names{"calibrated", "classifyreads", "wang", "bernoulli"};
    return names[static_cast<std::size_t>(value)];
}

/// The word length that a method is defined for; none if any will do.
constexpr std::optional<unsigned> required_word_length(method value) {
    if (value == method::calibrated) return std::nullopt;
    return value == method::classifyreads ? 32 : 8;
}

struct method_options {
    /// The cutoff. If not given: 0.7 for calibrated, 0.8 for wang and bernoulli, 0 for classifyreads.
    std::optional<double> confidence{};
    double margin = 0.05;         ///< classifyreads: see `margin_pruning`.
    double species_gain = 0.001;  ///< classifyreads.
    unsigned min_words = 5;       ///< wang: the fewest words in a trial.
    bool literal_trials = false;  ///< bernoulli: see `majority_pruning`.
};

}  // namespace linnet

// SPDX-License-Identifier: MIT
/// \file
/// What a method is given, and what it answers.
#pragma once

#include <linnet/aligned/column_model.hpp>
#include <linnet/detail/simd.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace linnet::aligned {

/// A class's place in the classifier's list, which is sorted by name.
using class_id = std::uint32_t;

/// Items to label, and the training counts of each class. A method reads it through a `labelling`.
struct problem {
    const column_model& model;
    std::span<const detail::tally> training;
    const detail::item_set& items;
    unsigned threads = 0;
    instruction_set isa = default_instruction_set();
    /// A row per item, with 0 for each class that it must not take. Empty if any item may take any class.
    std::span<const std::uint8_t> open = {};
    /// By class: what divides the gains of an item that is likest it. Empty for the model's own odds.
    std::span<const double> temperatures = {};

    bool allows(std::size_t item, std::size_t label) const {
        return open.empty() || open[item * classes() + label] != 0;
    }
    std::size_t classes() const { return training.size(); }
};

/// How far the chains of a sampler agree.
struct chain_report {
    /// Two chains disagree about an item if they give it probabilities this far apart for some class.
    static constexpr double tolerance = 0.25;

    std::size_t chains = 0;
    /// The items that chains disagree about, ascending.
    std::vector<std::size_t> disputed;
    /// The widest gap between two chains, over items and classes.
    double widest_gap = 0;

    bool agree() const { return disputed.empty(); }
};

struct posterior {
    posterior(std::size_t items, std::size_t class_count)
        : classes(class_count),
          labels(items),
          probabilities(items * classes),
          counts(classes),
          count_variances(classes) {}

    std::size_t size() const { return labels.size(); }

    /// An item's probability for each class.
    std::span<double> row(std::size_t item) { return {probabilities.data() + item * classes, classes}; }
    std::span<const double> row(std::size_t item) const {
        return {probabilities.data() + item * classes, classes};
    }

    /// The probability of the item's label.
    double probability(std::size_t item) const { return row(item)[labels[item]]; }

    /// Labels each item with its most probable class, the first of equals, and sums `counts`.
    void label_by_probability() {
        std::fill(counts.begin(), counts.end(), 0);
        for (std::size_t item = 0; item < size(); ++item) {
            const auto values = row(item);
            labels[item] =
                static_cast<class_id>(std::max_element(values.begin(), values.end()) - values.begin());
            for (std::size_t each = 0; each < classes; ++each) counts[each] += values[each];
        }
    }

    /// Takes over an answer about the items `places`, the counts included.
    void take_rows(posterior part, std::span<const std::size_t> places) {
        for (std::size_t at = 0; at < places.size(); ++at) {
            labels[places[at]] = part.labels[at];
            std::copy_n(part.row(at).begin(), classes, row(places[at]).begin());
        }
        counts = std::move(part.counts);
        count_variances = std::move(part.count_variances);
        log_likelihood = part.log_likelihood;
        sampling = std::move(part.sampling);
        if (!sampling) return;
        for (std::size_t& item : sampling->disputed) item = places[item];
    }

    std::size_t classes;
    std::vector<class_id> labels;
    std::vector<double> probabilities;
    /// The expected number of items in each class, and its variance.
    std::vector<double> counts, count_variances;
    /// Of `labels` as a whole, from a search.
    std::optional<double> log_likelihood;
    /// From a sampler; absent where the probabilities are exact.
    std::optional<chain_report> sampling;
};

/// Labels the items of a problem. The answer must not depend on `problem::threads`. Threads share one
/// method, so it must not change state.
template <class M>
concept labelling_method = requires(const M& method, const problem& task) {
    { method(task) } -> std::same_as<posterior>;
};

namespace detail {

/// Rows times sites, up to which the log likelihood of a whole labelling fits a `log_score`.
inline constexpr std::uint64_t most_joint_cells = 4'000'000'000;

inline void check_joint_size(const problem& task) {
    std::uint64_t rows = task.items.size();
    for (const tally& training : task.training) rows += training.rows;
    if (rows * task.items.sites() <= most_joint_cells) return;
    throw error(std::to_string(rows) + " sequences by " + std::to_string(task.items.sites()) +
                " variable columns are more than the 4 billion cells that can be labelled together; "
                "use fewer columns, or the marginal method");
}

/// Terms this many nats below the largest are taken as 0.
inline constexpr double negligible_nats = 36;

/// Fills `probabilities` in proportion to exp(gain / temperature).
inline void softmax(std::span<const log_score> gains, std::span<double> probabilities,
                    double temperature = 1) {
    const log_score best = *std::max_element(gains.begin(), gains.end());
    const log_score least = best - to_log_score(negligible_nats * temperature);
    double sum = 0;
    for (std::size_t each = 0; each < gains.size(); ++each) {
        probabilities[each] = gains[each] < least ? 0 : std::exp(to_nats(gains[each] - best) / temperature);
        sum += probabilities[each];
    }
    for (double& probability : probabilities) {
        if (probability != 0) probability /= sum;
    }
}

}  // namespace detail
}  // namespace linnet::aligned

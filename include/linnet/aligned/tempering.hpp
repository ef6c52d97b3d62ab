// SPDX-License-Identifier: MIT
/// \file
/// Learns by how much the model overstates its evidence.
///
/// It takes columns as independent, so it counts the variants of one allele as many witnesses. Dividing a
/// query's gains by a temperature undoes that, and keeps their order. Some classes are told apart far more
/// surely than others, so each has its own temperature, for the queries that are likest it.
#pragma once

#include <linnet/aligned/detail/folds.hpp>
#include <linnet/aligned/labelling.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace linnet::aligned {

enum class tempering : std::uint8_t {
    /// Probabilities are fitted to how often hidden reference rows get their own class.
    cross_validated,
    /// The model's own probabilities, as published.
    none,
};

namespace detail {

/// Finds the temperatures under which the probability of a hidden row's best class is closest, in squares,
/// to whether that class is right. Unlike a likelihood, this lets no mislabelled row count for many.
class temperature_fit {
public:
    static constexpr std::size_t steps_per_doubling = 8, doublings = 20;
    static constexpr std::size_t steps = steps_per_doubling * doublings;
    /// A class is fitted as if it also had this many average rows of all classes.
    static constexpr double borrowed_rows = 3;
    /// Of the squared log ratio to the guess. So small that it decides only what the rows leave open.
    static constexpr double guess_weight = 0.01;

    static double temperature(std::size_t step) {
        return std::exp2(static_cast<double>(step) / steps_per_doubling);
    }

    explicit temperature_fit(std::size_t classes) : losses_(classes, std::vector<double>(steps)) {}

    /// A row that is hidden several times has a `weight` of one over that.
    void add(std::span<const log_score> gains, class_id truth, double weight) {
        const auto best = std::max_element(gains.begin(), gains.end());
        std::array<double, steps> sums{};
        for (std::size_t top = steps - steps_per_doubling; top < steps; ++top) {
            const double hottest = temperature(top);
            for (const log_score gain : gains) {
                // Half the temperature squares the odds.
                double odds = std::exp(to_nats(gain - *best) / hottest);
                for (std::size_t halved = 0; halved < doublings && odds > 1e-12; ++halved, odds *= odds)
                    sums[top - halved * steps_per_doubling] += odds;
            }
        }
        const auto label = static_cast<class_id>(best - gains.begin());
        for (std::size_t step = 0; step < steps; ++step) {
            const double miss = 1 / sums[step] - (label == truth ? 1 : 0);
            losses_[label][step] += weight * miss * miss;
        }
        rows_ += weight;
    }

    /// One for each class. Without rows, all are the step nearest to `guess`.
    std::vector<double> temperatures(double guess) const {
        std::vector<double> borrowed(steps);
        for (std::size_t step = 0; step < steps; ++step) {
            double sum = guess_weight * std::pow(std::log(temperature(step) / guess), 2);
            for (const auto& losses : losses_) sum += losses[step];
            borrowed[step] = borrowed_rows * sum / std::max(rows_, 1.0);
        }
        std::vector<double> fitted;
        for (std::vector<double> losses : losses_) {
            std::transform(losses.begin(), losses.end(), borrowed.begin(), losses.begin(), std::plus{});
            const auto least = std::min_element(losses.begin(), losses.end());
            fitted.push_back(temperature(static_cast<std::size_t>(least - losses.begin())));
        }
        return fitted;
    }

private:
    std::vector<std::vector<double>> losses_;
    double rows_ = 0;
};

/// Trains on a round's training rows, and calls `use(gains, class)` for each hidden row that has data.
template <column_prior Prior, class Use>
void score_round(const alignment& rows, std::span<const class_id> labels, std::size_t classes,
                 const Prior& prior, const validation_round& round, const Use& use) {
    const column_model model(rows.select(round.training), prior, round.training.size());
    const item_set all(model.sites(), rows);
    std::vector<tally> tallies(classes, tally(model.sites().size()));
    for (const std::size_t row : round.training) tallies[labels[row]].add(all[row]);
    const item_set hidden(all, round.hidden);
    labelling none({model, tallies, hidden});
    for (std::size_t item = 0; item < hidden.size(); ++item) {
        if (!hidden.is_blank(item)) use(none.gains(item), labels[round.hidden[item]]);
    }
}

/// A fifth of the median lead of a row's best class over the next, within the range that MLST data show.
template <column_prior Prior>
double guess_temperature(const alignment& rows, std::span<const class_id> labels, std::size_t classes,
                         const Prior& prior) {
    std::vector<std::size_t> all(rows.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<log_score> leads;
    score_round(rows, labels, classes, prior, {all, all}, [&](std::span<const log_score> gains, class_id) {
        std::vector<log_score> sorted(gains.begin(), gains.end());
        std::nth_element(sorted.begin(), sorted.begin() + 1, sorted.end(), std::greater{});
        leads.push_back(sorted[0] - sorted[1]);
    });
    std::sort(leads.begin(), leads.end());
    return std::clamp(to_nats(leads[leads.size() / 2]) / 5, 1.0, 20.0);
}

/// A temperature for each class, or none if all would be 1. The order of the rows does not matter. There
/// must be two classes or more, and a row with data. Costs about six trainings.
template <column_prior Prior>
std::vector<double> fit_temperatures(const alignment& given, std::span<const class_id> given_labels,
                                     std::size_t classes, const Prior& prior) {
    std::vector<std::size_t> order(given.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t one, std::size_t other) {
        if (given_labels[one] != given_labels[other]) return given_labels[one] < given_labels[other];
        const packed_row a = given.row(one), b = given.row(other);
        return std::lexicographical_compare(a.low, a.known + a.words, b.low, b.known + b.words);
    });
    const alignment rows = given.select(order);
    std::vector<class_id> labels;
    std::vector<unsigned> members(classes);
    for (const std::size_t row : order) ++members[labels.emplace_back(given_labels[row])];

    // With no more folds than members, classes of one size lose a row together, and none is favoured.
    const unsigned folds = std::clamp(*std::max_element(members.begin(), members.end()), 2U, 5U);
    const unsigned deals = rows.size() < 400 ? 3 : 1;
    temperature_fit fit(classes);
    for (unsigned deal = 0; deal < deals; ++deal) {
        for (const validation_round& round : deal_rounds(labels, folds, 0, deal)) {
            score_round(rows, labels, classes, prior, round,
                        [&](auto gains, class_id truth) { fit.add(gains, truth, 1.0 / deals); });
        }
    }
    std::vector<double> fitted = fit.temperatures(guess_temperature(rows, labels, classes, prior));
    if (*std::max_element(fitted.begin(), fitted.end()) == 1) fitted.clear();
    return fitted;
}

}  // namespace detail
}  // namespace linnet::aligned

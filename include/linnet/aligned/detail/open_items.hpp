// SPDX-License-Identifier: MIT
/// \file
/// Narrows a problem to the choices that each item's own evidence leaves open.
///
/// If the model held, the other items would all but never overturn odds of e^15, so this would change
/// nothing. Real classes hold subpopulations, though, and the likeliest labelling then parks each of them
/// in some class with few training rows, however unlike those rows it is. Narrowing forbids that.
#pragma once

#include <linnet/aligned/detail/draws.hpp>
#include <linnet/aligned/labelling.hpp>
#include <linnet/aligned/marginal.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace linnet::aligned {

/// In nats: how far below its best marginal gain a class may lie and stay open to an item.
inline constexpr double default_leeway = 15;

namespace detail {

/// Items with one class open to them are counted with its training rows; the rest make a smaller problem.
class open_items {
public:
    open_items(const problem& whole, double leeway)
        : whole_(whole),
          training_(whole.training.begin(), whole.training.end()),
          items_(whole.items, settle(whole, leeway)),
          task_{whole.model, training_, items_, whole.threads, whole.isa, open_} {
        for (std::size_t each = 0; each < training_.size(); ++each) {
            settled_likelihood_ += whole.model.gain_within(training_[each], training_[each]) -
                                   whole.model.gain_within(whole.training[each], whole.training[each]);
        }
    }
    open_items(const open_items&) = delete;
    open_items& operator=(const open_items&) = delete;

    const problem& task() const { return task_; }

    /// Where a search or chain starts. Run 0 has the marginal labels. Each later run draws from the
    /// marginal probabilities, flattened more and more, so that runs begin apart.
    std::vector<class_id> starting_labels(std::size_t run, seeded_random& random) const {
        std::vector<class_id> labels(items_.size());
        std::vector<double> probabilities(training_.size());
        for (std::size_t item = 0; item < labels.size(); ++item) {
            const auto gains = std::span(marginal_gains_).subspan(item * training_.size(), training_.size());
            softmax(gains, probabilities, static_cast<double>(1 + 2 * run));
            const auto best = std::max_element(gains.begin(), gains.end());
            labels[item] =
                run == 0 ? static_cast<class_id>(best - gains.begin()) : pick(probabilities, random);
        }
        return labels;
    }

    /// The answer to the whole problem, from that to `task()`. Where the model needs tempering, items
    /// also overstate what they say of each other, by more than a reference can show. So the probabilities
    /// are then those of each item's own evidence.
    posterior widen(posterior part) const {
        posterior whole(settled_.size(), part.classes);
        whole.labels = settled_;
        whole.take_rows(std::move(part), places_);
        for (std::size_t item = 0; item < whole.size(); ++item) {
            if (settled_[item] == unlabelled) continue;
            whole.row(item)[settled_[item]] = 1;
            ++whole.counts[settled_[item]];
        }
        if (whole.log_likelihood) *whole.log_likelihood += to_nats(settled_likelihood_);
        if (!whole_.temperatures.empty()) whole.probabilities = marginal{}(whole_).probabilities;
        return whole;
    }

private:
    const std::vector<std::size_t>& settle(const problem& whole, double leeway) {
        if (!(leeway >= 0)) throw error("the leeway must be 0 or more");
        check_joint_size(whole);
        labelling none(whole);
        for (std::size_t item = 0; item < none.size(); ++item) {
            const auto gains = none.gains(item);
            const auto best = std::max_element(gains.begin(), gains.end());
            const auto is_open = [&](log_score gain) { return to_nats(*best - gain) <= leeway; };
            if (std::count_if(gains.begin(), gains.end(), is_open) == 1) {
                settled_.push_back(static_cast<class_id>(best - gains.begin()));
                training_[settled_.back()].add(whole.items[item]);
            } else {
                settled_.push_back(unlabelled);
                places_.push_back(item);
                for (const log_score gain : gains) {
                    open_.push_back(is_open(gain) ? 1 : 0);
                    marginal_gains_.push_back(is_open(gain) ? gain : impossible);
                }
            }
        }
        return places_;
    }

    problem whole_;
    std::vector<tally> training_;
    std::vector<class_id> settled_;
    std::vector<std::size_t> places_;
    std::vector<std::uint8_t> open_;
    std::vector<log_score> marginal_gains_;
    item_set items_;
    problem task_;
    log_score settled_likelihood_ = 0;
};

}  // namespace detail
}  // namespace linnet::aligned

// SPDX-License-Identifier: MIT
/// \file
/// Exact probabilities, by a sum over every labelling.
#pragma once

#include <linnet/aligned/labelling.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace linnet::aligned::detail {

class enumeration {
public:
    /// About how many simple steps `run` takes; infinite where that overflows.
    static double cost(const problem& task) {
        auto steps = static_cast<double>(task.items.sites() + 8 * task.classes() + task.items.size());
        for (std::size_t item = 0; item + 1 < task.items.size(); ++item) {
            double choices = 0;
            for (std::size_t each = 0; each < task.classes(); ++each)
                choices += task.allows(item, each) ? 1 : 0;
            steps *= choices;
        }
        return steps;
    }

    explicit enumeration(const problem& task)
        : state_(task), answer_(state_.size(), state_.classes()), held_(state_.classes()) {}

    posterior run() && {
        if (state_.size() == 0) return std::move(answer_);
        descend(0, 0);
        scale(1 / total_);
        answer_.label_by_probability();
        for (std::size_t each = 0; each < state_.classes(); ++each) {
            double& variance = answer_.count_variances[each];
            variance = std::max(0.0, variance - answer_.counts[each] * answer_.counts[each]);
        }
        return std::move(answer_);
    }

private:
    /// The items before `item` are labelled, with the log likelihood `so_far`.
    void descend(std::size_t item, log_score so_far) {
        const auto current = state_.gains(item);
        if (item + 1 == state_.size()) return record(so_far, current);
        const std::vector<log_score> gains(current.begin(), current.end());
        for (class_id each = 0; each < gains.size(); ++each) {
            // Further items only lower a likelihood, so this branch cannot come to matter.
            if (gains[each] == impossible || to_nats(so_far + gains[each] - peak_) < -2 * negligible_nats)
                continue;
            state_.move(item, each);
            ++held_[each];
            descend(item + 1, so_far + gains[each]);
            --held_[each];
        }
        state_.move(item, unlabelled);
    }

    /// Adds the labellings that differ in the last item alone. `count_variances` gathers squares.
    void record(log_score so_far, std::span<const log_score> gains) {
        const log_score best = so_far + *std::max_element(gains.begin(), gains.end());
        if (best > peak_) {
            scale(std::exp(to_nats(peak_ - best)));
            peak_ = best;
        }
        const std::size_t last = state_.size() - 1;
        double sum = 0;
        for (std::size_t each = 0; each < gains.size(); ++each) {
            const double weight = std::exp(to_nats(so_far + gains[each] - peak_));
            answer_.row(last)[each] += weight;
            answer_.count_variances[each] += weight * (2 * held_[each] + 1);
            sum += weight;
        }
        for (std::size_t item = 0; item < last; ++item) answer_.row(item)[state_[item]] += sum;
        for (std::size_t each = 0; each < gains.size(); ++each)
            answer_.count_variances[each] += sum * held_[each] * held_[each];
        total_ += sum;
    }

    void scale(double factor) {
        for (double& weight : answer_.probabilities) weight *= factor;
        for (double& weight : answer_.count_variances) weight *= factor;
        total_ *= factor;
    }

    labelling state_;
    posterior answer_;
    std::vector<double> held_;
    /// The highest log likelihood so far, to which all weights are relative.
    log_score peak_ = impossible;
    double total_ = 0;
};

}  // namespace linnet::aligned::detail

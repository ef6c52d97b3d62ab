// SPDX-License-Identifier: MIT
/// \file
/// Fits the network by Adam (Kingma and Ba 2015) on the log likelihood of the right choices.
#pragma once

#include <linnet/calibration/network.hpp>
#include <linnet/detail/seeded_random.hpp>

namespace linnet::detail {

/// One step down the tree for one simulated read.
struct choice {
    const candidate* candidates;
    std::uint8_t count;
    std::uint8_t right;  ///< `count` if none is.
};

class network_trainer {
public:
    network_trainer(std::size_t ranks, instruction_set isa)
        : isa_(isa),
          parameters_(network_shape::size(ranks)),
          gradient_(parameters_.size()),
          mean_(parameters_.size()),
          square_(parameters_.size()) {
        // Output weights start at 0, so the network starts by agreeing with the built-in rule.
        for (std::size_t i = 0; i < feature_count * network_shape::units; ++i)
            parameters_[i] = static_cast<float>(0.25 * (random_.uniform() - 0.5));
    }

    line_vector<float> train(std::vector<choice> choices) && {
        constexpr std::size_t epochs = 4;
        constexpr std::size_t batch = 128;
        const std::size_t steps = epochs * divide_up(choices.size(), batch);
        for (std::size_t epoch = 0; epoch < epochs; ++epoch) {
            random_.shuffle(choices);
            for (std::size_t first = 0; first < choices.size(); first += batch) {
                for (std::size_t i = first; i < std::min(first + batch, choices.size()); ++i) {
                    const char* soon = reinterpret_cast<const char*>(
                        choices[std::min(i + 4, choices.size() - 1)].candidates);
                    for (std::size_t at = 0; at < 2 * sizeof(candidate); at += line_bytes)
                        __builtin_prefetch(soon + at);
                    learn_from(choices[i]);
                }
                update(0.012 * (1 - static_cast<double>(step_) / static_cast<double>(steps)));
            }
        }
        return std::move(parameters_);
    }

private:
    void learn_from(const choice& example) {
        std::array<network_shape::row, most_candidates> hidden;
        std::array<double, most_candidates> odds{};
        for (std::size_t c = 0; c < example.count; ++c) {
            odds[c] =
                example.candidates[c].prior_logit +
                LINNET_DISPATCH(isa_, evaluate_network(parameters_.data(), example.candidates[c], hidden[c]));
        }
        to_probabilities(std::span(odds).first(example.count));
        for (std::size_t c = 0; c < example.count; ++c) {
            const auto slope = static_cast<float>(odds[c] - (c == example.right ? 1 : 0));
            if (std::abs(slope) > 1e-4F)
                LINNET_DISPATCH(isa_, add_gradient(parameters_.data(), example.candidates[c], hidden[c],
                                                   slope, gradient_.data()));
        }
    }

    void update(double rate) {
        const auto step =
            static_cast<float>(rate * std::sqrt(1 - std::pow(0.995, static_cast<double>(++step_))));
        const auto kept = static_cast<float>(1 - rate * 0.02);
        LINNET_DISPATCH(isa_, adam_step(parameters_.size(), kept, step, parameters_.data(), gradient_.data(),
                                        mean_.data(), square_.data()));
    }

    instruction_set isa_;
    seeded_random random_{0xFFFFFFFF};
    std::size_t step_ = 0;
    line_vector<float> parameters_;
    line_vector<float> gradient_;
    line_vector<float> mean_;
    line_vector<float> square_;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// The small network that turns a candidate's evidence into log odds: one hidden layer for all ranks,
/// whose bias and output weights are each rank's own.
#pragma once

#include <linnet/calibration/candidates.hpp>

namespace linnet::detail {

/// The parameters are rows of `units` floats: one per feature, then three per rank.
struct network_shape {
    static constexpr std::size_t units = 64;
    using row = std::array<float, units>;

    static constexpr std::size_t size(std::size_t ranks) { return (feature_count + 3 * ranks) * units; }
    static constexpr std::size_t bias(std::size_t rank) { return (feature_count + 3 * rank) * units; }
    static constexpr std::size_t output(std::size_t rank) { return bias(rank) + units; }
    /// Only the first value of this row is used.
    static constexpr std::size_t constant(std::size_t rank) { return bias(rank) + 2 * units; }
};

}  // namespace linnet::detail

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINNET_KERNEL_FILE <linnet/calibration/network_kernels.inc>
#include <linnet/detail/simd_each.inc>

namespace linnet::detail {

/// Turns log odds against "none of these" into probabilities, in place.
inline void to_probabilities(std::span<double> logits) {
    double highest = 0;
    for (const double logit : logits) highest = std::max(highest, logit);
    double total = std::exp(-highest);
    for (double& value : logits) total += value = std::exp(value - highest);
    for (double& value : logits) value /= total;
}

}  // namespace linnet::detail

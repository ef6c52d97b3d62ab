// SPDX-License-Identifier: MIT
/// \file
/// The seeded draws of searches, chains and folds.
#pragma once

#include <linnet/detail/seeded_random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace linnet::aligned::detail {

using linnet::detail::seeded_random;

/// Each `run` of a seed has a sequence of its own.
inline seeded_random random_for_run(std::uint64_t seed, std::uint64_t run) {
    const std::array both{seed, run};
    return seeded_random(linnet::detail::hash_bytes(both.data(), sizeof both));
}

/// An index, drawn with the given probabilities. Never one of probability 0, even if they sum to less than 1.
inline std::uint32_t pick(std::span<const double> probabilities, seeded_random& random) {
    double left = random.uniform();
    std::uint32_t chosen = 0;
    for (std::uint32_t index = 0; index < probabilities.size() && left >= 0; ++index) {
        if (probabilities[index] == 0) continue;
        chosen = index;
        left -= probabilities[index];
    }
    return chosen;
}

/// The numbers below `count`, shuffled.
inline std::vector<std::uint32_t> random_order(std::size_t count, seeded_random& random) {
    std::vector<std::uint32_t> values(count);
    std::iota(values.begin(), values.end(), 0);
    random.shuffle(values);
    return values;
}

}  // namespace linnet::aligned::detail

// SPDX-License-Identifier: MIT
/// \file
/// Random numbers that are the same with every standard library, whose distributions are not.
#pragma once

#include <linnet/detail/hash.hpp>

#include <cmath>
#include <utility>
#include <vector>

namespace linnet::detail {

class seeded_random {
public:
    explicit seeded_random(std::uint64_t seed) : counter_(seed << 32) {}

    /// From 0 up to, but not including, 1.
    double uniform() { return static_cast<double>(hash_word(counter_++) >> 11) * 0x1p-53; }
    bool chance(double probability) { return uniform() < probability; }
    std::size_t below(std::size_t bound) {
        return static_cast<std::size_t>(uniform() * static_cast<double>(bound));
    }
    /// Uniform on a logarithmic scale.
    double between(double low, double high) { return low * std::pow(high / low, uniform()); }

    template <class T>
    void shuffle(std::vector<T>& values) {
        for (std::size_t left = values.size(); left > 1; --left)
            std::swap(values[left - 1], values[below(left)]);
    }

private:
    std::uint64_t counter_;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// Seeded draws that are the same with every standard library, which its distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace linnet::aligned::detail {

class random_source {
public:
    /// Each `stream` of a seed is a sequence of its own.
    random_source(std::uint64_t seed, std::uint64_t stream) : engine_(seed + stream * 0x9E3779B97F4A7C15) {}

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }

    /// Between 0 and 1, and neither.
    double fraction() { return (static_cast<double>(engine_() >> 12) + 0.5) * 0x1p-52; }

    /// An index, drawn with the given probabilities.
    std::uint32_t pick(std::span<const double> probabilities) {
        double left = fraction();
        std::uint32_t chosen = 0;
        for (std::uint32_t index = 0; index < probabilities.size() && left > 0; ++index) {
            if (probabilities[index] == 0) continue;
            chosen = index;
            left -= probabilities[index];
        }
        return chosen;
    }

    template <class T>
    void shuffle(std::vector<T>& values) {
        for (std::size_t left = values.size(); left > 1; --left)
            std::swap(values[left - 1], values[below(left)]);
    }

    /// The numbers below `count`, shuffled.
    std::vector<std::uint32_t> order(std::size_t count) {
        std::vector<std::uint32_t> values(count);
        for (std::uint32_t index = 0; index < count; ++index) values[index] = index;
        shuffle(values);
        return values;
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace linnet::aligned::detail

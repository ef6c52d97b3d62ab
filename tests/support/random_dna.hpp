// SPDX-License-Identifier: MIT
/// \file
/// Seeded DNA, the same with every standard library.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <string_view>

namespace linnet::test {

inline std::string random_dna(std::size_t length, std::mt19937& random) {
    std::string bases(length, 'A');
    for (char& base : bases) base = "ACGT"[random() % 4];
    return bases;
}

/// Draws one of `letters` afresh at about `percent` of the places.
inline std::string redrawn(std::string bases, unsigned percent, std::mt19937& random,
                           std::string_view letters = "ACGT") {
    for (char& base : bases) {
        if (random() % 100 < percent) base = letters[random() % letters.size()];
    }
    return bases;
}

}  // namespace linnet::test

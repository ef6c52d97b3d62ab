// SPDX-License-Identifier: MIT
/// \file
/// Made-up DNA and reads for the tests of `linnet profile`.
#pragma once

#include "support/random_dna.hpp"

#include <random>
#include <string>

namespace linnet::test {

inline std::string made_up_dna(std::size_t length, unsigned seed) {
    std::mt19937 random(seed);
    return random_dna(length, random);
}

inline std::string fastq_record(const std::string& id, const std::string& bases) {
    return '@' + id + '\n' + bases + "\n+\n" + std::string(bases.size(), 'I') + '\n';
}

}  // namespace linnet::test

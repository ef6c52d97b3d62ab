// SPDX-License-Identifier: MIT
/// \file
/// The generator of `java.util.Random`, whose draws decide the RDP Classifier's confidences.
#pragma once

#include <cstdint>

namespace linnet::detail {

class java_random {
public:
    explicit java_random(std::uint64_t seed) : state_(seed ^ multiplier) {}

    /// Java's `nextInt(bound)`.
    std::uint32_t below(std::uint32_t bound) {
        if ((bound & (bound - 1)) == 0)
            return static_cast<std::uint32_t>(std::uint64_t{bound} * next() >> 31);
        for (;;) {
            const std::uint32_t bits = next();
            const std::uint32_t value = bits % bound;
            if (bits - value + (bound - 1) < 1U << 31) return value;
        }
    }

private:
    static constexpr std::uint64_t multiplier = 0x5DEECE66D;

    /// Bits 17 to 47: those above never reach the lower ones, so they need no clearing.
    std::uint32_t next() {
        state_ = state_ * multiplier + 11;
        return static_cast<std::uint32_t>(state_ >> 17) & 0x7FFFFFFF;
    }

    std::uint64_t state_;
};

}  // namespace linnet::detail

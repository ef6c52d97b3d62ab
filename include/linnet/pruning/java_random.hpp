// SPDX-License-Identifier: MIT
/// \file
/// The generator of `java.util.Random`, whose draws decide the RDP Classifier's confidences.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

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

    /// Bits 17 to 47: those above never reach the lower ones, so they need no clearing.
    std::uint32_t next() {
        state_ = state_ * multiplier + 11;
        return static_cast<std::uint32_t>(state_ >> 17) & 0x7FFFFFFF;
    }

private:
    static constexpr std::uint64_t multiplier = 0x5DEECE66D;

    std::uint64_t state_;
};

/// The first draws of `java_random(1)`, below any bound. Its bits are kept, and none is divided.
class first_draws {
public:
    void fill(std::span<std::uint32_t> draws, std::uint32_t bound) {
        while (bits_.size() < draws.size()) bits_.push_back(source_.next());
        // Granlund and Montgomery (1994): exact for 31 bits.
        const auto shift = 31 + static_cast<unsigned>(std::bit_width(bound));
        const auto inverse = static_cast<std::uint32_t>((std::uint64_t{1} << shift) / bound + 1);
        std::uint32_t ends = 0;
        for (std::size_t i = 0; i < draws.size(); ++i) {
            const std::uint32_t bits = bits_[i];
            const std::uint32_t whole =
                static_cast<std::uint32_t>(std::uint64_t{bits} * inverse >> shift) * bound;
            draws[i] = bits - whole;
            ends |= whole + (bound - 1);
        }
        if (ends < 1U << 31 && !std::has_single_bit(bound)) return;
        java_random random(1);  // Java draws again, or by another rule.
        for (std::uint32_t& draw : draws) draw = random.below(bound);
    }

private:
    java_random source_{1};
    std::vector<std::uint32_t> bits_;
};

}  // namespace linnet::detail

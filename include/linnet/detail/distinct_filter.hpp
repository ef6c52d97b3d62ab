// SPDX-License-Identifier: MIT
/// \file
/// Tells the first time that a read shows a word from later times.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace linnet::detail {

class distinct_filter {
public:
    /// Removes each word's repeats, and the same places of `beside`. Keeps the order.
    template <class Word, class Other>
    void keep_first(std::vector<Word>& words, std::vector<Other>& beside) {
        const auto bits = static_cast<unsigned>(std::bit_width(words.size())) + 4;
        places_.assign(std::size_t{1} << bits, 0);
        std::uint32_t kept = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const Word word = words[i];
            std::size_t slot = std::uint64_t{word} * 0x9E3779B97F4A7C15 >> (64 - bits);
            while (places_[slot] != 0 && words[places_[slot] - 1] != word)
                slot = (slot + 1) & (places_.size() - 1);
            if (places_[slot] != 0) continue;
            words[kept] = word;
            beside[kept] = beside[i];
            places_[slot] = ++kept;
        }
        words.resize(kept);
        beside.resize(kept);
    }

private:
    std::vector<std::uint32_t> places_;  ///< Among the kept words, from 1.
};

}  // namespace linnet::detail

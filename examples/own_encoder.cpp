// SPDX-License-Identifier: MIT
/// \file
/// A user's own encoder: spaced seeds, which overlook every third base.
#include <linnet/linnet.hpp>

#include "toy_data.hpp"

#include <iostream>

struct spaced_encoder {
    static constexpr std::string_view pattern = "11011011011";
    static constexpr unsigned length = 8;  // the ones in the pattern
    using word = linnet::word<length>;

    void encode(std::string_view bases, std::vector<word>& words) const {
        words.clear();
        for (std::size_t start = 0; start + pattern.size() <= bases.size(); ++start) {
            unsigned seed = 0;
            bool plain = true;
            for (std::size_t i = 0; i < pattern.size(); ++i) {
                if (pattern[i] == '0') continue;
                const auto code = linnet::base_code(bases[start + i]);
                plain = plain && code < linnet::ambiguous_code;
                seed = seed * 4 + code;
            }
            if (plain) words.push_back(static_cast<word>(seed));
        }
    }
};

static_assert(linnet::word_encoder<spaced_encoder>);

int main() try {
    using classifier = linnet::classifier<8, linnet::rank::species, linnet::bootstrap_pruning,
                                          linnet::wang_scorer, spaced_encoder>;
    const auto model = classifier::train(toy_reference);
    auto work = model.workspace();
    std::cout << model.tree().name(model.classify(toy_read, work).taxon) << '\n';
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

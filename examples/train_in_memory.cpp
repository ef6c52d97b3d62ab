// SPDX-License-Identifier: MIT
/// \file
/// Trains without touching a file, and prints a read's confidence at each rank.
#include <linnet/linnet.hpp>

#include "toy_data.hpp"

#include <iostream>

int main() try {
    const auto model = linnet::classifier<8, linnet::rank::species>::train(toy_reference);
    auto work = model.workspace();
    const auto call = model.classify(toy_read, work);

    const auto& tree = model.tree();
    std::size_t depth = 0;
    for (const linnet::taxon_id taxon : tree.path(call.best)) {
        std::cout << tree.rank_name(taxon) << ' ' << tree.name(taxon) << ' ' << call.confidences[depth++]
                  << '\n';
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

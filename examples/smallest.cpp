// SPDX-License-Identifier: MIT
/// \file
/// The smallest classifier: names one read with a saved model.
#include <linnet/linnet.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    if (argc != 3) throw std::invalid_argument("usage: smallest MODEL BASES");

    const auto model = linnet::classifier<8, linnet::rank::species>::open(argv[1]);
    auto work = model.workspace();
    const auto call = model.classify(argv[2], work);
    std::cout << model.tree().lineage(call.taxon) << ' ' << call.confidence << '\n';
} catch (const std::exception& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}

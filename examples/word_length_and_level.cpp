// SPDX-License-Identifier: MIT
/// \file
/// Word length and level are template arguments; the published methods are two such choices.
#include <linnet/linnet.hpp>

#include "toy_data.hpp"

#include <iostream>

template <class Classifier>
void show(const char* title) {
    const auto model = Classifier::train(toy_reference);
    auto work = model.workspace();
    std::cout << title << ": " << model.tree().name(model.classify(toy_read, work).taxon) << '\n';
}

int main() try {
    show<linnet::classifier<12, linnet::rank::genus>>("12-mers to genus");
    show<linnet::classify_reads<>>("ClassifyReads");  // 32-mers, species, margin pruning
    show<linnet::rdp<>>("RDP");                       // 8-mers, genus, bootstrap
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

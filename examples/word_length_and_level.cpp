// SPDX-License-Identifier: MIT
/// \file
/// Word length and level are template arguments; the published methods are two such choices.
#include <linnet/linnet.hpp>

#include "toy_data.hpp"

#include <algorithm>
#include <iostream>

template <class Classifier>
void show(const char* title) {
    const auto model = Classifier::train(toy_reference);
    auto work = model.workspace();
    const linnet::call call = model.classify(toy_read, work);
    // The read has one error, which spoils as many words as they have bases.
    const auto words = model.scored(toy_read, work).lists();
    std::cout << title << ": " << model.tree().name(call.taxon) << "; "
              << std::count(words.begin(), words.end(), linnet::empty_list) << " words unknown\n";
}

int main() try {
    show<linnet::classifier<12, linnet::rank::genus>>("12-mers to genus");
    show<linnet::classify_reads<>>("ClassifyReads");  // 32-mers, species, margin pruning
    show<linnet::rdp<>>("RDP");                       // 8-mers, genus, bootstrap
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

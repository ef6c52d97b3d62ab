// SPDX-License-Identifier: MIT
/// \file
/// Word length and level are template arguments; the published methods are two such choices.
#include <linnet/linnet.hpp>

#include "toy_data.hpp"

#include <iostream>

template <class Classifier>
void show(const char* title, const std::string& read) {
    const auto model = Classifier::train(toy_reference);
    auto work = model.workspace();
    const linnet::call call = model.classify(read, work);
    std::cout << title << ": "
              << (call.taxon != linnet::root_taxon ? model.tree().name(call.taxon) : to_string(call.status))
              << '\n';
}

int main() try {
    show<linnet::classifier<12, linnet::rank::genus>>("12-mers to genus", toy_read);
    show<linnet::classify_reads<>>("ClassifyReads", toy_read);  // 32-mers, species, margin pruning
    show<linnet::rdp<>>("RDP", toy_read);                       // 8-mers, genus, bootstrap

    // An error every 30 bases leaves no 32-mer to search by.
    std::string noisy = toy_read;
    for (std::size_t at = 0; at < noisy.size(); at += 30) noisy[at] = noisy[at] == 'A' ? 'C' : 'A';
    show<linnet::classifier<12, linnet::rank::genus>>("noisy, 12-mers", noisy);
    show<linnet::classifier<32, linnet::rank::genus>>("noisy, 32-mers", noisy);
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

// SPDX-License-Identifier: MIT
/// \file
/// Assigns aligned sequences to known populations: first one by one, then all together.
#include <linnet/aligned/aligned.hpp>

#include <iostream>

namespace aligned = linnet::aligned;

template <class Method>
void show(const char* title, const aligned::labelled_alignment& known, const aligned::alignment& queries) {
    const auto classifier = aligned::classifier<Method>::train(known);
    const aligned::classification result = classifier.classify(queries);
    std::cout << title << '\n';
    for (std::size_t query = 0; query < queries.size(); ++query) {
        std::cout << "  query " << queries.id(query) << ": " << classifier.name(result.labels[query]) << ", "
                  << result.probability(query) << '\n';
    }
    std::cout << "  share of " << classifier.name(0) << ": " << result.contribution_of(0).share << '\n';
}

int main() try {
    aligned::labelled_alignment known;
    known.add("cow1", "AAC", "cattle");
    known.add("cow2", "AAC", "cattle");
    known.add("hen1", "GTT", "poultry");
    const aligned::alignment queries{"ACC", "CCC", "CC-"};

    // Alone, the third query leans to poultry. Its likeness to the other two makes it cattle.
    show<aligned::marginal>("marginal", known, queries);
    show<aligned::simultaneous>("simultaneous", known, queries);
    show<aligned::marginalized>("marginalized", known, queries);
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

// SPDX-License-Identifier: MIT
/// \file
/// A user's own pruning policy: the best few classes vote, and the call goes as deep as they all agree.
#include <linnet/linnet.hpp>

#include "toy_data.hpp"

#include <algorithm>
#include <iostream>

struct consensus_pruning {
    std::size_t voters = 5;

    template <class Read>
    linnet::call prune(Read& read) const {
        if (read.words().empty()) return linnet::unassigned(linnet::call_status::too_short);
        if (!read.matches()) return linnet::unassigned(linnet::call_status::no_match);
        const auto hits = read.hits(voters);
        const auto share_within = [&](linnet::taxon_id clade) {
            const auto inside = [&](const linnet::hit& hit) {
                return read.tree().contains(clade, hit.taxon);
            };
            return double(std::count_if(hits.begin(), hits.end(), inside)) / double(hits.size());
        };
        return linnet::make_call(read.tree(), hits[0].taxon, read.strand(), /*cutoff=*/1, share_within);
    }
};

int main() try {
    auto model = linnet::classifier<8, linnet::rank::species, consensus_pruning>::train(toy_reference);
    auto work = model.workspace();
    for (const std::size_t voters : {1U, 2U, 3U}) {
        model.pruning().voters = voters;
        std::cout << voters << ": " << model.tree().name(model.classify(toy_read, work).taxon) << '\n';
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}

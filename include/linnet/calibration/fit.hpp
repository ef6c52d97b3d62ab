// SPDX-License-Identifier: MIT
/// \file
/// Learns the calibration from the reference alone.
#pragma once

#include <linnet/calibration/network_trainer.hpp>
#include <linnet/calibration/simulated_read.hpp>

namespace linnet::detail {

/// The choices that some simulated reads face on the way down their true lineages. Where a lineage ends
/// early, no child is right.
struct choice_batch {
    std::vector<candidate> candidates;
    std::vector<choice> choices;  ///< Their `candidates` are set once all are there.

    void add(taxon_id truth, const neighbourhood& near, const taxonomy& tree, const candidate_lister& lister,
             candidate_lister::workspace& work) {
        lister.start(near, work);
        for (taxon_id parent = root_taxon;;) {
            const auto listed = lister.list(near, parent, {}, work);
            if (listed.empty()) return;
            const auto right = std::find_if(listed.begin(), listed.end(), [&](const candidate& c) {
                return tree.contains(c.taxon, truth);
            });
            candidates.insert(candidates.end(), listed.begin(), listed.end());
            choices.push_back({nullptr, static_cast<std::uint8_t>(listed.size()),
                               static_cast<std::uint8_t>(right - listed.begin())});
            if (right == listed.end()) return;
            parent = right->taxon;
        }
    }
};

/// The network's parameters. They depend on neither the number of threads nor the instruction set.
inline line_vector<float> fit_network(const model& source, const record_index& index,
                                      const candidate_lister& lister, unsigned threads) {
    constexpr std::size_t reads_per_record = 10;
    constexpr std::size_t most_reads = 60000;
    constexpr std::size_t batch_reads = 100;
    const std::size_t records = source.records().size();
    const instruction_set isa = default_instruction_set();
    const read_simulator simulate(source);
    std::vector<choice_batch> batches(
        divide_up(std::min(reads_per_record * records, most_reads), batch_reads));
    std::vector<std::pair<neighbourhood, candidate_lister::workspace>> workspaces(thread_count(threads));
    parallel_for(batches.size(), threads, [&](std::size_t b, unsigned worker) {
        auto& [near, work] = workspaces[worker];
        for (std::size_t number = b * batch_reads; number < (b + 1) * batch_reads; ++number) {
            const simulated_read read = simulate(number);
            if (near.find(source, index, read.bases, read.left_out, isa) == call_status::classified)
                batches[b].add(read.truth, near, source.tree(), lister, work);
        }
        batches[b].candidates.shrink_to_fit();
    });
    std::vector<choice> choices;
    for (const choice_batch& batch : batches) {
        const candidate* next = batch.candidates.data();
        for (const choice& made : batch.choices)
            choices.push_back({std::exchange(next, next + made.count), made.count, made.right});
    }

    const std::size_t ranks = source.tree().ranks().size();
    line_vector<float> parameters = network_trainer(ranks, isa).train(std::move(choices));
    // A few records cannot teach much, so their correction to the built-in rule is shrunk.
    const auto squared = static_cast<double>(records) * static_cast<double>(records);
    const auto trust = static_cast<float>(squared / (squared + 150.0 * 150.0));
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        for (std::size_t i = network_shape::output(rank); i <= network_shape::constant(rank); ++i)
            parameters[i] *= trust;
    }
    return parameters;
}

}  // namespace linnet::detail

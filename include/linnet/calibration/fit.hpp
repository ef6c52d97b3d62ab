// SPDX-License-Identifier: MIT
/// \file
/// Learns the calibration from the reference alone.
#pragma once

#include <linnet/calibration/network_trainer.hpp>
#include <linnet/calibration/simulated_read.hpp>

namespace linnet::detail {

/// The choices that a simulated read faces on the way down its true lineage. Where that ends early, no
/// child is right.
struct read_choices {
    std::vector<candidate> candidates;
    std::vector<choice> choices;  ///< Their `candidates` are set once all are there.

    void collect(taxon_id truth, const neighbourhood& near, const taxonomy& tree,
                 const candidate_lister& lister, candidate_lister::workspace& work) {
        candidates.clear();
        choices.clear();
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

/// Classifies `count` simulated reads. Those of related records are taken together, since they need the
/// same parts of the index.
inline std::vector<read_choices> simulate_choices(const model& source, const record_index& index,
                                                  const candidate_lister& lister, std::size_t count,
                                                  instruction_set isa, unsigned threads) {
    const read_simulator simulate(source);
    std::vector<std::uint64_t> order(count);
    for (std::size_t number = 0; number < count; ++number)
        order[number] = std::uint64_t{simulate.usual_source(number)} << 32 | number;
    std::sort(order.begin(), order.end());

    struct workspace {
        neighbourhood near;
        candidate_lister::workspace lister;
        read_choices found;
    };
    std::vector<workspace> workspaces(thread_count(threads));
    std::vector<read_choices> reads(count);
    parallel_for(count, threads, [&](std::size_t i, unsigned worker) {
        workspace& work = workspaces[worker];
        const std::size_t number = order[i] & 0xFFFFFFFF;
        const simulated_read read = simulate(number);
        if (work.near.find(source, index, read.bases, read.left_out, isa) != call_status::classified) return;
        work.found.collect(read.truth, work.near, source.tree(), lister, work.lister);
        reads[number] = work.found;
    });
    return reads;
}

/// The network's parameters. They depend on neither the number of threads nor the instruction set.
inline line_vector<float> fit_network(const model& source, const record_index& index,
                                      const candidate_lister& lister, unsigned threads) {
    constexpr std::size_t reads_per_record = 10;
    constexpr std::size_t most_reads = 60000;
    const std::size_t records = source.records().size();
    const instruction_set isa = default_instruction_set();
    const auto reads = simulate_choices(
        source, index, lister, round_up(std::min(reads_per_record * records, most_reads), 100), isa, threads);
    std::vector<choice> choices;
    for (const read_choices& read : reads) {
        const candidate* next = read.candidates.data();
        for (const choice& made : read.choices)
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

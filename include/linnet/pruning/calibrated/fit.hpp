// SPDX-License-Identifier: MIT
/// \file
/// Learns the calibration from the reference alone.
#pragma once

#include <linnet/pruning/calibrated/assessment.hpp>
#include <linnet/pruning/calibrated/ceilings.hpp>
#include <linnet/pruning/calibrated/network_trainer.hpp>
#include <linnet/pruning/calibrated/simulated_read.hpp>

namespace linnet::detail {

/// Finds a read's neighbours with the classifier's own components, in the workspace of a thread.
using neighbour_search =
    std::function<const neighbourhood&(std::string_view bases, record_range left_out, unsigned worker)>;

/// The choices that a simulated read faces on the way down its true lineage.
struct read_choices {
    std::vector<candidate> candidates;
    std::vector<choice> choices;  ///< Their `candidates` are set once all are there.
    std::size_t kind = 0;
    bool is_lone = false;
    float clean_distance = 0;  ///< To the nearest record; negative if the read has errors.

    void collect(const simulated_read& read, const neighbourhood& near, const model& source,
                 const candidate_lister& lister, candidate_lister::workspace& work) {
        const taxonomy& tree = source.tree();
        std::optional<unsigned> unknown_at;  // The rank at which its lineage leaves the reference.
        taxon_id known = read.truth;
        while (known != root_taxon &&
               source.records_of(known).size() == source.records_of(known).clip(read.left_out).size()) {
            unknown_at = tree.rank_of(known);
            known = tree.parent(known);
        }
        if (read.truth == root_taxon) unknown_at = 0;
        kind = unknown_at                  ? first_unknown_kind + *unknown_at
               : read.left_out.size() == 0 ? record_kind
                                           : strain_kind;
        const auto onward =
            static_cast<std::uint8_t>(std::min(kind, first_unknown_kind) * noise_levels + read.noise);
        is_lone = near.is_lone;
        clean_distance = read.noise == 0 ? near.distance() : -1;
        lister.start(near, work);
        for (taxon_id parent = root_taxon;;) {
            const auto listed = lister.list(near, parent, {}, work);
            if (listed.empty()) return;
            const auto right = std::find_if(listed.begin(), listed.end(), [&](const candidate& c) {
                return tree.contains(c.taxon, known);
            });
            const bool goes_on = right != listed.end();
            candidates.insert(candidates.end(), listed.begin(), listed.end());
            choices.push_back(
                {nullptr, static_cast<std::uint8_t>(listed.size()),
                 static_cast<std::uint8_t>(right - listed.begin() + (unknown_at && parent == known)),
                 goes_on && right->taxon == read.truth, onward});
            if (!goes_on) return;
            parent = right->taxon;
        }
    }
};

/// Classifies `count` simulated reads. Those of related records are taken together, since they need the
/// same parts of the table.
inline std::vector<read_choices> simulate_choices(const model& source, const neighbour_search& search,
                                                  const candidate_lister& lister, std::size_t count,
                                                  unsigned threads, const progress_callback& progress) {
    const read_simulator simulate(source);
    std::vector<std::uint64_t> order(count);
    for (std::size_t number = 0; number < count; ++number)
        order[number] = std::uint64_t{simulate.source_of(number)} << 32 | number;
    std::sort(order.begin(), order.end());

    std::vector<candidate_lister::workspace> work(thread_count(threads));
    std::vector<read_choices> reads(count);
    parallel_for(count, threads, [&](std::size_t i, unsigned worker) {
        if (worker == 0 && progress) progress(i, count);
        const std::size_t number = order[i] & 0xFFFFFFFF;
        const simulated_read read = simulate(number);
        const neighbourhood& near = search(read.bases, read.left_out, worker);
        if (near.status != call_status::classified) return;
        reads[number].collect(read, near, source, lister, work[worker]);
        reads[number].candidates.shrink_to_fit();
    });
    return reads;
}

/// What training learns.
struct calibration {
    line_vector<float> network;
    /// How many of the simulated reads were of each kind: a `prior`'s shares in their order, less `noise`.
    std::vector<float> kinds;
    marker_habits marker{};
    float lookalike_share = 0;  ///< Of the reads of unknown genera, those that match a record exactly.
};

/// A few records cannot teach much, so what is learnt from them is shrunk by this, towards the built-in rule.
inline double trust_in(const model& source) {
    constexpr double half_trusted = 150;
    const double records = counted_records(source);
    return records * records / (records * records + half_trusted * half_trusted);
}

/// It depends on neither the number of threads nor the instruction set.
inline calibration fit_calibration(const model& source, const neighbour_search& search,
                                   const candidate_lister& lister, unsigned threads,
                                   const progress_callback& progress) {
    constexpr std::size_t reads_per_record = 10;
    constexpr std::size_t most_reads = 60000;
    const std::size_t count = round_up(
        std::min(reads_per_record * static_cast<std::size_t>(counted_records(source)), most_reads), 100);
    const std::size_t steps = count + count / 4;
    auto reads = simulate_choices(source, search, lister, count, threads, [&](std::size_t done, std::size_t) {
        if (progress) progress(done, steps);
    });

    const std::size_t ranks = source.tree().ranks().size();
    calibration learnt{{}, std::vector<float>(first_unknown_kind + ranks)};
    const std::size_t genus_kind = first_unknown_kind + genus_rank(source.tree());
    float unknown_reads = 1;
    std::vector<choice> choices;
    std::vector<std::vector<float>> distances(ranks);
    for (read_choices& read : reads) {
        if (read.choices.empty()) continue;
        ++learnt.kinds[read.kind];
        if (read.kind == genus_kind && read.clean_distance == 0) ++learnt.lookalike_share;
        if (read.kind > first_unknown_kind && read.clean_distance >= 0) {
            distances[read.kind - first_unknown_kind].push_back(read.clean_distance);
            learnt.marker.lone_share += read.is_lone ? 1.0F : 0.0F;
            ++unknown_reads;
        }
        candidate* next = read.candidates.data();
        for (choice made : read.choices) {
            made.candidates = std::exchange(next, next + made.count);
            choices.push_back(made);
        }
    }
    learnt.lookalike_share /= learnt.kinds[genus_kind] + 1;
    learnt.marker.lone_share /= unknown_reads;
    for (auto& of_rank : distances) {
        std::sort(of_rank.begin(), of_rank.end());
        if (!of_rank.empty())
            learnt.marker.farthest_kin =
                std::max(learnt.marker.farthest_kin, of_rank[of_rank.size() * 3 / 4]);
    }

    learnt.network = network_trainer(ranks, default_instruction_set())
                         .train(std::move(choices), [&](std::size_t epoch, std::size_t epochs) {
                             if (progress) progress(count + (steps - count) * epoch / epochs, steps);
                         });
    const auto trust = static_cast<float>(trust_in(source));
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        for (std::size_t i = network_shape::constant(rank, 0); i < network_shape::bias(rank + 1); ++i)
            learnt.network[i] *= trust;
    }
    return learnt;
}

}  // namespace linnet::detail

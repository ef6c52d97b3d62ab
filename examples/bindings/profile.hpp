// SPDX-License-Identifier: MIT
/// \file
/// The variants of a run and their counts, as `linnet profile` finds them, in memory.
#pragma once

#include "bindings/calls.hpp"
#include "samples/sample.hpp"

#include <linnet/model/model.hpp>
#include <linnet/study/variant_table.hpp>

namespace linnet::bindings {

struct run_profile {
    study::variant_table table;
    calls variants;  ///< With evidence.
    calls rows;      ///< Of the counts; only their taxa are set.
};

inline study::sample_variants variants_of(const cli::sample& sample, const study::read_trimmer& trimmer,
                                          unsigned threads, const std::function<void()>& report) {
    using marked_reads = std::vector<study::distinct_read>;
    const auto make_worker = [&] {
        return [&, own = trimmer](const io::read_batch& batch, marked_reads& made) mutable {
            report();
            made.clear();
            for (const auto& [first, second, abundance] : batch.reads()) {
                const study::read_view read{first.bases, first.qualities},
                    mate{second.bases, second.qualities};
                made.push_back(
                    marked_read(batch.is_paired ? own.trim(read, mate) : own.trim(read), abundance));
            }
        };
    };
    study::read_pool pool;
    io::stream_reads<marked_reads>(sample.lanes, threads, make_worker,
                                   [&](const io::read_batch&, marked_reads& made) {
                                       for (study::distinct_read& read : made) pool.add(std::move(read));
                                   });
    return find_variants(std::move(pool), trimmer, threads);
}

/// Without `primers`, the reads are cut to the model's.
inline run_profile profile(const any_classifier& given, const std::vector<cli::sample>& samples,
                           const std::vector<std::string>& primers, unsigned threads, watcher& watch) {
    check_primers(primers);
    const study::read_trimmer trimmer(primers.empty() ? given.model().primers() : primers);
    std::vector<study::sample_variants> found;
    study::variant_census census;
    for (const cli::sample& sample : samples) {
        const auto report = [&] { watch.stage("Finding variants")(found.size(), samples.size()); };
        census.add(found.emplace_back(variants_of(sample, trimmer, threads, report)));
    }
    const study::run_variants run(census);

    std::size_t counted = 0;
    const auto report = [&](std::size_t, std::size_t) { watch.stage("Naming")(counted, samples.size()); };
    const auto views_of = [](const std::vector<std::string>& sequences) {
        return std::vector<std::string_view>(sequences.begin(), sequences.end());
    };
    const batch_options options{.threads = threads, .progress = report};
    const any_classifier classifier = given.fitted_to(views_of(run.typical_sequences()), options);
    const taxonomy& tree = classifier.tree();
    const auto name_all = [&](const std::vector<std::string>& sequences) {
        const call_table table = classifier.classify(views_of(sequences), options);
        std::vector<call> results(table.size());
        for (std::size_t row = 0; row < table.size(); ++row) results[row] = table.get(row, tree);
        return results;
    };
    study::variant_counter counter(run, tree, name_all, threads);
    for (; counted < samples.size(); ++counted) counter.add(samples[counted].name, found[counted]);

    study::variant_table table = std::move(counter).table();
    calls variants = classify(classifier, views_of(table.bases),
                              {.threads = threads, .evidence = true, .progress = report});
    calls rows{classifier, call_table(tree, table.counts.rows.size())};
    for (std::size_t row = 0; row < rows.table.size(); ++row)
        rows.table.taxon[row] = table.counts.rows[row].taxon;
    return {std::move(table), std::move(variants), std::move(rows)};
}

}  // namespace linnet::bindings

// SPDX-License-Identifier: MIT
/// \file
/// Classifies sequences or a file into a table that stays in memory.
#pragma once

#include "bindings/classifiers.hpp"

#include <linnet/io/read_ahead.hpp>

namespace linnet::bindings {

struct calls {
    any_classifier classifier;  ///< For its names.
    call_table table;
    bool has_evidence = false;
    std::size_t hits = 0;

    calls with_cutoff(double cutoff) const {
        calls changed = *this;
        changed.table.cut(checked_number("the cutoff", cutoff, 0, 1), classifier.tree());
        return changed;
    }

    /// The rows of a saved prior. Empty for the published methods.
    std::vector<std::pair<std::string, double>> prior() const {
        std::vector<std::pair<std::string, double>> rows;
        if (!table.prior) return rows;
        for (const auto& [kind, share] : io::prior_rows(*table.prior, classifier.tree()))
            rows.emplace_back(kind, *share);
        return rows;
    }
};

inline batch_options checked_options(double threads, bool evidence, double hits, watcher& watch) {
    return {checked_threads(threads), evidence,
            static_cast<std::size_t>(checked_number("hits", hits, 0, 1000)), watch.stage("Classifying")};
}

inline calls classify(const any_classifier& classifier, std::span<const std::string_view> sequences,
                      const batch_options& options) {
    for (std::size_t i = 0; i < sequences.size(); ++i) check_bases(sequences[i], i + 1);
    return {classifier, classifier.classify(sequences, options), options.evidence, options.hits};
}

/// Streams the reads, so their bases take no memory. `ids` gets one for each row.
inline calls classify_file(const any_classifier& given, const io::read_files& files,
                           const batch_options& options, std::vector<std::string>& ids) {
    std::error_code unknown;
    if (std::filesystem::equivalent(files.reads, files.mates, unknown))
        throw error(files.reads, "it is given as its own mate; give the R2 file for the mates");
    io::read_ahead reads({&files, 1});
    const batch_options fitting{.threads = options.threads,
                                .progress = [&](std::size_t, std::size_t) { options.progress(0, 0); }};
    const any_classifier classifier =
        given.learns_prior() ? given.fitted_to(reads.sample().sequences(), fitting) : given;

    struct called_batch {
        std::vector<call> results;
        std::vector<evidence> found;
        std::vector<std::vector<hit>> hits;
    };
    call_table table(classifier.tree(), 0);
    table.prior = classifier.prior();
    std::atomic<std::size_t> done = 0;
    const auto make_worker = [&] {
        return [&, work = classifier.workspace(), joined = std::string()](const io::read_batch& batch,
                                                                          called_batch& made) mutable {
            options.progress(done, 0);
            made = {};
            made.results.reserve(batch.reads().size());
            for (const io::streamed_read& read : batch.reads()) {
                const std::string_view bases = batch.bases(read, joined);
                made.results.push_back(classifier.classify(bases, work));
                if (options.evidence) made.found.push_back(classifier.explain(bases, work));
                if (options.hits == 0) continue;
                const auto best = classifier.hits(bases, options.hits, work);
                made.hits.emplace_back(best.begin(), best.end());
            }
        };
    };
    const auto deliver = [&](const io::read_batch& batch, called_batch& made) {
        table.resize(done + made.results.size());
        for (const call& result : made.results) table.set(done++, result, classifier.tree());
        for (const io::streamed_read& read : batch.reads()) ids.emplace_back(read.first.id());
        std::move(made.found.begin(), made.found.end(), std::back_inserter(table.evidence));
        std::move(made.hits.begin(), made.hits.end(), std::back_inserter(table.hits));
    };
    io::stream_batches<called_batch>(reads, options.threads, make_worker, deliver);
    return {given, std::move(table), options.evidence, options.hits};
}

}  // namespace linnet::bindings

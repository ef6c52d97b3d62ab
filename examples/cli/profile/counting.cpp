// SPDX-License-Identifier: MIT
/// \file
/// Makes the table of a run: from its finished samples, or from a count table of ASVs.
#include "common/console.hpp"
#include "profile/checkpoint.hpp"
#include "profile/read_preparer.hpp"

#include <linnet/detail/parallel.hpp>
#include <linnet/io/calls/table.hpp>
#include <linnet/model/model.hpp>
#include <linnet/study/variant_table.hpp>

#include <fstream>

namespace linnet::cli {
namespace {

/// Names sequences on every thread, and keeps each thread's cache from one list to the next.
class sequence_namer {
public:
    sequence_namer(any_classifier classifier, unsigned threads) : classifier_(std::move(classifier)) {
        for (unsigned t = 0; t < detail::thread_count(threads); ++t) work_.push_back(classifier_.workspace());
    }

    std::vector<call> operator()(const std::vector<std::string>& sequences) {
        std::vector<call> calls(sequences.size());
        for_each(calls.size(), [&](std::size_t i, any_classifier::workspace_type& work) {
            calls[i] = classifier_.classify(sequences[i], work);
        });
        return calls;
    }

    std::vector<named_variant> with_evidence(std::vector<std::string> sequences,
                                             const std::vector<call>& calls) {
        std::vector<named_variant> variants(sequences.size());
        for_each(variants.size(), [&](std::size_t v, any_classifier::workspace_type& work) {
            const evidence found = classifier_.explain(sequences[v], work);
            const std::string_view nearest =
                found.nearest_record ? classifier_.model().records().id(*found.nearest_record) : "";
            variants[v] = {std::move(sequences[v]), calls[v], found, std::string(nearest)};
        });
        return variants;
    }

private:
    template <class Body>
    void for_each(std::size_t count, const Body& body) {
        constexpr std::size_t worth_a_thread = 16;
        detail::parallel_for(count, static_cast<unsigned>(std::min(work_.size(), count / worth_a_thread + 1)),
                             [&](std::size_t i, unsigned worker) { body(i, work_[worker]); });
    }

    any_classifier classifier_;
    std::vector<any_classifier::workspace_type> work_;
};

/// Writes a sample's calls: `row_of(line, row)` makes each of its saved lines a row.
template <class RowOf>
void stage_calls(const profile_plan& plan, std::size_t s, profile_folder& folder, const RowOf& row_of) {
    const std::string& stem = plan.inputs.stems[s];
    const std::filesystem::path path = folder.saved_path(saved_calls_name(stem));
    folder.stage(profile_folder::calls_name(stem), [&](io::output_file& file) {
        file.write(io::table_writer(plan.tree()).header());
        std::ifstream saved(path);
        for (std::string line, row; std::getline(saved, line); row.clear()) {
            row_of(line, row);
            file.write(row);
        }
        if (!saved.eof()) throw error(path, "cannot read: " + detail::system_message() + "; run again");
    });
}

}  // namespace

profile_counts count_reads(const profile_plan& plan, profile_folder& folder) {
    profile_counts counts;
    counts.table = study::table_of_all_taxa(plan.tree());
    counts.table.columns.resize(plan.inputs.samples.size());
    counts.fates.resize(plan.inputs.samples.size());
    counts.digests = finish_samples(plan, folder, [&](std::size_t s, const sample_checkpoint& sample) {
        counts.table.columns[s] = study::column_of(plan.inputs.samples[s].name, sample.reads);
        counts.fates[s] = sample.fates;
    });
    counts.table = collapse(counts.table, plan.tree(), static_cast<unsigned>(plan.tree().ranks().size() - 1));
    for (std::size_t s = 0; plan.settings.write_calls && s < counts.fates.size(); ++s)
        stage_calls(plan, s, folder, [](const std::string& line, std::string& row) { row = line + '\n'; });
    return counts;
}

profile_counts count_variants(const profile_plan& plan, profile_folder& folder) {
    profile_counts counts;
    counts.by_variant = true;
    counts.fates.resize(plan.inputs.samples.size());
    std::vector<std::string> keys(counts.fates.size());
    const study::run_variants run([&] {
        study::variant_census census;
        counts.digests = finish_samples(plan, folder, [&](std::size_t s, const sample_checkpoint& sample) {
            census.add(sample.found);
            counts.fates[s] = sample.fates;
            keys[s] = sample.key;
        });
        return census;
    }());

    sequence_namer namer(plan.classifier, plan.settings.threads);
    study::variant_counter counter(run, plan.tree(), std::ref(namer), plan.settings.threads);
    const io::table_writer writer(plan.tree());
    progress_bar progress("samples", keys.size(), plan.settings.progress);
    for (std::size_t s = 0; s < keys.size(); ++s) {
        const auto sample = load_checkpoint(folder, plan.inputs.stems[s]);
        if (!sample || sample->key != keys[s])
            throw error(folder.path(),
                        "the saved work on " + plan.inputs.samples[s].name + " changed meanwhile; run again");
        const std::vector<call> calls = counter.add(plan.inputs.samples[s].name, sample->found);
        progress.update(s + 1, s + 1);
        if (!plan.settings.write_calls) continue;
        stage_calls(plan, s, folder, [&](const std::string& line, std::string& row) {
            const study::read_home home = sample->homes.at(std::stoul(line));
            writer.append(
                row, {detail::after_first_word(line), {}, study::on_strand(calls[home.group], home.turned)});
        });
    }

    study::variant_table made = std::move(counter).table();
    counts.table = std::move(made.counts);
    counts.variants = namer.with_evidence(std::move(made.bases), made.calls);
    for (std::size_t s = 0; s < keys.size(); ++s)
        static_cast<study::read_fates&>(counts.fates[s]) = made.fates[s];
    return counts;
}

profile_counts count_features(const profile_plan& plan) {
    profile_counts counts;
    counts.by_variant = true;
    counts.table = plan.inputs.counts;
    read_preparer prepare(plan);
    std::vector<std::string> sequences;
    std::vector<bool> had_primer;
    for (const std::string& bases : plan.inputs.feature_bases) {
        const study::trimmed_read& trimmed = prepare({bases});
        sequences.push_back(trimmed.bases);
        had_primer.push_back(trimmed.had_primer);
    }

    sequence_namer namer(plan.classifier, plan.settings.threads);
    const std::vector<call> calls = namer(sequences);
    counts.variants = namer.with_evidence(std::move(sequences), calls);
    for (std::size_t v = 0; v < calls.size(); ++v) {
        counts.table.rows[v].taxon = calls[v].taxon;
        normalize(plan.inputs.feature_bases[v], counts.variants[v].bases);
    }
    for (const study::sample_column& column : counts.table.columns) {
        read_fates& fates = counts.fates.emplace_back();
        fates.in_variants = column.total();
        for (const auto& [row, reads] : column.counts) {
            fates.add_status(calls[row].status, reads);
            if (had_primer[row]) fates.with_primer += reads;
        }
    }
    return counts;
}

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// Trims, classifies and counts: the reads of each sample, or the features of a count table.
#include "common/console.hpp"
#include "common/outputs.hpp"
#include "profile/checkpoint.hpp"
#include "profile/results.hpp"

#include <linnet/detail/parallel.hpp>
#include <linnet/io/calls/table.hpp>
#include <linnet/io/read_stream.hpp>
#include <linnet/study/read_trimmer.hpp>

#include <span>

namespace linnet::cli {
namespace {

struct read_outcome {
    taxon_id taxon;
    call_status status;
    bool had_primer;
    bool merged;

    void add_to(read_fates& fates, std::uint64_t reads) const {
        if (had_primer) fates.with_primer += reads;
        if (merged) fates.merged += reads;
        if (status == call_status::too_short) fates.too_short += reads;
        if (status == call_status::no_match) fates.no_match += reads;
    }
};

/// One for each thread.
class read_caller {
public:
    explicit read_caller(const profile_plan& plan)
        : plan_(plan), work_(plan.classifier.workspace()), trimmer_(plan.primers), writer_(plan.tree()) {}

    /// `mate` is null for a single read. Adds the call's row to `rows`, unless that is null.
    read_outcome operator()(std::string_view header, study::read_view read, const io::sequence_record* mate,
                            std::string* rows) {
        const study::trimmed_read& trimmed = prepare(read, mate);
        const call result = plan_.classifier.classify(trimmed.bases, work_);
        if (rows != nullptr) writer_.append(*rows, {header, trimmed.bases, result});
        return {result.taxon, result.status, trimmed.had_primer, trimmed.merged};
    }

private:
    const study::trimmed_read& prepare(study::read_view read, const io::sequence_record* mate) {
        if (!plan_.settings.no_trim)
            return mate != nullptr ? trimmer_.trim(read, {mate->bases, mate->qualities})
                                   : trimmer_.trim(read);
        whole_.bases = read.bases;
        if (mate != nullptr) io::join_mates(read.bases, mate->bases, whole_.bases);
        return whole_;
    }

    const profile_plan& plan_;
    engine::scratch work_;
    study::read_trimmer trimmer_;
    io::table_writer writer_;
    study::trimmed_read whole_;
};

struct called_batch {
    std::vector<read_outcome> outcomes;
    std::string rows;
};

class sample_counter {
public:
    sample_counter(const profile_plan& plan, profile_folder& folder)
        : plan_(plan), samples_(plan.inputs.samples), folder_(folder), keys_(samples_.size()) {
        counts_.table = study::table_of_all_taxa(plan.tree());
        counts_.table.columns.resize(samples_.size());
        counts_.fates.resize(samples_.size());
    }

    profile_counts run(const std::vector<std::size_t>& wanted) && {
        std::vector<std::size_t> pending;
        for (const std::size_t s : wanted) {
            if (find_key(s) && !take_if_finished(s)) pending.push_back(s);
        }
        if (plan_.settings.merge_only && !pending.empty()) {
            throw error("not finished with this model, these options and these files: " + names_of(pending) +
                        "; run them with --only, or leave out --merge");
        }
        if (const std::size_t finished = wanted.size() - pending.size() - broken_.size(); finished != 0)
            note("Skipping " + counted(finished, "sample") + " finished earlier");
        classify(pending);
        if (!broken_.empty()) {
            throw error(counted(broken_.size(), "sample") + " failed (" + names_of(broken_) +
                        "), so no tables were written; the others are kept, so mend or remove and run again");
        }
        const auto deepest = static_cast<unsigned>(plan_.tree().ranks().size() - 1);
        counts_.table = collapse(counts_.table, plan_.tree(), deepest);
        return std::move(counts_);
    }

private:
    std::string names_of(const std::vector<std::size_t>& samples) const {
        std::vector<std::string> names;
        names.reserve(samples.size());
        for (const std::size_t s : samples) names.push_back(samples_[s].name);
        return detail::some_of(names);
    }

    std::string calls_name(std::size_t s) const { return profile_folder::calls_name(plan_.inputs.stems[s]); }
    std::filesystem::path calls_path(std::size_t s) const { return folder_.path() / calls_name(s); }
    std::filesystem::path checkpoint_path(std::size_t s) const {
        return folder_.checkpoint_path(plan_.inputs.stems[s]);
    }

    void give_up(std::size_t s, const error& fault) {
        note("linnet: sample " + samples_[s].name + ": ", fault.what());
        broken_.push_back(s);
    }

    bool find_key(std::size_t s) try {
        for (const std::string& path : files_of(samples_[s])) counts_.digests[path] = digest_file(path);
        keys_[s] = checkpoint_key(plan_, samples_[s], counts_.digests);
        return true;
    } catch (const error& fault) {
        give_up(s, fault);
        return false;
    }

    bool has_calls_of(std::size_t s, const sample_checkpoint& saved) const {
        return std::filesystem::exists(calls_path(s)) &&
               digest_file(calls_path(s)).checksum == saved.calls_checksum;
    }

    bool take_if_finished(std::size_t s) {
        const auto saved = load_checkpoint(checkpoint_path(s));
        if (!saved || saved->key != keys_[s]) return false;
        const bool has_calls = has_calls_of(s, *saved);
        if (plan_.settings.write_calls && !has_calls) return false;
        take(s, *saved, has_calls);
        return true;
    }

    void take(std::size_t s, const sample_checkpoint& finished, bool has_calls) {
        counts_.table.columns[s] = study::column_of(samples_[s].name, finished.reads);
        counts_.fates[s] = finished.fates;
        if (has_calls) folder_.keep(calls_name(s));
    }

    void classify(std::span<const std::size_t> pending) {
        if (pending.empty()) return;
        std::uint64_t total_bytes = 0;
        for (const std::size_t s : pending) total_bytes += bytes_of(s);
        if (plan_.settings.write_calls) make_folder(calls_path(0).parent_path());
        progress_bar progress("reads", total_bytes, plan_.settings.progress);
        for (std::uint64_t bytes_done = 0; !pending.empty();) {
            const std::size_t ended = classify_until_broken(pending, bytes_done, progress);
            for (const std::size_t s : pending.first(ended)) bytes_done += bytes_of(s);
            pending = pending.subspan(ended);
        }
    }

    std::uint64_t bytes_of(std::size_t s) const { return total_size(files_of(samples_[s])); }

    /// All samples share one stream, so threads and caches carry on from one to the next. Returns how
    /// many have ended, a broken one included.
    std::size_t classify_until_broken(std::span<const std::size_t> pending, std::uint64_t bytes_before,
                                      progress_bar& progress) {
        std::vector<io::read_files> lanes;
        for (const std::size_t s : pending)
            lanes.insert(lanes.end(), samples_[s].lanes.begin(), samples_[s].lanes.end());
        const auto make_worker = [&] {
            return [this, caller = read_caller(plan_)](io::read_batch& batch, called_batch& called) mutable {
                called.outcomes.clear();
                called.rows.clear();
                for (const io::streamed_read& read : batch.reads()) {
                    called.outcomes.push_back(caller(read.first.header,
                                                     {read.first.bases, read.first.qualities},
                                                     batch.is_paired ? &read.second : nullptr,
                                                     plan_.settings.write_calls ? &called.rows : nullptr));
                }
            };
        };

        std::size_t ended = 0;
        bool writing = false;
        sample_in_progress current;
        try {
            io::stream_reads<called_batch>(
                lanes, plan_.settings.threads, make_worker,
                [&](const io::read_batch& batch, called_batch& called) {
                    writing = true;
                    add_batch(pending[ended], batch, called, current);
                    progress.update(bytes_before + batch.bytes_read, reads_done_ += batch.reads().size());
                    if (batch.is_last && ++current.lanes_ended == samples_[pending[ended]].lanes.size())
                        finish(pending[ended++], current);
                    writing = false;
                });
        } catch (const error& fault) {
            if (writing) throw;
            give_up(pending[ended++], fault);
        }
        return ended;
    }

    struct sample_in_progress {
        sample_checkpoint counts;
        std::size_t lanes_ended = 0;
        std::unique_ptr<io::output_file> calls;
    };

    void add_batch(std::size_t s, const io::read_batch& batch, const called_batch& called,
                   sample_in_progress& current) const {
        for (std::size_t i = 0; i < called.outcomes.size(); ++i) {
            const std::uint64_t reads = batch.reads()[i].abundance;
            current.counts.reads[called.outcomes[i].taxon] += reads;
            current.counts.fates.alone += reads;
            called.outcomes[i].add_to(current.counts.fates, reads);
        }
        if (!plan_.settings.write_calls) return;
        if (!current.calls) {
            current.calls = std::make_unique<io::output_file>(calls_path(s));
            current.calls->write(io::table_writer(plan_.tree()).header());
        }
        current.calls->write(called.rows);
    }

    void finish(std::size_t s, sample_in_progress& current) {
        if (current.calls) {
            current.calls->commit();
            current.counts.calls_checksum = digest_file(calls_path(s)).checksum;
        } else if (const auto earlier = load_checkpoint(checkpoint_path(s));
                   earlier && has_calls_of(s, *earlier)) {
            std::filesystem::remove(calls_path(s));
        }
        current.counts.key = keys_[s];
        save_checkpoint(checkpoint_path(s), current.counts);
        take(s, current.counts, current.calls != nullptr);
        current = {};
    }

    const profile_plan& plan_;
    const std::vector<cli::sample>& samples_;
    profile_folder& folder_;
    std::vector<std::string> keys_;
    std::vector<std::size_t> broken_;
    std::uint64_t reads_done_ = 0;
    profile_counts counts_;
};

}  // namespace

profile_counts count_samples(const profile_plan& plan, const std::vector<std::size_t>& wanted,
                             profile_folder& folder) {
    return sample_counter(plan, folder).run(wanted);
}

profile_counts count_features(const profile_plan& plan, profile_folder& folder) {
    profile_counts counts;
    counts.table = plan.inputs.counts;
    counts.by_variant = true;
    std::vector<study::feature>& features = counts.table.rows;
    std::vector<read_outcome> outcomes;
    folder.stage("taxonomy.tsv", [&](io::output_file& file) {
        struct job {
            std::size_t first = 0, last = 0;
            called_batch called;
        };
        constexpr std::size_t features_per_job = 64;
        file.write(io::table_writer(plan.tree()).header());
        progress_bar progress("sequences", features.size(), plan.settings.progress);
        std::size_t fetched = 0;
        const auto fetch = [&](job& next) {
            next = {fetched, std::min(fetched + features_per_job, features.size()), {}};
            fetched = next.last;
            return next.first != next.last;
        };
        const auto make_worker = [&] {
            return [&, caller = read_caller(plan)](job& next) mutable {
                for (std::size_t f = next.first; f < next.last; ++f)
                    next.called.outcomes.push_back(
                        caller(features[f].id, {plan.inputs.feature_bases[f]}, nullptr, &next.called.rows));
            };
        };
        io::ordered_pipeline<job>(plan.settings.threads).run(fetch, make_worker, [&](job& done) {
            file.write(done.called.rows);
            outcomes.insert(outcomes.end(), done.called.outcomes.begin(), done.called.outcomes.end());
            progress.update(done.last, done.last);
        });
    });

    engine::scratch work = plan.classifier.workspace();
    for (std::size_t f = 0; f < features.size(); ++f) {
        features[f].taxon = outcomes[f].taxon;
        named_variant& variant = counts.variants.emplace_back();
        variant.bases = plan.inputs.feature_bases[f];
        variant.result = plan.classifier.classify(variant.bases, work);
        variant.found = plan.classifier.explain(variant.bases, work);
        if (variant.found.nearest_record)
            variant.nearest_id = plan.classifier.model().records().id(*variant.found.nearest_record);
    }
    for (const study::sample_column& column : counts.table.columns) {
        read_fates& fates = counts.fates.emplace_back();
        fates.in_variants = column.total();
        for (const study::count& cell : column.counts) outcomes[cell.row].add_to(fates, cell.reads);
    }
    return counts;
}

}  // namespace linnet::cli

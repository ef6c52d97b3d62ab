// SPDX-License-Identifier: MIT
/// \file
/// Reads each sample that is not finished, names its reads or finds its variants, and saves it.
#include "common/console.hpp"
#include "profile/checkpoint.hpp"
#include "profile/read_preparer.hpp"

#include <linnet/io/calls/table.hpp>
#include <linnet/run_time/run_sample.hpp>

#include <span>

namespace linnet::cli {
namespace {

struct prepared_batch {
    read_fates fates;
    std::vector<study::distinct_read> marked;  ///< For variants.
    std::vector<taxon_id> taxa;                ///< For reads that are named one by one, as are the rows.
    std::string rows;
};

/// One for each thread.
class batch_worker {
public:
    explicit batch_worker(const profile_plan& plan)
        : plan_(plan),
          prepare_(plan.primers, plan.settings.no_trim),
          work_(plan.classifier.workspace()),
          writer_(plan.tree()) {}

    void operator()(const io::read_batch& batch, prepared_batch& made) {
        made = {};
        for (const io::streamed_read& read : batch.reads()) {
            const study::trimmed_read& trimmed = prepare_(batch, read);
            if (trimmed.had_primer) made.fates.with_primer += read.abundance;
            if (trimmed.merged) made.fates.merged += read.abundance;
            if (!plan_.per_read) {
                made.marked.push_back(marked_read(trimmed, read.abundance));
                continue;
            }
            const call result = plan_.classifier.classify(trimmed.bases, work_);
            made.taxa.push_back(result.taxon);
            made.fates.alone += read.abundance;
            made.fates.add_status(result.status, read.abundance);
            if (plan_.settings.write_calls)
                writer_.append(made.rows, {read.first.header, trimmed.bases, result});
        }
    }

private:
    const profile_plan& plan_;
    read_preparer prepare_;
    any_classifier::workspace_type work_;
    io::table_writer writer_;
};

/// Gathers one sample's batches, in their order.
class sample_in_progress {
public:
    sample_in_progress(const profile_plan& plan, const std::filesystem::path& calls_path)
        : plan_(plan), calls_path_(calls_path) {
        if (plan.settings.write_calls) calls_.emplace(calls_path);
    }

    void add(const io::read_batch& batch, prepared_batch& made) {
        for (const auto fate : {&read_fates::with_primer, &read_fates::merged})
            saved_.fates.*fate += made.fates.*fate;
        for (const auto fate : {&read_fates::alone, &read_fates::too_short, &read_fates::no_match})
            saved_.fates.*fate += made.fates.*fate;
        for (std::size_t i = 0; i < made.taxa.size(); ++i)
            saved_.reads[made.taxa[i]] += batch.reads()[i].abundance;
        for (std::size_t i = 0; i < made.marked.size(); ++i) {
            const std::uint32_t number = pool_.add(std::move(made.marked[i]));
            if (calls_)
                made.rows.append(std::to_string(number) + ' ').append(batch.reads()[i].first.id()) += '\n';
        }
        if (calls_) calls_->write(made.rows);
    }

    sample_checkpoint finish(std::string key) && {
        saved_.key = std::move(key);
        if (!plan_.per_read) {
            saved_.found = find_variants(std::move(pool_),
                                         read_preparer(plan_.primers, plan_.settings.no_trim).trimmer(),
                                         plan_.settings.threads, calls_ ? &saved_.homes : nullptr);
        }
        if (calls_) {
            calls_->commit();
            saved_.calls_checksum = digest_file(calls_path_).checksum;
        } else {
            std::filesystem::remove(calls_path_);
        }
        return std::move(saved_);
    }

private:
    const profile_plan& plan_;
    std::filesystem::path calls_path_;
    std::optional<io::output_file> calls_;
    study::read_pool pool_;
    sample_checkpoint saved_;
};

class sample_reader {
public:
    sample_reader(const profile_plan& plan, const profile_folder& folder, const sample_taker& take)
        : plan_(plan), samples_(plan.inputs.samples), folder_(folder), take_(take), keys_(samples_.size()) {}

    std::map<std::string, file_digest> run() && {
        std::vector<std::size_t> pending;
        for (const std::size_t s : plan_.wanted) {
            if (find_key(s) && !take_if_finished(s)) pending.push_back(s);
        }
        if (plan_.settings.merge_only && !pending.empty()) {
            throw error("not finished with this model, these options and these files: " + names_of(pending) +
                        "; run them with --only, or leave out --merge");
        }
        if (const std::size_t finished = plan_.wanted.size() - pending.size() - broken_.size(); finished != 0)
            note("Skipping " + counted(finished, "sample") + " finished earlier");
        read(pending);
        if (!broken_.empty()) {
            throw error(counted(broken_.size(), "sample") + " failed (" + names_of(broken_) +
                        "), so no tables were written; the others are kept, so mend or remove and run again");
        }
        return std::move(digests_);
    }

private:
    std::string names_of(const std::vector<std::size_t>& samples) const {
        std::vector<std::string> names;
        names.reserve(samples.size());
        for (const std::size_t s : samples) names.push_back(samples_[s].name);
        return detail::some_of(names);
    }

    std::filesystem::path calls_path(std::size_t s) const {
        return folder_.saved_path(saved_calls_name(plan_.inputs.stems[s]));
    }

    void give_up(std::size_t s, const error& fault) {
        note("linnet: sample " + samples_[s].name + ": ", fault.what());
        broken_.push_back(s);
    }

    bool find_key(std::size_t s) try {
        for (const std::string& path : files_of(samples_[s])) digests_[path] = digest_file(path);
        keys_[s] = checkpoint_key(plan_, samples_[s], digests_);
        return true;
    } catch (const error& fault) {
        give_up(s, fault);
        return false;
    }

    bool take_if_finished(std::size_t s) {
        const auto saved = load_checkpoint(folder_, plan_.inputs.stems[s]);
        if (!saved || saved->key != keys_[s]) return false;
        if (plan_.settings.write_calls && !(std::filesystem::exists(calls_path(s)) &&
                                            digest_file(calls_path(s)).checksum == saved->calls_checksum))
            return false;
        take_(s, *saved);
        return true;
    }

    void read(std::span<const std::size_t> pending) {
        if (pending.empty()) return;
        std::uint64_t total_bytes = 0;
        for (const std::size_t s : pending) total_bytes += bytes_of(s);
        progress_bar progress("reads", total_bytes, plan_.settings.progress);
        for (std::uint64_t bytes_done = 0; !pending.empty();) {
            const std::size_t ended = read_until_broken(pending, bytes_done, progress);
            for (const std::size_t s : pending.first(ended)) bytes_done += bytes_of(s);
            pending = pending.subspan(ended);
        }
    }

    std::uint64_t bytes_of(std::size_t s) const { return total_size(files_of(samples_[s])); }

    /// All samples share one stream, so threads and caches carry on from one to the next. Returns how
    /// many have ended, a broken one included.
    std::size_t read_until_broken(std::span<const std::size_t> pending, std::uint64_t bytes_before,
                                  progress_bar& progress) {
        std::vector<io::read_files> lanes;
        for (const std::size_t s : pending)
            lanes.insert(lanes.end(), samples_[s].lanes.begin(), samples_[s].lanes.end());

        std::size_t ended = 0, lanes_ended = 0;
        bool writing = false;
        std::optional<sample_in_progress> current;
        const auto deliver = [&](const io::read_batch& batch, prepared_batch& made) {
            writing = true;
            const std::size_t s = pending[ended];
            if (!current) current.emplace(plan_, calls_path(s));
            current->add(batch, made);
            progress.update(bytes_before + batch.bytes_read, reads_done_ += batch.reads().size());
            if (batch.is_last && ++lanes_ended == samples_[s].lanes.size()) {
                const sample_checkpoint finished = std::move(*current).finish(keys_[s]);
                save_checkpoint(folder_, plan_.inputs.stems[s], finished);
                take_(s, finished);
                current.reset();
                lanes_ended = 0;
                ++ended;
            }
            writing = false;
        };
        try {
            io::stream_reads<prepared_batch>(
                lanes, plan_.settings.threads, [&] { return batch_worker(plan_); }, deliver);
        } catch (const error& fault) {
            if (writing) throw;
            give_up(pending[ended++], fault);
        }
        return ended;
    }

    const profile_plan& plan_;
    const std::vector<cli::sample>& samples_;
    const profile_folder& folder_;
    const sample_taker& take_;
    std::vector<std::string> keys_;
    std::vector<std::size_t> broken_;
    std::uint64_t reads_done_ = 0;
    std::map<std::string, file_digest> digests_;
};

}  // namespace

any_classifier fitted_to_first_reads(const profile_plan& plan) {
    run_sample sequences;
    read_preparer prepare(plan.primers, plan.settings.no_trim);
    io::read_batch batch;
    for (const cli::sample& sample : plan.inputs.samples) {
        try {
            for (const std::string& path : files_of(sample)) expect_regular_file(path);
            io::batch_reader reader(sample.lanes);
            for (run_head head(plan.inputs.samples.size()); !head.is_full() && reader.next(batch);) {
                for (const io::streamed_read& read : batch.reads()) {
                    if (head.is_full()) break;
                    const std::string& bases = prepare(batch, read).bases;
                    head.count(bases);
                    sequences.add(bases);
                }
            }
        } catch (const error&) {
            continue;  // A broken sample is named when its turn comes.
        }
    }
    return plan.classifier.fitted_to(sequences.sequences(), {.threads = plan.settings.threads});
}

std::map<std::string, file_digest> finish_samples(const profile_plan& plan, const profile_folder& folder,
                                                  const sample_taker& take) {
    return sample_reader(plan, folder, take).run();
}

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// Streams reads through the classifier, and writes a row for each.
#include "classify/classify.hpp"

#include "classify/formats.hpp"
#include "common/console.hpp"
#include "common/methods.hpp"
#include "common/model_guard.hpp"
#include "common/outputs.hpp"
#include "common/qza.hpp"
#include "common/run_summary.hpp"
#include "samples/mate_files.hpp"

#include <linnet/io/calls/mothur.hpp>
#include <linnet/io/output_file.hpp>
#include <linnet/io/prior_file.hpp>
#include <linnet/io/read_ahead.hpp>
#include <linnet/run_time/prior_sentence.hpp>

#include <set>

namespace linnet::cli {
namespace {

/// None for one file. Else the samples that the file names give; where two are the same, the names less
/// their endings, then the whole paths, then the files' numbers.
std::vector<std::string> names_of_samples(const std::vector<io::read_files>& files) {
    if (files.size() < 2) return {};
    for (std::size_t choice = 0;; ++choice) {
        std::vector<std::string> names;
        for (const io::read_files& source : files) {
            const std::string& path = source.reads;
            const std::string file = std::filesystem::path(path).filename();
            const auto parts = parse_read_file_name(file);
            std::array options{parts ? parts->sample : file, parts ? parts->stem : file, path,
                               std::to_string(names.size() + 1)};
            std::string& name = names.emplace_back(path == "-" ? "stdin" : options.at(choice));
            std::replace_if(
                name.begin(), name.end(),
                [](char c) { return c == ' ' || c == ':' || detail::is_control(c); }, '_');
            if (choice == 3) name = options[3];
        }
        if (std::set(names.begin(), names.end()).size() == names.size()) return names;
    }
}

/// Joins the files that hold each other's mates.
void pair_up(std::vector<io::read_files>& files) {
    std::vector<found_file> named;
    named.reserve(files.size());
    for (const io::read_files& file : files) named.push_back({file.reads, name_of_any_file(file.reads)});
    for (const mate_files& pair : find_related_files(named).pairs) {
        files[pair.first].mates = std::exchange(files[pair.second].reads, {});
        note("Note: " + files[pair.first].mates + " holds the mates of " + files[pair.first].reads);
    }
    std::erase_if(files, [](const io::read_files& file) { return file.reads.empty(); });
}

/// Fewer threads than this do not wait for their input.
constexpr unsigned threads_to_unpack_apart = 8;

template <bool InBackground>
io::input_file open_reads(const std::string& path) {
    io::input_file file = open_input(path, artifact::sequences);
    file.in_background = InBackground && io::input_file::is_stored(path);
    return file;
}

std::vector<io::read_files> checked_read_files(const classify_settings& settings) {
    if (!settings.mates.empty() && settings.mates.size() != settings.reads.size()) {
        throw usage_error("there are " + counted(settings.reads.size(), "file") + " of reads and " +
                          with_commas(settings.mates.size()) + " of mates; give one --mates file for each");
    }
    if ((settings.hits != 0 || settings.evidence) && settings.format != "tsv" && settings.format != "jsonl")
        throw usage_error(settings.format +
                          " has no place for --hits or --evidence; use --format tsv or jsonl");
    if (!settings.summary.empty() && settings.format == summary_format)
        throw usage_error("--format " + settings.format + " writes the summary already; drop --summary");
    std::vector<io::read_files> files;
    for (std::size_t i = 0; i < settings.reads.size(); ++i) {
        files.push_back({settings.reads[i], settings.mates.empty() ? "" : settings.mates[i]});
        files[i].open = detail::thread_count(settings.threads) < threads_to_unpack_apart ? open_reads<false>
                                                                                         : open_reads<true>;
        std::error_code unknown;
        if (std::filesystem::equivalent(files[i].reads, files[i].mates, unknown))
            throw usage_error(files[i].reads + " is given as its own mate; give the R2 file for --mates");
    }
    if (settings.mates.empty()) pair_up(files);
    return files;
}

struct classified_batch {
    std::string rows;
    std::vector<std::pair<taxon_id, call_status>> calls;
};

/// One thread's share of the work.
struct row_maker {
    const classify_settings& settings;
    const any_classifier& classifier;
    const row_writer& writer;
    const std::vector<std::string>& samples;
    any_classifier::workspace_type work = classifier.workspace();
    std::string joined_mates = {};
    evidence found = {};

    void operator()(const io::read_batch& batch, classified_batch& made) {
        made.rows.clear();
        made.calls.clear();
        for (const io::streamed_read& read : batch.reads()) {
            const std::string_view bases = batch.bases(read, joined_mates);
            const call result = classifier.classify(bases, work);
            io::called_read row{read.first.header, bases, result};
            if (!samples.empty()) row.sample = samples[batch.source];
            if (batch.is_paired) row.mate_length = read.second.bases.size();
            if (settings.evidence) {
                found = classifier.explain(bases, work);
                row.evidence = &found;
                if (found.nearest_record)
                    row.nearest_id = classifier.model().records().id(*found.nearest_record);
            }
            if (settings.hits != 0) row.hits = classifier.hits(bases, settings.hits, work);
            writer.append(made.rows, row);
            made.calls.emplace_back(result.taxon, result.status);
        }
    }
};

}  // namespace

void run_classify(const classify_settings& settings) {
    const std::vector<io::read_files> files = checked_read_files(settings);
    std::vector<std::string> read_paths = settings.reads;
    read_paths.insert(read_paths.end(), settings.mates.begin(), settings.mates.end());
    std::vector<std::string> inputs = settings.source.input_paths();
    inputs.insert(inputs.end(), read_paths.begin(), read_paths.end());
    inputs.push_back(settings.method.prior_file());
    claim_outputs({settings.output, settings.summary, settings.method.save_prior}, inputs);
    check_readable(read_paths);
    io::output_set outputs;
    io::output_file& output = outputs.open(settings.output);
    io::output_file* const summary_file = outputs.open_if_named(settings.summary);
    io::output_file* const prior_file = outputs.open_if_named(settings.method.save_prior);

    any_classifier classifier = open_classifier(settings.source, settings.method, settings.threads);
    if (settings.evidence && classifier.model().records().empty())
        throw error(settings.source.model,
                    "this model holds no sequences; for --evidence, train on the reference itself");
    const row_writer writer = make_row_writer(classifier.model(), settings, files.size() > 1);
    const std::vector<std::string> samples = names_of_samples(files);
    const bool counts_taxa = summary_file != nullptr || settings.format == summary_format;
    io::mothur_summary taxon_counts(classifier.tree(), samples);
    run_summary summary(classifier.tree());
    progress_bar progress("reads", total_size(read_paths), settings.progress);

    io::read_ahead reads(files);
    if (classifier.learns_prior())
        classifier = classifier.fitted_to(reads.sample().sequences(), {.threads = settings.threads});
    const std::optional<prior> used = classifier.prior();
    if (prior_file != nullptr && used) prior_file->write(io::prior_text(*used, classifier.tree()));

    output.write(writer.header);
    io::stream_batches<classified_batch>(
        reads, settings.threads,
        [&] {
            return row_maker{settings, classifier, writer, samples};
        },
        [&](const io::read_batch& batch, const classified_batch& made) {
            stop_if_model_changed();
            output.write(made.rows);
            output.flush();
            for (std::size_t i = 0; i < made.calls.size(); ++i) {
                const auto [taxon, status] = made.calls[i];
                summary.add(taxon, status, batch.reads()[i].abundance);
                if (counts_taxa) taxon_counts.add(taxon, batch.reads()[i].abundance, batch.source);
            }
            progress.update(batch.bytes_read, summary.sequences());
        });
    if (counts_taxa) (summary_file != nullptr ? *summary_file : output).write(taxon_counts.text());
    stop_if_model_changed();
    outputs.commit();
    summary.print(progress.seconds(), used ? prior_sentence(*used, classifier.tree()) : "");
}

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// The options of `linnet classify`.
#pragma once

#include "classify/classify.hpp"
#include "options/shared.hpp"

#include <memory>

namespace linnet::cli {

inline void add_classify_command(CLI::App& app) {
    const auto settings = std::make_shared<classify_settings>();
    CLI::App& command = *app.add_subcommand("classify", "Name each read, in input order");
    command
        .add_option("READS", settings->reads,
                    "FASTA, FASTQ, BAM, SAM or .qza; mates are paired; - is standard input")
        ->type_name("FILE")
        ->required();
    command.add_option("--mates", settings->mates, "The second reads of pairs: a file for each of READS")
        ->type_name("FILE");
    CLI::Option* reference = add_source_options(command, settings->source);
    for (auto* option : add_training_options(command, settings->source.training)) option->needs(reference);
    add_method_options(command, settings->method);
    add_prior_options(command, settings->method);
    command.add_option("-o,--output", settings->output, "Where the calls go (default: standard output)")
        ->type_name("FILE");
    command.add_option("--format", settings->format, "Layout of the output (default: tsv)")
        ->type_name("NAME")
        ->transform(one_of(format_names()));
    command
        .add_option("--summary", settings->summary, "Also write counts by taxon, as mothur's .tax.summary")
        ->type_name("FILE");
    command.add_option("--hits", settings->hits, "Add each read's N best classes, with natural-log scores")
        ->type_name("N")
        ->check(number_from(0, 1000));
    command.add_flag("--evidence", settings->evidence,
                     "Add the nearest record and its identity, the runner-up, and all exact matches");
    add_threads_option(command, settings->threads);
    add_progress_options(command, settings->progress);
    command.footer("Example: linnet classify --model reference.linnet reads.fastq.gz -o calls.tsv");
    command.callback([settings] { run_classify(*settings); });
}

}  // namespace linnet::cli

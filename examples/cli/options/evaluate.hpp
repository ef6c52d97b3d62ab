// SPDX-License-Identifier: MIT
/// \file
/// The options of `linnet evaluate`.
#pragma once

#include "evaluate/evaluate.hpp"
#include "options/shared.hpp"

#include <memory>

namespace linnet::cli {

inline void add_evaluate_command(CLI::App& app) {
    const auto settings = std::make_shared<evaluate_settings>();
    CLI::App& command = *app.add_subcommand("evaluate", "Test how well a reference names its own records");
    command.add_option("REFERENCE", settings->source.reference.path, "FASTA or .qza, as downloaded")
        ->type_name("FILE")
        ->required();
    add_reference_options(command, settings->source.reference);
    add_training_options(command, settings->source.training);
    add_method_options(command, settings->method);
    command
        .add_option("--clades", settings->clade_ranks,
                    "Ranks whose clades to leave out, with commas (default: the two deepest)")
        ->type_name("NAMES")
        ->delimiter(',')
        ->allow_extra_args(false);
    command
        .add_option("--records", settings->records,
                    "Most records to test; 0 is all (default: 50000; other methods: 2000)")
        ->type_name("N")
        ->check(number_from(0, 4e9));
    command.add_option("--read-length", settings->read_length, "Test only the first N bases of each record")
        ->type_name("N")
        ->check(number_from(1, 1e7));
    command.add_option("-o,--output", settings->output, "Where the report goes (default: standard output)")
        ->type_name("FILE");
    command.add_option("--format", settings->format, "Layout of the report (default: text)")
        ->type_name("NAME")
        ->transform(one_of({"text", "json"}));
    add_threads_option(command, settings->threads);
    add_progress_options(command, settings->progress);
    command.footer(
        "Example: linnet evaluate reference.fasta.gz --primers GTGYCAGCMGCCGCGGTAA GGACTACNVGGGTWTCTAAT");
    command.callback([settings] { run_evaluate(*settings); });
}

}  // namespace linnet::cli

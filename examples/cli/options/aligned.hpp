// SPDX-License-Identifier: MIT
/// \file
/// The options of `linnet aligned`.
#pragma once

#include "aligned/aligned.hpp"
#include "options/shared.hpp"

#include <CLI/CLI.hpp>

#include <limits>
#include <memory>
#include <string>

namespace linnet::cli {

inline void add_aligned_model_options(CLI::App& command, aligned_settings& settings) {
    const auto set_prior = [&settings](const std::string& text) {
        settings.observed_prior = CLI::detail::to_lower(text) == "observed";
        if (settings.observed_prior) return;
        const std::string fault = number_from(1e-6, 1000)(text);
        if (!fault.empty()) throw CLI::ValidationError("--prior", fault + " (or the word observed)");
        settings.alpha = std::stod(text);
    };
    command
        .add_option_function<std::string>(
            "--prior", set_prior,
            "Weight of each base (default: 0.25), or 'observed': 1 shared by a column's bases")
        ->type_name("X");
    command
        .add_option("--leeway", settings.leeway,
                    "Joint methods: most nats of its own evidence that a query's class may go against "
                    "(default: 15; inf: as published)")
        ->type_name("X")
        ->check(number_from(0, std::numeric_limits<double>::infinity()));
    command.add_flag("--untempered", settings.untempered,
                     "State the model's own probabilities, as published; they are too sure");
    command.add_option("--seed", settings.seed, "Seed of searches, chains and folds (default: 1)")
        ->type_name("N")
        ->check(number_from(0, 4294967295));
    command.add_option("--runs", settings.runs, "Independent searches or chains (default: 4)")
        ->type_name("N")
        ->check(number_from(1, 1000));
    command.add_option("--sweeps", settings.sweeps, "Sweeps of each chain (default: 200 to 10,000, by size)")
        ->type_name("N")
        ->check(number_from(1, 1e7));
}

inline void add_aligned_command(CLI::App& app) {
    auto settings = std::make_shared<aligned_settings>();
    auto* command =
        app.add_subcommand("aligned", "Assign aligned sequences to known populations, or cluster them");
    const auto add_file = [&](const char* name, std::string& path, const char* help) {
        return command->add_option(name, path, help)->type_name("FILE");
    };
    auto* queries = add_file("queries", settings->queries, "Aligned FASTA, with the reference's columns");
    auto* reference = add_file("--reference", settings->reference, "Aligned FASTA of labelled sequences");
    auto* labels = add_file("--labels", settings->labels, "Table of the reference's ids and classes");
    command
        ->add_option("--label-column", settings->label_column, "Heading or number of the column of classes")
        ->type_name("NAME")
        ->needs(labels);
    auto* method = command->add_option("--method", settings->method, "How to decide (default: marginal)")
                       ->type_name("NAME")
                       ->transform(one_of(aligned_methods()));
    add_file("-o,--output", settings->output, "Where the result goes (default: standard output)");
    auto* matrix = add_file("--probabilities", settings->probabilities,
                            "Also write each query's probability for every class");
    auto* shares = add_file("--contributions", settings->contributions,
                            "Also write each class's share of the queries, with a 95% interval");
    add_aligned_model_options(*command, *settings);

    auto* validate = command->add_flag("--cross-validate", settings->cross_validate,
                                       "Compare the methods on the reference's own labels");
    validate->excludes(queries, matrix, shares);
    command->add_option("--folds", settings->folds, "Rounds of cross-validation (default: 5)")
        ->type_name("N")
        ->check(number_from(2, 1000))
        ->needs(validate);
    command
        ->add_option("--train-per-class", settings->train_per_class,
                     "Train each round on this many sequences a class, and test the rest")
        ->type_name("N")
        ->check(number_from(1, 1e9))
        ->needs(validate);

    auto* cluster =
        command->add_flag("--cluster", settings->cluster, "Partition the queries, with no reference");
    cluster->excludes(validate, reference, labels, method, matrix, shares)
        ->excludes("--leeway", "--sweeps", "--untempered");
    command->add_option("--max-clusters", settings->max_clusters, "Most clusters to find (default: 20)")
        ->type_name("N")
        ->check(number_from(1, 1024))
        ->needs(cluster);
    add_threads_option(*command, settings->threads);
    command->callback([settings] { run_aligned(*settings); });
}

}  // namespace linnet::cli

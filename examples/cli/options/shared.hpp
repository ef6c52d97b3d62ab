// SPDX-License-Identifier: MIT
/// \file
/// Declares the options that several commands share.
///
/// The headers in this folder are included by main.cpp alone, so that CLI11 is compiled once. Each fills
/// a plain struct and hands it to a `run_` function.
#pragma once

#include "common/methods.hpp"
#include "common/progress.hpp"
#include "common/source.hpp"

#include <linnet/io/references/header_layouts.hpp>

#include <CLI/CLI.hpp>

#include <iomanip>
#include <sstream>
#include <string>

namespace linnet::cli {

/// Unlike CLI::Range, refuses "nan", and says what is wanted in plain numbers.
inline CLI::Validator number_from(double least, double most) {
    std::ostringstream range;
    range << std::setprecision(10) << least << " to " << most;
    return {[least, most, wanted = range.str()](const std::string& text) {
                double value = 0;
                const bool good = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
                return good ? std::string() : "give a number from " + wanted + ", not " + text;
            },
            ""};
}

/// One of `names`, in any letter case.
inline CLI::Validator one_of(const std::vector<std::string>& names) {
    return CLI::IsMember(names, CLI::ignore_case);
}

inline CLI::Option* add_threads_option(CLI::App& command, unsigned& threads) {
    return command.add_option("--threads", threads, "Threads to use (default: every core allowed)")
        ->type_name("N")
        ->check(number_from(1, 1024));
}

inline void add_progress_options(CLI::App& command, progress_mode& mode) {
    command.add_flag_callback(
        "--progress", [&mode] { mode = progress_mode::always; }, "Show progress even in a log");
    command.add_flag_callback(
        "--no-progress", [&mode] { mode = progress_mode::never; }, "Show no progress bar");
}

/// All but the reference's own path.
inline std::vector<CLI::Option*> add_reference_options(CLI::App& command, reference_settings& reference) {
    return {
        command
            .add_option("--taxonomy", reference.taxonomy,
                        "Table of id and lineage, RDP's taxid file, SILVA's rank table or NCBI's taxdump")
            ->type_name("FILE"),
        command.add_option("--layout", reference.layout, "Layout of the headers, if it is not recognised")
            ->type_name("NAME")
            ->transform(one_of(io::layout_names())),
        command.add_option("--ranks", reference.ranks, "The ranks' names from the top down, with commas")
            ->type_name("NAMES")
            ->delimiter(',')
            ->allow_extra_args(false),
    };
}

inline std::vector<CLI::Option*> add_training_options(CLI::App& command, training_settings& training) {
    return {
        command.add_option("--word", training.word_length, "Word length (default: 8; classifyreads: 32)")
            ->type_name("N")
            ->check(one_of({"8", "12", "16", "32"})),
        command
            .add_option("--rank", training.rank, "Deepest rank to name (default: species, or the deepest)")
            ->type_name("NAME"),
        command.add_option("--primers", training.primers, "Cut the reference to the region between these")
            ->type_name("FORWARD REVERSE")
            ->type_size(2)
            ->expected(1)
            ->allow_extra_args(false),
        command.add_option("--weights", training.weights, "Table of taxa and their expected abundances")
            ->type_name("FILE"),
    };
}

/// SOURCE: --model, or --reference and how to read it. `open_classifier` asks for one of the two.
/// Returns --reference, for the options that need it.
inline CLI::Option* add_source_options(CLI::App& command, source_settings& source) {
    auto* model = command.add_option("--model", source.model, "Model made by 'linnet train'");
    auto* reference =
        command.add_option("--reference", source.reference.path, "Reference to train on now, for this run");
    model->type_name("FILE");
    reference->type_name("FILE")->excludes(model);
    for (auto* option : add_reference_options(command, source.reference)) option->needs(reference);
    return reference;
}

inline CLI::Validator a_method() {
    std::vector<std::string> names;
    names.reserve(all_methods.size());
    for (const linnet::method each : all_methods) names.emplace_back(to_string(each));
    return one_of(names);
}

inline void add_prior_options(CLI::App& command, method_settings& method) {
    command
        .add_option("--prior", method.prior,
                    "run: learn how much of the input is unknown (default); reference: judge each read "
                    "alone; or a saved prior")
        ->type_name("run|reference|FILE");
    command.add_option("--save-prior", method.save_prior, "Write the prior that was used")->type_name("FILE");
}

inline void add_method_options(CLI::App& command, method_settings& method) {
    command.add_option("--method", method.name, "How to decide (default: calibrated)")
        ->type_name("NAME")
        ->transform(a_method());
    command
        .add_option("--confidence", method.confidence,
                    "Least confidence of a name, 0 to 1 (default: 0.7; wang and bernoulli: 0.8)")
        ->type_name("X")
        ->check(number_from(0, 1));
    command
        .add_option("--margin", method.margin,
                    "classifyreads: prune when the best scores are closer than this (default: 0.05)")
        ->type_name("X")
        ->check(number_from(0, 1e6));
    command
        .add_option("--species-gain", method.species_gain,
                    "classifyreads: take a species this close to its genus's score (default: 0.001)")
        ->type_name("X")
        ->check(number_from(0, 1e6));
    command
        .add_option("--min-words", method.min_words, "wang: least words in a bootstrap trial (default: 5)")
        ->type_name("N")
        ->check(number_from(5, 10000));
    command.add_flag("--literal-trials", method.literal_trials,
                     "bernoulli: keep the per-class constant in the trials, as first described");
}

}  // namespace linnet::cli

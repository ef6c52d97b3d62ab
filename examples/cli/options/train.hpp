// SPDX-License-Identifier: MIT
/// \file
/// The options of `linnet train`.
#pragma once

#include "options/shared.hpp"
#include "train/train.hpp"

#include <memory>

namespace linnet::cli {

inline void add_train_command(CLI::App& app) {
    const auto settings = std::make_shared<train_settings>();
    CLI::App& command = *app.add_subcommand("train", "Make a model from a reference");
    command
        .add_option(
            "REFERENCE", settings->source.reference.path,
            "FASTA or .qza, as downloaded; a model to refresh; or the RDP Classifier's properties file")
        ->type_name("FILE")
        ->required();
    command.add_option("-o,--output", settings->output, "The model to write")->type_name("FILE")->required();
    add_reference_options(command, settings->source.reference);
    add_training_options(command, settings->source.training);
    command.add_option("--method", settings->methods, "Store what these methods need (default: calibrated)")
        ->type_name("NAMES")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform(a_method());
    command.add_flag("--compact", settings->compact, "Leave out the large tables, for sharing");
    add_threads_option(command, settings->threads);
    command.footer("Example: linnet train reference.fasta.gz --taxonomy reference.tax -o reference.linnet");
    command.callback([settings] { run_train(*settings); });
}

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// The options of `linnet info`.
#pragma once

#include "info/info.hpp"

#include <CLI/CLI.hpp>

#include <memory>

namespace linnet::cli {

inline void add_info_command(CLI::App& app) {
    const auto path = std::make_shared<std::string>();
    CLI::App& command = *app.add_subcommand("info", "Check a model, and say what it holds");
    command.add_option("MODEL", *path, "Model made by 'linnet train'")->type_name("FILE")->required();
    command.callback([path] { run_info(*path); });
}

}  // namespace linnet::cli

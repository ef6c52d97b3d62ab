// SPDX-License-Identifier: MIT
/// \file
/// `linnet manual` and `linnet completion`, which describe all the other options.
#pragma once

#include "manual/manual.hpp"
#include "options/help.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace linnet::cli {

inline void describe_commands(const CLI::App& command, const std::string& path,
                              std::vector<command_description>& all) {
    command_description described{path, command.get_description(), command.get_footer(), {}, {}};
    for (const CLI::Option* option : command.get_options()) {
        if (option != command.get_help_ptr()) described.options.push_back(describe_option(*option));
    }
    const auto children = command.get_subcommands([](const CLI::App*) { return true; });
    for (const CLI::App* child : children) described.subcommands.push_back(child->get_name());
    all.push_back(std::move(described));
    for (const CLI::App* child : children) describe_commands(*child, path + ' ' + child->get_name(), all);
}

inline void add_manual_commands(CLI::App& app) {
    const auto add = [&app](const char* name, const char* summary, auto* write) {
        return app.add_subcommand(name, summary)->callback([&app, write] {
            std::vector<command_description> commands;
            describe_commands(app, app.get_name(), commands);
            std::cout << write(commands);
        });
    };
    add("manual", "Print the man page", man_page)->footer("Example: linnet manual | man -l -");
    add("completion", "Print a completion script for bash", completion_script)
        ->footer("Example: source <(linnet completion)");
}

}  // namespace linnet::cli

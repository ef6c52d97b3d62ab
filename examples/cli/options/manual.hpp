// SPDX-License-Identifier: MIT
/// \file
/// `linnet manual` and `linnet completion`, which describe all the other options.
#pragma once

#include "manual/manual.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace linnet::cli {

inline option_description describe_option(const CLI::Option& option) {
    option_description described;
    for (const std::string& name : option.get_snames()) described.flags.push_back('-' + name);
    for (const std::string& name : option.get_lnames()) described.flags.push_back("--" + name);
    const std::string type = option.get_type_name();  // "NAME:{one,two}" where there are choices.
    if (option.get_items_expected_max() != 0)
        described.value = described.flags.empty() ? option.get_name() : type.substr(0, type.find(':'));
    if (const std::size_t open = type.find('{'); open != std::string::npos)
        described.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
    described.help = option.get_description();
    described.is_required = option.get_required();
    described.repeats = option.get_allow_extra_args();
    return described;
}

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

// SPDX-License-Identifier: MIT
/// \file
/// The man page and the shell completion, both made from the options as declared.
#pragma once

#include <string>
#include <vector>

namespace linnet::cli {

struct option_description {
    std::vector<std::string> flags;    ///< `-o`, `--output`; none for a positional argument.
    std::string value;                 ///< `FILE`, `N`, a positional's name, or empty for a plain flag.
    std::vector<std::string> choices;  ///< Empty if any value will do.
    std::string help;
    bool is_required = false;
    bool repeats = false;
};

struct command_description {
    std::string path;  ///< `linnet rdp train`.
    std::string summary;
    std::string example;
    std::vector<option_description> options;
    std::vector<std::string> subcommands;
};

/// `commands` start with the program itself.
std::string man_page(const std::vector<command_description>& commands);

/// For bash.
std::string completion_script(const std::vector<command_description>& commands);

}  // namespace linnet::cli

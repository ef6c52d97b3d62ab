// SPDX-License-Identifier: MIT
/// \file
/// Writes the completion script.
#include "common/console.hpp"
#include "manual/manual.hpp"

namespace linnet::cli {
namespace {

/// After an option with a value: its choices, or nothing, in which case the shell offers files.
std::string completion_case(const command_description& command) {
    std::vector<std::string> flags;
    std::string text = "    '" + command.path + "')\n        case $previous in\n";
    for (const option_description& option : command.options) {
        flags.insert(flags.end(), option.flags.begin(), option.flags.end());
        if (option.flags.empty() || option.value.empty()) continue;
        text +=
            "        " + joined(option.flags, " | ") + ") words='" + joined(option.choices, " ") + "' ;;\n";
    }
    return text + "        *) if [[ $current == -* ]]; then words='--help " + joined(flags, " ") +
           "'; else words='" + joined(command.subcommands, " ") + "'; fi ;;\n        esac\n        ;;\n";
}

}  // namespace

std::string completion_script(const std::vector<command_description>& commands) {
    std::vector<std::string> paths;
    std::string cases;
    for (const command_description& command : commands) {
        if (&command != commands.data()) paths.push_back('\'' + command.path + '\'');
        cases += completion_case(command);
    }
    return R"(# shellcheck shell=bash
# Completion for linnet. Load it with: source <(linnet completion)
_linnet() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command=linnet words='' i
    for ((i = 1; i < COMP_CWORD; i++)); do
        case "$command ${COMP_WORDS[i]}" in
        )" +
           joined(paths, " | ") + R"() command="$command ${COMP_WORDS[i]}" ;;
        esac
    done
    case $command in
)" + cases +
           R"(    esac
    # shellcheck disable=SC2207 # No word holds a blank.
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _linnet linnet
)";
}

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// Writes linnet(1) in roff.
#include "common/console.hpp"
#include "manual/manual.hpp"

#include <linnet/version.hpp>

namespace linnet::cli {
namespace {

std::string roff_text(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        switch (letter) {
            case '\\':
                escaped += "\\e";
                break;
            case '-':
                escaped += "\\-";
                break;
            case '\'':
                escaped += "\\(aq";
                break;
            case '~':
                escaped += "\\(ti";
                break;
            case '.':
                escaped += escaped.empty() || escaped.back() == '\n' ? "\\&." : ".";
                break;
            default:
                escaped += letter;
        }
    }
    return escaped;
}

std::string roff_usage(const option_description& option, const std::string& flags) {
    std::string text = flags.empty() ? "" : "\\fB" + roff_text(flags) + "\\fR";
    if (!option.value.empty()) text += (text.empty() ? "\\fI" : " \\fI") + roff_text(option.value) + "\\fR";
    return text + (option.repeats ? "..." : "");
}

std::string roff_synopsis(const command_description& command) {
    std::string text = "\\fB" + roff_text(command.path) + "\\fR [\\fIoptions\\fR]";
    for (const option_description& option : command.options) {
        if (option.is_required)
            text += ' ' + roff_usage(option, option.flags.empty() ? "" : option.flags.front());
    }
    return text + "\n.br\n";
}

std::string roff_section(const command_description& command) {
    std::string text = ".SS " + roff_text(command.path) + '\n' + roff_text(command.summary) + ".\n";
    for (const option_description& option : command.options) {
        text += ".TP\n" + roff_usage(option, joined(option.flags)) + '\n' + roff_text(option.help) + ".\n";
        if (!option.choices.empty()) text += "One of: " + roff_text(joined(option.choices)) + ".\n";
    }
    return text + (command.example.empty() ? "" : ".PP\n" + roff_text(command.example) + '\n');
}

}  // namespace

std::string man_page(const std::vector<command_description>& commands) {
    std::string synopses, sections;
    for (const command_description& command : commands) {
        if (!command.subcommands.empty()) continue;
        synopses += roff_synopsis(command);
        sections += roff_section(command);
    }
    return ".TH LINNET 1 \"\" \"linnet " + std::string(version) + "\"\n.nh\n.ad l\n" +
           ".SH NAME\nlinnet \\- taxonomic classification of amplicon reads\n.SH SYNOPSIS\n" + synopses +
           ".SH DESCRIPTION\n" + roff_text(commands.front().summary) + R"(
Results go to standard output unless \fB\-o\fR is given, and notes to standard error.
A path of \fB\-\fR is standard input or output.
An output file appears only when it is complete.
.SH COMMANDS
)" + sections +
           R"(.SH EXIT STATUS
0 if the run succeeded, 1 if it failed, and 2 for a wrong call.
)";
}

}  // namespace linnet::cli

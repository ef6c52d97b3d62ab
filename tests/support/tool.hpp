// SPDX-License-Identifier: MIT
/// \file
/// Runs the built tool, or another program, and takes its tables apart.
#pragma once

#include "support/files.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::test {

struct outcome {
    int status = 0;  ///< As a shell reports it: 128 and the signal's number, if one ended the run.
    std::string out;
    std::string err;
};

/// One word for the shell, whatever it holds.
inline std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

/// Runs a line of `sh`, for pipes, limits and other programs.
inline outcome run_shell(const std::string& line, std::string_view input = {}) {
    const scratch_folder streams;
    const std::string whole = "(" + line + "\n) <" + shell_word(streams.write("in", input)) + " >" +
                              shell_word(streams / "out") + " 2>" + shell_word(streams / "err");
    const int status = std::system(whole.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(streams / "out"),
            read_file(streams / "err")};
}

/// The tool and its arguments, for `run_shell`.
inline std::string tool_line(const std::vector<std::string>& arguments) {
    std::string line = shell_word(LINNET_TOOL);
    for (const std::string& argument : arguments) line += ' ' + shell_word(argument);
    return line;
}

/// `run_tool({"info", path})`. `input` is its standard input.
inline outcome run_tool(const std::vector<std::string>& arguments, std::string_view input = {}) {
    return run_shell(tool_line(arguments), input);
}

/// Requires the run to succeed, and returns its standard output.
inline std::string tool_output(const std::vector<std::string>& arguments, std::string_view input = {}) {
    const outcome run = run_tool(arguments, input);
    INFO(tool_line(arguments) << '\n' << run.err);
    REQUIRE(run.status == 0);
    return run.out;
}

/// Empty fields are kept, the last one too.
inline std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> fields(1);
    for (const char letter : text) {
        if (letter == separator) {
            fields.emplace_back();
        } else {
            fields.back() += letter;
        }
    }
    return fields;
}

inline std::vector<std::string> lines_of(std::string_view text) {
    auto lines = split(text, '\n');
    if (lines.back().empty()) lines.pop_back();
    return lines;
}

/// Rows of fields, the header included. Knows no quoting.
inline std::vector<std::vector<std::string>> table_of(std::string_view text, char separator = '\t') {
    std::vector<std::vector<std::string>> rows;
    for (const std::string& line : lines_of(text)) rows.push_back(split(line, separator));
    return rows;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace linnet::test

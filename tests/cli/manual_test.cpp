// SPDX-License-Identifier: MIT
/// \file
/// The man page, the completion script and the reference page follow the options.
#include "support/tool.hpp"

namespace linnet::test {
namespace {

std::vector<std::string> completions_after(const std::string& words) {
    const std::string script =
        tool_output({"completion"}) + "COMP_WORDS=(" + words + ")\n" +
        R"(COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _linnet; for w in "${COMPREPLY[@]}"; do echo "$w"; done)";
    return lines_of(run_shell("bash", script).out);
}

}  // namespace

TEST_CASE("bash completes commands, options and their choices") {
    using words = std::vector<std::string>;
    CHECK(completions_after("linnet cl") == words{"classify"});
    CHECK(completions_after("linnet rdp ''") == words{"classify", "train"});
    CHECK(completions_after("linnet rdp classify --hi") == words{"--hier_outfile"});
    CHECK(completions_after("linnet classify train --hi") == words{"--hits"});
    CHECK(completions_after("linnet classify --method c") == words{"calibrated", "classifyreads"});
    CHECK(completions_after("linnet classify --model ''").empty());
}

TEST_CASE("every option is in the man page and in the docs") {
    std::string man_page = tool_output({"manual"});
    std::erase(man_page, '\\');
    CHECK(contains(man_page, "fBlinnet trainfR [fIoptionsfR] fIREFERENCEfR fB-ofR fIFILEfR"));
    const std::string docs = read_file(LINNET_SOURCE_DIR "/docs/command-line.md") +
                             read_file(LINNET_SOURCE_DIR "/docs/switching.md");
    for (const std::string command : {"train", "classify", "evaluate", "rdp classify", "rdp train"}) {
        const auto options = completions_after("linnet " + command + " --");
        CHECK(options.size() > 5);
        for (const std::string& option : options) {
            CAPTURE(command, option);
            CHECK(contains(docs, option));
            CHECK((option == "--help" || contains(man_page, option)));
        }
    }
}

}  // namespace linnet::test

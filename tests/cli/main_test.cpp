// SPDX-License-Identifier: MIT
/// \file
/// Help, version and wrong calls.
#include "support/tool.hpp"

#include <linnet/version.hpp>

namespace linnet::test {

TEST_CASE("help and version go to standard output") {
    CHECK(contains(tool_output({"--help"}), "Usage: linnet"));
    CHECK(tool_output({"--version"}) == "linnet " + std::string(version) + "\n");
}

TEST_CASE("a wrong call exits with 2 and one line") {
    const outcome run = run_tool({GENERATE(as<std::string>(), "--frobnicate", "frobnicate")});
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK(lines_of(run.err).size() == 1);
    CHECK(contains(run.err, "frobnicate"));
}

TEST_CASE("no arguments give the help, as a wrong call") {
    const outcome run = run_tool({});
    CHECK(run.status == 2);
    CHECK(contains(run.err, "Usage: linnet"));
}

}  // namespace linnet::test

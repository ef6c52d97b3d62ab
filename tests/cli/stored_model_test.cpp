// SPDX-License-Identifier: MIT
/// \file
/// Models that earlier releases wrote still open, and give the calls that they gave then.
#include "support/tool.hpp"

namespace linnet::test {

TEST_CASE("a model of format version 1 gives its stored calls", "[model]") {
    const auto [file, method] = GENERATE(table<std::string, std::string>({{"words8", "calibrated"},
                                                                          {"words8", "wang"},
                                                                          {"words8", "bernoulli"},
                                                                          {"words32", "calibrated"},
                                                                          {"words32", "classifyreads"}}));
    const std::string folder = LINNET_SOURCE_DIR "/tests/stored_models/1/";
    CAPTURE(file, method);
    CHECK(tool_output({"classify", "--model", folder + file + ".linnet", "--method", method,
                       folder + "reads.fasta"}) == read_file(folder + method + ".tsv"));
}

}  // namespace linnet::test

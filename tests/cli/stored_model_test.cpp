// SPDX-License-Identifier: MIT
/// \file
/// Models that earlier releases wrote still open whole, and can be refreshed and made compact.
#include "support/tool.hpp"

namespace linnet::test {
namespace {

const std::string stored_folder = LINNET_SOURCE_DIR "/tests/stored_models/1/";

std::string stored_calls(const std::string& model, const std::string& method) {
    return tool_output({"classify", "--model", model, "--method", method, stored_folder + "reads.fasta"});
}

TEST_CASE("a model of format version 1 gives its stored calls, also when refreshed or compact", "[model]") {
    const auto [file, method, calls] =
        GENERATE(table<std::string, std::string, std::string>({{"words8", "wang", "wang"},
                                                               {"words8", "bernoulli", "bernoulli"},
                                                               {"words32", "classifyreads", "classifyreads"},
                                                               {"weights", "wang", "weights-wang"},
                                                               {"primers", "wang", "primers-wang"},
                                                               {"imported", "wang", "imported-wang"}}));
    CAPTURE(file, method);
    const scratch_folder folder;
    const std::string stored = stored_folder + file + ".linnet";
    tool_output({"train", stored, "-o", folder / "fresh"});
    tool_output({"train", stored, "--compact", "-o", folder / "compact"});
    for (const std::string& model :
         {stored, std::string(folder / "fresh"), std::string(folder / "compact")}) {
        CHECK(stored_calls(model, method) == read_file(stored_folder + calls + ".tsv"));
        const std::string described = '\n' + tool_output({"info", model});
        for (const std::string& line : split(read_file(stored_folder + file + ".info"), '\n'))
            CHECK_THAT(described, Catch::Contains('\n' + line));
    }
    CHECK_THAT(tool_output({"info", folder / "compact"}), Catch::Contains("compact\tyes"));
    CHECK_THAT(tool_output({"info", folder / "fresh"}), Catch::Contains("compact\tno"));
}

TEST_CASE("the default is fitted again for an older model, and says how to save that", "[model]") {
    const std::string file = GENERATE("words8", "words32", "weights", "primers");
    CAPTURE(file);
    const scratch_folder folder;
    const std::string stored = stored_folder + file + ".linnet";
    const outcome refitted = run_tool({"classify", "--model", stored, stored_folder + "reads.fasta"});
    CHECK_THAT(refitted.err, Catch::Contains("linnet train MODEL -o NEW"));
    CHECK_THAT(refitted.out,
               Catch::Contains("read1\tBacteria;Firmicutes;Bacilli;Bacillales;Listeriaceae;Listeria"));

    for (const bool compact : {false, true}) {
        std::vector<std::string> train{"train", stored, "-o", folder / "new"};
        if (compact) train.emplace_back("--compact");
        tool_output(train);
        const outcome saved =
            run_tool({"classify", "--model", folder / "new", stored_folder + "reads.fasta"});
        CHECK(saved.out == refitted.out);
        CHECK_THAT(saved.err, !Catch::Contains("linnet train"));
        CHECK_THAT(tool_output({"info", folder / "new"}), !Catch::Contains("bytes in wang") &&
                                                              !Catch::Contains("bytes in index.") &&
                                                              !Catch::Contains("bytes in calibration\t"));
    }
}

TEST_CASE("refreshing may change a model's words and methods, and nothing else", "[model]") {
    const scratch_folder folder;
    tool_output(
        {"train", stored_folder + "words32.linnet", "--method", "wang,bernoulli", "-o", folder / "new"});
    CHECK(stored_calls(folder / "new", "wang") == read_file(stored_folder + "wang.tsv"));
    CHECK_THAT(tool_output({"info", folder / "new"}), Catch::Contains("bytes in wang") &&
                                                          Catch::Contains("bytes in bernoulli") &&
                                                          Catch::Contains("calibrated\tno"));
    CHECK(run_tool({"train", folder / "new", "--rank", "genus", "-o", folder / "other"}).status == 2);
    CHECK(run_tool({"train", folder / "new", "--method", "wang,classifyreads", "-o", folder / "other"})
              .status == 2);
}

}  // namespace
}  // namespace linnet::test

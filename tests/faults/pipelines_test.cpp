// SPDX-License-Identifier: MIT
/// \file
/// What a workflow needs of the tool when nobody is watching.
#include "faults/runs.hpp"

namespace linnet::test {

TEST_CASE("two jobs share a read-only reference, and write nothing beside it") {
    namespace fs = std::filesystem;
    const scratch_folder shared, outputs;
    const std::string reference = shared.write("ref.fasta", toy::fasta());
    fs::permissions(shared.path(), fs::perms::owner_write, fs::perm_options::remove);
    const auto last_change = fs::last_write_time(shared.path());  // The superuser could write all the same.
    const auto job = [&](const char* name) {
        return "TMPDIR=/nonexistent " + tool_line({"classify", "--reference", reference,
                                                   toy::on_disk().queries, "-o", outputs / name});
    };
    CHECK(run_shell(job("one") + " & " + job("two") + " && wait $!").status == 0);
    CHECK((fs::last_write_time(shared.path()) == last_change));
    fs::permissions(shared.path(), fs::perms::owner_write, fs::perm_options::add);
    const std::string expected = tool_output(toy::classify({toy::on_disk().queries}));
    CHECK((read_file(outputs / "one") == expected));
    CHECK((read_file(outputs / "two") == expected));
}

TEST_CASE("an empty sample, plain or gzip, gives every output and a column of zeros") {
    const scratch_folder folder;
    const std::string empty = folder.write("empty.fastq", GENERATE(std::string(), run_shell("gzip").out));
    const outcome alone =
        run_tool(toy::classify({empty, "-o", folder / "calls", "--summary", folder / "counts"}));
    CHECK(alone.status == 0);
    CHECK(lines_of(read_file(folder / "calls")).size() == 1);
    CHECK_FALSE(read_file(folder / "counts").empty());
    CHECK_FALSE(contains(alone.err + read_file(folder / "counts"), "nan"));

    const auto counts =
        table_of(tool_output(toy::classify({toy::on_disk().queries, empty, "--format", "mothur-summary"})));
    REQUIRE(counts.size() > 10);
    for (const auto& row : counts) CHECK(row.back() == (&row == &counts.front() ? "empty" : "0"));
}

TEST_CASE("a full disk fails the run, also on standard output") {
    if (!available(std::filesystem::exists("/dev/full"), "/dev/full")) return;
    const auto& files = toy::on_disk();
    toy::check_refusal(run_shell(tool_line(toy::classify({files.queries})) + " >/dev/full"), 1,
                       "No space left");
    toy::check_refusal(run_tool({"train", files.reference, "-o", "/dev/full"}), 1, "No space left");

    const scratch_folder folder;
    toy::check_refusal(
        run_tool(toy::classify({files.queries, "-o", folder / "calls", "--summary", "/dev/full"})), 1,
        "No space left");
    CHECK(std::filesystem::is_empty(folder.path()));

    // The calls have room. The counts of many empty samples have none, but wait in the compressor to the end.
    std::vector<std::string> samples;
    for (std::mt19937 random(1); samples.size() < 200;)
        samples.push_back(folder.write(std::to_string(random()), ""));
    samples.insert(samples.end(), {"-o", folder / "calls", "--summary", folder / "counts.gz"});
    toy::check_refusal(
        run_shell("ulimit -f 1; LLVM_PROFILE_FILE=/dev/null " + tool_line(toy::classify(samples))), 1,
        "counts.gz: cannot write");
    CHECK_FALSE(std::filesystem::exists(folder / "calls"));
}

TEST_CASE("a model that is cut, changed or from a newer format is refused with the reason") {
    const scratch_folder folder;
    const std::string sound = read_file(toy::on_disk().model);
    const auto refused = [&](const std::string& bytes, std::string_view cause) {
        const outcome run =
            run_tool({"classify", "--model", folder.write("model", bytes), toy::on_disk().queries});
        toy::check_refusal(run, 1, cause);
        CHECK(run.out.empty());
    };
    refused(sound.substr(0, sound.size() - 1), "cut short");
    refused(sound + '\n', "damaged");
    refused(std::string(sound).replace(8, 1, "\x7f"), "newer format");
    std::mt19937 random(1);
    for (int trial = 0; trial < 20; ++trial) {
        std::string changed = sound;
        changed[64 + random() % (sound.size() - 64)] ^= 1;
        refused(changed, "damaged");
    }
}

}  // namespace linnet::test

// SPDX-License-Identifier: MIT
/// \file
/// Order, bounded memory and failures in the pipeline that reads stream through.
#include "support/files.hpp"
#include "support/refusal.hpp"

#include <linnet/io/read_stream.hpp>

#include <atomic>
#include <chrono>
#include <thread>

namespace linnet::test {
namespace {

std::string numbered_reads(int count, const std::string& bases) {
    std::string text;
    for (int i = 0; i < count; ++i) text += ">r" + std::to_string(i) + ";size=2\n" + bases + '\n';
    return text;
}

}  // namespace

TEST_CASE("jobs of uneven length are delivered in order, and few are held", "[threads]") {
    const unsigned threads = GENERATE(1U, 2U, 7U);
    int fetched = 0, most_held = 0;
    std::atomic<int> delivered = 0;
    std::atomic<unsigned> workers = 0;
    bool in_order = true;
    io::ordered_pipeline<int>(threads).run(
        [&](int& job) {
            most_held = std::max(most_held, fetched - delivered);
            return (job = fetched++) < 500;
        },
        [&] {
            ++workers;
            return [](int& job) {
                if (job % 100 == 3) std::this_thread::sleep_for(std::chrono::milliseconds(5));
                job *= 2;
            };
        },
        [&](int job) { in_order = job == 2 * delivered++ && in_order; });
    CHECK(in_order);
    CHECK(delivered == 500);
    CHECK(workers <= threads);
    CHECK(most_held <= static_cast<int>(4 * threads));
}

TEST_CASE("an input read in the background gives all its bytes, and then its end or its failure",
          "[threads]") {
    const bool fails = GENERATE(false, true);
    const std::string text = numbered_reads(50'000, "ACGT");
    const auto open = [&] {
        io::input_file file("file", [&, done = std::size_t{0}](char* bytes, std::size_t size) mutable {
            if (fails && done == text.size()) throw error("broken");
            const std::size_t count = text.copy(bytes, std::min(size, 1 + done % 9973), done);
            done += count;
            return count;
        });
        file.in_background = true;
        return io::gunzipped(std::move(file));
    };
    std::string got, block(5000, ' ');
    io::input_file file = open();
    const std::string fault = refusal([&] {
        for (std::size_t count = 1; count != 0; got.append(block, 0, count))
            count = file.read(block.data(), block.size());
    });
    CHECK(got == text);
    CHECK(fault == (fails ? "broken" : ""));
    CHECK(file.bytes_read() == text.size());
    CHECK(open().read(block.data(), 1) == 1);  // It can be dropped half-way.
}

TEST_CASE("the first failure in order is thrown, after all before it is delivered", "[threads]") {
    const unsigned threads = GENERATE(1U, 4U);
    const int failing_stage = GENERATE(0, 1, 2);
    const auto pass = [&](int stage, int job) {
        if (stage == failing_stage && job >= 40) throw error("job " + std::to_string(job));
    };
    int fetched = 0, delivered = 0;
    const auto fetch = [&](int& job) {
        pass(0, job = fetched++);
        return true;
    };
    const auto make_worker = [&] { return [&](int job) { pass(1, job); }; };
    const auto deliver = [&](int job) {
        pass(2, job);
        ++delivered;
    };
    CHECK_THROWS_WITH(io::ordered_pipeline<int>(threads).run(fetch, make_worker, deliver), "job 40");
    CHECK(delivered == 40);
}

TEST_CASE("single, empty and paired sources stream in order", "[threads]") {
    const scratch_folder folder;
    const std::vector<io::read_files> sources{
        {folder.write("a", numbered_reads(1000, "ACGT"))},
        {folder.write("empty", "")},
        {folder.write("r1", numbered_reads(512, "AAC")), folder.write("r2", numbered_reads(512, "GGT"))}};
    std::string expected;
    for (int i = 0; i < 1000; ++i) expected += 'r' + std::to_string(i) + ";size=2 ACGT 2\n";
    expected += "end 0\nend 1\n";
    for (int i = 0; i < 512; ++i) expected += 'r' + std::to_string(i) + ";size=2 AACNACC 2\n";

    std::string seen;
    std::uint64_t bytes = 0;
    io::stream_reads<std::string>(
        sources, GENERATE(1U, 3U),
        [] {
            return [buffer = std::string()](io::read_batch& batch, std::string& rows) mutable {
                rows.clear();
                for (const io::streamed_read& read : batch.reads()) {
                    rows.append(read.first.id()).append(" ").append(batch.bases(read, buffer));
                    rows += ' ' + std::to_string(read.abundance) + '\n';
                }
            };
        },
        [&](const io::read_batch& batch, const std::string& rows) {
            seen += rows + (batch.is_last ? "end " + std::to_string(batch.source) + '\n' : "");
            bytes = batch.bytes_read;
        });
    CHECK(seen == expected + "end 2\n");
    CHECK(bytes == numbered_reads(1000, "ACGT").size() + 2 * numbered_reads(512, "AAC").size());
}

}  // namespace linnet::test

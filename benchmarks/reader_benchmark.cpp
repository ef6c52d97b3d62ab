// SPDX-License-Identifier: MIT
/// \file
/// The two steps that one input takes on one thread each: unpacking gzip, and parsing reads into batches.
///
/// LINNET_READS names another gzip file than the demo's.
#include "common/unpack.hpp"
#include "workload.hpp"

#include <linnet/io/read_stream.hpp>

#include <benchmark/benchmark.h>

namespace {

template <class Use>
void unpack_all(linnet::io::input_file packed, const Use& use) {
    linnet::io::input_file file = linnet::io::gunzipped(std::move(packed));
    std::string block(1 << 17, '\0');
    for (std::size_t count = 0; (count = file.read(block.data(), block.size())) > 0;)
        use(std::string_view(block.data(), count));
}

/// Parses the reads from memory, and returns their number.
std::int64_t parse_all() {
    static const std::string text = [] {
        std::string whole;
        unpack_all(linnet::workload::reads_path(), [&](std::string_view block) { whole += block; });
        return whole;
    }();
    const auto open = [](const std::string& name) {
        return linnet::io::input_file(name, [done = std::size_t{0}](char* bytes, std::size_t size) mutable {
            const std::size_t copied = text.copy(bytes, size, done);
            done += copied;
            return copied;
        });
    };
    const linnet::io::read_files source{.reads = "reads", .open = open};
    linnet::io::batch_reader reader({&source, 1});
    std::int64_t reads = 0;
    for (linnet::io::read_batch batch; reader.next(batch);) reads += std::ssize(batch.reads());
    return reads;
}

void reader_unpack(benchmark::State& state, bool as_the_tool) {
    const std::int64_t reads = parse_all();
    linnet::io::input_file::open_with = as_the_tool ? linnet::cli::unpacked : nullptr;
    while (state.KeepRunning())
        unpack_all(linnet::workload::reads_path(),
                   [](std::string_view block) { benchmark::DoNotOptimize(block); });
    linnet::io::input_file::open_with = nullptr;
    state.SetItemsProcessed(reads * state.iterations());
}

void reader_parse(benchmark::State& state) {
    const std::int64_t reads = parse_all();
    while (state.KeepRunning()) parse_all();
    state.SetItemsProcessed(reads * state.iterations());
}

}  // namespace

BENCHMARK_CAPTURE(reader_unpack, library, false);
BENCHMARK_CAPTURE(reader_unpack, tool, true);
BENCHMARK(reader_parse);

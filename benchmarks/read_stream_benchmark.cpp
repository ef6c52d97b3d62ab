// SPDX-License-Identifier: MIT
/// \file
/// What a read costs around its classification: the whole pipeline, with its rows.
#include <linnet/io/calls/table.hpp>
#include <linnet/io/output_file.hpp>
#include <linnet/io/read_stream.hpp>

#include <benchmark/benchmark.h>

namespace {

using namespace linnet;

const std::string streamed_demo_reads = LINNET_SOURCE_DIR "/examples/data/reads/gut1_R1.fastq.gz";
constexpr std::int64_t streamed_read_count = 100'000;

/// The demo reads a hundred times over, unpacked already.
io::input_file open_unpacked_reads(const std::string& name) {
    static const std::string text = [] {
        std::string once;
        io::line_reader lines(streamed_demo_reads);
        for (std::string_view line; lines.next(line);) once.append(line).push_back('\n');
        return once;
    }();
    return {name, [done = std::size_t{0}](char* bytes, std::size_t size) mutable {
                const std::size_t copied =
                    done == 100 * text.size() ? 0 : text.copy(bytes, size, done % text.size());
                done += copied;
                return copied;
            }};
}

void parse_reads_and_write_rows(benchmark::State& state) {
    const taxonomy tree({"domain", "phylum", "class", "order", "family", "genus"},
                        {{"Root"},
                         {"Bacteria", 0},
                         {"Bacteroidota", 1},
                         {"Bacteroidia", 2},
                         {"Bacteroidales", 3},
                         {"Muribaculaceae", 4},
                         {"Duncaniella", 5}},
                        {0, 0, 1, 2, 3, 4, 5});
    const call result{
        5, 6, call_status::classified, strand::forward, 0.9F, {1, 1, 0.9991F, 0.99F, 0.9F, 0.41F}};
    const io::table_writer writer(tree);
    const io::read_files source{.reads = "reads", .open = open_unpacked_reads};
    io::output_file output("/dev/null");
    const auto make_rows = [&](const io::read_batch& batch, std::string& rows) {
        rows.clear();
        for (const auto& read : batch.reads())
            writer.append(rows, {read.first.header, read.first.bases, result});
    };
    for ([[maybe_unused]] auto round : state) {
        io::stream_reads<std::string>(
            {&source, 1}, static_cast<unsigned>(state.range(0)), [&] { return make_rows; },
            [&](const io::read_batch&, const std::string& rows) { output.write(rows); });
    }
    state.SetItemsProcessed(state.iterations() * streamed_read_count);
}
BENCHMARK(parse_reads_and_write_rows)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace

// SPDX-License-Identifier: MIT
/// \file
/// The sequence reader on FASTQ, beside zlib only unpacking the same file.
///
/// LINNET_READS names another gzip file than the demo's.
#include <linnet/io/sequence_reader.hpp>

#include <benchmark/benchmark.h>

#include <cstdlib>

namespace {

std::string packed_reads_path() {
    const char* path = std::getenv("LINNET_READS");
    return path != nullptr ? path : LINNET_SOURCE_DIR "/examples/data/reads/gut1_R1.fastq.gz";
}

std::int64_t count_reads(linnet::io::input_file file) {
    linnet::io::sequence_reader reader(std::move(file));
    for (linnet::io::sequence_record record; reader.next(record);) benchmark::DoNotOptimize(record);
    return static_cast<std::int64_t>(reader.records_read());
}

template <class Use>
void gzread_all(const Use& use) {
    gzFile file = gzopen(packed_reads_path().c_str(), "rb");
    gzbuffer(file, 1 << 16);
    std::string block(1 << 17, '\0');
    for (int count = 0; (count = gzread(file, block.data(), 1 << 17)) > 0;)
        use(std::string_view(block.data(), static_cast<std::size_t>(count)));
    gzclose(file);
}

void reader_zlib_alone(benchmark::State& state) {
    const std::int64_t reads = count_reads(packed_reads_path());
    while (state.KeepRunning()) gzread_all([](std::string_view block) { benchmark::DoNotOptimize(block); });
    state.SetItemsProcessed(reads * state.iterations());
}

void reader_gzip(benchmark::State& state) {
    std::int64_t reads = 0;
    while (state.KeepRunning()) reads += count_reads(packed_reads_path());
    state.SetItemsProcessed(reads);
}

void reader_plain(benchmark::State& state) {
    std::string text;
    gzread_all([&](std::string_view block) { text += block; });
    std::int64_t reads = 0;
    while (state.KeepRunning()) {
        std::size_t done = 0;
        reads += count_reads({"text", [&](char* bytes, std::size_t size) {
                                  const std::size_t copied = text.copy(bytes, size, done);
                                  done += copied;
                                  return copied;
                              }});
    }
    state.SetItemsProcessed(reads);
}

}  // namespace

BENCHMARK(reader_zlib_alone);
BENCHMARK(reader_gzip);
BENCHMARK(reader_plain);

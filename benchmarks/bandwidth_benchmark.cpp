// SPDX-License-Identifier: MIT
/// \file
/// How fast one core reads from cache and from memory: the ceiling for any kernel that scans a table.
#include <linnet/detail/simd.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

namespace {

using linnet::detail::line_bytes;

/// The C library's search reads with the widest vectors that the processor has, and here finds nothing.
void read_in_order(benchmark::State& state) {
    const linnet::detail::line_vector<char> bytes(static_cast<std::size_t>(state.range(0)) << 10, 1);
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(std::memchr(bytes.data(), 0, bytes.size()));
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes.size()));
}

/// Touches each cache line once, in a random order that is known ahead, so that the misses overlap.
void read_scattered_lines(benchmark::State& state) {
    const linnet::detail::line_vector<std::uint8_t> bytes(static_cast<std::size_t>(state.range(0)) << 10, 1);
    std::vector<std::uint32_t> lines(bytes.size() / line_bytes);
    std::iota(lines.begin(), lines.end(), 0);
    std::shuffle(lines.begin(), lines.end(), std::mt19937(1));
    for ([[maybe_unused]] auto round : state) {
        std::uint64_t sum = 0;
        for (const std::uint32_t line : lines) sum += bytes[line * line_bytes];
        benchmark::DoNotOptimize(sum);
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(bytes.size()));
}

void from_first_cache_to_memory(benchmark::internal::Benchmark* runs) {
    runs->ArgName("KiB")->Arg(16)->Arg(256)->Arg(8 << 10)->Arg(64 << 10)->Arg(512 << 10)->Unit(
        benchmark::kMicrosecond);
}
BENCHMARK(read_in_order)->Apply(from_first_cache_to_memory);
BENCHMARK(read_scattered_lines)->Apply(from_first_cache_to_memory);

}  // namespace

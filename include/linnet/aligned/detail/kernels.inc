// SPDX-License-Identifier: MIT
/// \file
/// The inner loops for aligned sequences, compiled once per instruction set. See kernels.hpp.

template <std::size_t Vectors>
LINNET_KERNEL void add_row_strip(const std::int64_t* table, std::size_t stride,
                                 std::span<const std::uint32_t> keys, const std::uint32_t* row_of,
                                 std::int64_t* sums) {
    constexpr std::size_t lanes = vector_bytes / sizeof(std::int64_t);
    u64v strip[Vectors];
#pragma GCC unroll 8
    for (std::size_t at = 0; at < Vectors; ++at) strip[at] = load<u64v>(sums + at * lanes);
    for (const std::uint32_t key : keys) {
        const std::int64_t* const row = table + row_of[key] * stride;
#pragma GCC unroll 8
        for (std::size_t at = 0; at < Vectors; ++at) strip[at] += load<u64v>(row + at * lanes);
    }
#pragma GCC unroll 8
    for (std::size_t at = 0; at < Vectors; ++at) store(sums + at * lanes, strip[at]);
}

/// Adds row `row_of[key]` of the table to `sums`, for each key. Works on whole vectors, so the rows and
/// `sums` must be padded from `width` to whole cache lines.
LINNET_KERNEL void add_table_rows(const std::int64_t* table, std::size_t stride,
                                  std::span<const std::uint32_t> keys, const std::uint32_t* row_of,
                                  std::int64_t* sums, std::size_t width) {
    constexpr std::size_t lanes = vector_bytes / sizeof(std::int64_t);
    if (keys.empty()) return;
    std::size_t at = 0;
    for (; at + 7 * lanes < width; at += 8 * lanes)
        add_row_strip<8>(table + at, stride, keys, row_of, sums + at);
    for (; at + 1 * lanes < width; at += 2 * lanes)
        add_row_strip<2>(table + at, stride, keys, row_of, sums + at);
    if (at < width) add_row_strip<1>(table + at, stride, keys, row_of, sums + at);
}

/// For two rows of three planes each (low bit, high bit, known): the columns known in both that differ.
LINNET_KERNEL std::size_t count_differing(const std::uint64_t* a, const std::uint64_t* b, std::size_t words) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < words; ++at) {
        const std::uint64_t unlike = (a[at] ^ b[at]) | (a[words + at] ^ b[words + at]);
        count +=
            static_cast<std::size_t>(__builtin_popcountll(unlike & a[2 * words + at] & b[2 * words + at]));
    }
    return count;
}

LINNET_KERNEL std::size_t count_common_bits(const std::uint64_t* a, const std::uint64_t* b,
                                            std::size_t words) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < words; ++at)
        count += static_cast<std::size_t>(__builtin_popcountll(a[at] & b[at]));
    return count;
}

/// Each byte's number of set bits.
LINNET_KERNEL u64v bits_per_byte(u64v bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
}

/// `count_differing`, for planes that are whole cache lines.
LINNET_KERNEL std::uint32_t count_differing_lines(const std::uint64_t* a, const std::uint64_t* b,
                                                  std::size_t words) {
    constexpr std::size_t lanes = vector_bytes / sizeof(std::uint64_t);
    u64v sums{};
    for (std::size_t at = 0; at < words;) {
        u64v bytes{};  // 31 counts of up to 8 fit in each.
        for (const std::size_t end = std::min(words, at + 31 * lanes); at < end; at += lanes) {
            const u64v unlike = (load<u64v>(a + at) ^ load<u64v>(b + at)) |
                                (load<u64v>(a + words + at) ^ load<u64v>(b + words + at));
            bytes += bits_per_byte(unlike & load<u64v>(a + 2 * words + at) & load<u64v>(b + 2 * words + at));
        }
        u64v pairs = (bytes & 0x00FF00FF00FF00FF) + (bytes >> 8 & 0x00FF00FF00FF00FF);
        pairs += pairs >> 32;
        sums += (pairs + (pairs >> 16)) & 0xFFFF;
    }
    std::uint64_t count = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) count += sums[lane];
    return static_cast<std::uint32_t>(count);
}

/// `count_differing_lines` from row `from` of `planes` to each of the rows `others`.
LINNET_KERNEL void count_differing_from(const std::uint64_t* planes, std::size_t words, std::size_t from,
                                        std::span<const std::uint32_t> others, std::uint32_t* out) {
    for (const std::size_t other : others)
        *out++ = count_differing_lines(planes + 3 * words * from, planes + 3 * words * other, words);
}

// SPDX-License-Identifier: MIT
/// \file
/// The vector loops of word_matrix.hpp. Rows are counted bit-sliced: plane p holds bit p of every count.

/// Adds eight rows, each bit worth 2^`Low`, to the planes, which lie side by side for each vector of the row.
/// No sum reaches plane `Planes`. Meanwhile asks for the eight rows `next`.
template <std::size_t Low, std::size_t Planes>
LINNET_KERNEL void add_rows(const std::uint8_t* const* rows, const std::uint8_t* const* next,
                            std::size_t bytes, std::uint8_t* planes) {
    const std::uint8_t* const row[] = {rows[0], rows[1], rows[2], rows[3],
                                       rows[4], rows[5], rows[6], rows[7]};
    planes += Low * vector_bytes;
    for (std::size_t at = 0; at < bytes; at += vector_bytes, planes += 8 * vector_bytes) {
        if (at % line_bytes == 0) {
#pragma GCC unroll 8
            for (std::size_t r = 0; r < 8; ++r) __builtin_prefetch(next[r] + at, 0, 2);
        }
        u64v sum[Planes - Low];
#pragma GCC unroll 8
        for (std::size_t p = 0; p < Planes - Low; ++p) sum[p] = load<u64v>(planes + p * vector_bytes);
        const u64v twos_a = carry_save_add(sum[0], load<u64v>(row[0] + at), load<u64v>(row[1] + at));
        const u64v twos_b = carry_save_add(sum[0], load<u64v>(row[2] + at), load<u64v>(row[3] + at));
        const u64v twos_c = carry_save_add(sum[0], load<u64v>(row[4] + at), load<u64v>(row[5] + at));
        const u64v twos_d = carry_save_add(sum[0], load<u64v>(row[6] + at), load<u64v>(row[7] + at));
        const u64v fours_a = carry_save_add(sum[1], twos_a, twos_b);
        const u64v fours_b = carry_save_add(sum[1], twos_c, twos_d);
        u64v carry = carry_save_add(sum[2], fours_a, fours_b);
#pragma GCC unroll 8
        for (std::size_t p = 3; p < Planes - Low; ++p) {
            const u64v onward = sum[p] & carry;
            sum[p] ^= carry;
            carry = onward;
        }
#pragma GCC unroll 8
        for (std::size_t p = 0; p < Planes - Low; ++p) store(planes + p * vector_bytes, sum[p]);
    }
}

/// One of the three steps that transpose 8 by 8 bits, in every byte of eight vectors at once.
template <unsigned Step>
LINNET_KERNEL void swap_bits(u64v* planes, std::uint64_t mask) {
#pragma GCC unroll 8
    for (std::size_t p = 0; p < 8; ++p) {
        if ((p & Step) != 0) continue;
        const u64v moved = ((planes[p] >> Step) ^ planes[p + Step]) & mask;
        planes[p + Step] ^= moved;
        planes[p] ^= moved << Step;
    }
}

/// Turns the planes into counts, which it adds to `sums`, or puts there if they are the `First`. Clears them.
template <bool First>
LINNET_KERNEL void flush_planes(std::uint8_t* planes, std::size_t bytes, std::uint16_t* sums) {
    for (std::size_t at = 0; at < bytes; at += vector_bytes, planes += 8 * vector_bytes) {
        u64v counts[8];
#pragma GCC unroll 8
        for (std::size_t p = 0; p < 8; ++p) {
            counts[p] = load<u64v>(planes + p * vector_bytes);
            store(planes + p * vector_bytes, u64v{});
        }
        swap_bits<1>(counts, 0x5555555555555555);
        swap_bits<2>(counts, 0x3333333333333333);
        swap_bits<4>(counts, 0x0F0F0F0F0F0F0F0F);
        std::uint16_t* out = sums + at / line_bytes * tile_items + at % line_bytes / 2;
#pragma GCC unroll 8
        for (std::size_t bit = 0; bit < 8; ++bit) {
            std::uint16_t* even = out + bit * line_bytes;
            std::uint16_t* odd = even + line_bytes / 2;
            store(even, (First ? u16v{} : load<u16v>(even)) + ((u16v)counts[bit] & 0xFF));
            store(odd, (First ? u16v{} : load<u16v>(odd)) + ((u16v)counts[bit] >> 8));
        }
    }
}

LINNET_KERNEL void sum_matrix(matrix_sum& work, std::size_t tiles, std::uint16_t* sums) {
    constexpr std::size_t step = matrix_sum::row_step;
    const std::size_t bytes = tiles * line_bytes;
    std::uint8_t* planes = work.planes.data();
    for (const auto& [items, weight] : work.lists) __builtin_prefetch(items.data(), 0, 2);
    std::size_t most = 0;  // That the planes can hold so far.
    bool first = true;
    for (std::size_t bit = 0; bit < work.rows.size(); ++bit) {
        const auto& rows = work.rows[bit];
        const bool more = bit + 1 < work.rows.size() && !work.rows[bit + 1].empty();
        for (std::size_t r = 0; r < rows.size(); r += step) {
            if ((most += step << bit) > 255) {
                (std::exchange(first, false) ? flush_planes<true> : flush_planes<false>)(planes, bytes, sums);
                most = step << bit;
            }
            const auto add = bit == 2    ? add_rows<2, 8>
                             : bit == 1  ? add_rows<1, 8>
                             : most < 16 ? add_rows<0, 4>
                             : most < 64 ? add_rows<0, 6>
                                         : add_rows<0, 8>;
            add(&rows[r],
                r + step < rows.size() ? &rows[r + step]
                : more                 ? work.rows[bit + 1].data()
                                       : &rows[r],
                bytes, planes);
        }
    }
    (first ? flush_planes<true> : flush_planes<false>)(planes, bytes, sums);
    for (const auto& [items, added] : work.lists) {
        const std::uint16_t weight = added;
        for (const std::uint16_t item : items) sums[item] = static_cast<std::uint16_t>(sums[item] + weight);
    }
}

/// Adds to each word's count the items from `first` to `last`, both included, that hold it.
LINNET_KERNEL void count_range(const matrix_data& matrix, std::span<const weighted_word> words,
                               std::size_t first, std::size_t last, std::uint32_t* counts) {
    constexpr std::size_t lanes = vector_bytes / 2;
    const std::uint64_t last_bits = ~std::uint64_t{0} >> (63 - last % 64);
    for (const weighted_word word : words) {
        const matrix_place place = matrix.places[word.slot];
        int count = 0;
        if (place.size == matrix_place::is_row) {
            const std::uint8_t* row = matrix.row(place);
            std::uint64_t bits = load<std::uint64_t>(row + first / 64 * 8) & ~std::uint64_t{0} << first % 64;
            for (std::size_t at = first / 64 + 1; at <= last / 64; ++at)
                count += std::popcount(std::exchange(bits, load<std::uint64_t>(row + at * 8)));
            count += std::popcount(bits & last_bits);
        } else {
            for (std::size_t at = 0; at < place.size; at += lanes) {
                const auto listed = load<u16v>(matrix.lists + place.start + at);
                const u16v items = (listed & 0xFE00) | (listed >> 6 & 7) | (listed >> 2 & 8) |
                                   (listed & 31) << 4;  // item_at
                const std::uint64_t inside = lanes_at_most(items - static_cast<std::uint16_t>(first),
                                                           u16v{} + static_cast<std::uint16_t>(last - first));
                count += std::popcount(inside << (64 - std::min(lanes, place.size - at)));
            }
        }
        *counts++ += static_cast<std::uint32_t>(count);
    }
}

/// The `count`-th highest of `values`, whose number is a multiple of 32; 0 if there are fewer.
LINNET_KERNEL std::uint16_t nth_highest(std::span<const std::uint16_t> values, std::size_t count,
                                        std::uint16_t highest) {
    unsigned found = 0;
    for (unsigned bit = std::bit_floor(unsigned{highest}); bit != 0; bit /= 2) {
        std::size_t reaching = 0;
        for (std::size_t i = 0; i < values.size(); i += vector_bytes / 2) {
            reaching += static_cast<std::size_t>(std::popcount(
                lanes_at_most(u16v{} + static_cast<std::uint16_t>(found | bit), load<u16v>(&values[i]))));
        }
        found |= reaching >= count ? bit : 0;
    }
    return static_cast<std::uint16_t>(found);
}

/// Replaces `places` with those of the `count` highest `sums` and any that tie with them, rising. Sums of
/// 0 are left out. `sums` is whole tiles; `values` is scratch memory.
LINNET_KERNEL void highest_sums(std::span<const std::uint16_t> sums, std::size_t count,
                                std::vector<std::uint32_t>& places, std::vector<std::uint16_t>& values) {
    // The highest sum at each place of a tile gives a floor that lets few others through.
    constexpr std::size_t lanes = vector_bytes / 2;
    alignas(line_bytes) std::uint16_t maxima[tile_items];
    u16v overall{};
    for (std::size_t at = 0; at < tile_items; at += 4 * lanes) {
        u16v most[4]{};
        for (std::size_t i = at; i < sums.size(); i += tile_items) {
#pragma GCC unroll 4
            for (std::size_t v = 0; v < 4; ++v) most[v] = greater(most[v], load<u16v>(&sums[i + v * lanes]));
        }
        std::memcpy(maxima + at, most, sizeof most);
        overall = greater(greater(overall, greater(most[0], most[1])), greater(most[2], most[3]));
    }
    std::uint16_t highest = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane)
        highest = std::max<std::uint16_t>(highest, overall[lane]);
    const u16v floor = u16v{} + std::max<std::uint16_t>(nth_highest(maxima, count, highest), 1);

    places.clear();
    for (std::size_t i = 0; i < sums.size(); i += 64) {
        std::uint64_t reaching = 0;
#pragma GCC unroll 8
        for (std::size_t at = 0; at < 64; at += lanes)
            reaching |= lanes_at_most(floor, load<u16v>(&sums[i + at])) << at;
        for (; reaching != 0; reaching &= reaching - 1)
            places.push_back(
                static_cast<std::uint32_t>(i + static_cast<std::size_t>(std::countr_zero(reaching))));
    }
    values.assign(round_up(places.size(), 32), 0);
    for (std::size_t i = 0; i < places.size(); ++i) values[i] = sums[places[i]];
    const std::uint16_t least = nth_highest(values, count, highest);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        places[kept] = places[i];
        kept += values[i] >= least;
    }
    places.resize(kept);
}

// SPDX-License-Identifier: MIT
/// \file
/// The scores of items that come in tiles of 512, and the highest among them. All are below 32,768.
#pragma once

#include <linnet/detail/simd.hpp>

#include <array>
#include <bit>
#include <span>

namespace linnet::detail {

/// A bit for each item of a tile makes one cache line.
inline constexpr std::size_t tile_items = 8 * line_bytes;
/// A tile's sums lie in 16 lines of this many lanes. A lane holds 16 neighbouring items.
inline constexpr std::size_t tile_lanes = line_bytes / 2;
inline constexpr std::size_t lane_items = tile_items / tile_lanes;

/// Where an item's sum is kept: within a tile, in the order in which counts of bits come out.
template <class T>
constexpr T sum_place(T item) {
    return (item & ~T{511}) | (item & 7) << 6 | (item & 8) << 2 | (item >> 4 & 31);
}

/// The highest of some sums, and the one at a certain place among them.
struct top_sums {
    std::uint16_t best = 0;
    std::uint16_t last = 0;
};

}  // namespace linnet::detail

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINNET_KERNEL_FILE <linnet/table/tile_sums_kernels.inc>
#include <linnet/detail/simd_each.inc>

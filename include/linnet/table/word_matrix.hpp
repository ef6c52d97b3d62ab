// SPDX-License-Identifier: MIT
/// \file
/// Which of up to 65,536 items hold each word: a row of bits for a common word, a list for a rare one.
#pragma once

#include <linnet/detail/simd.hpp>
#include <linnet/model/section_store.hpp>
#include <linnet/table/word_lists.hpp>

#include <array>
#include <bit>

namespace linnet::detail {

/// Items come in tiles of 512, one cache line of a row.
inline constexpr std::size_t tile_items = 8 * line_bytes;

/// Where an item's sum is kept: within a tile, in the order in which the kernel's lanes come out.
template <class T>
constexpr T sum_place(T item) {
    return (item & ~T{511}) | (item & 7) << 6 | (item & 8) << 2 | (item >> 4 & 31);
}

template <class T>
constexpr T item_at(T place) {
    return (place & ~T{511}) | (place >> 6 & 7) | (place >> 2 & 8) | (place & 31) << 4;
}

/// A word of a read, by its list, and what holding it is worth.
struct weighted_word {
    list_id slot;
    std::uint16_t weight;
};

inline constexpr unsigned max_word_weight = 6;

/// A word's row, or its list of `sum_place`s.
struct matrix_place {
    static constexpr std::uint32_t is_row = ~std::uint32_t{0};
    std::uint32_t start = 0;  ///< The row's number, or the list's first entry.
    std::uint32_t size = 0;
};

struct matrix_data {
    std::size_t tiles;
    const matrix_place* places;
    const std::uint8_t* rows;
    const std::uint16_t* lists;  ///< A cache line past their end may be read.

    const std::uint8_t* row(matrix_place word) const { return rows + word.start * tiles * line_bytes; }
};

/// The rows and lists to add up, and scratch memory for doing so.
struct matrix_sum {
    static constexpr std::size_t row_step = 8;
    /// Those whose weight has each bit.
    std::array<std::vector<const std::uint8_t*>, std::bit_width(max_word_weight)> rows;
    std::vector<std::pair<std::span<const std::uint16_t>, std::uint16_t>> lists;
    line_vector<std::uint8_t> zeros;
    line_vector<std::uint8_t> planes;  ///< All clear between sums.
};

}  // namespace linnet::detail

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINNET_KERNEL_FILE <linnet/table/word_matrix_kernels.inc>
#include <linnet/detail/simd_each.inc>

namespace linnet::detail {

class word_matrix {
public:
    static constexpr std::size_t max_items = 65536;

    /// `words_of(item, visit)` calls `visit(slot)` once for each word that the item holds. `holders` has the
    /// number of items for each slot.
    template <class WordsOf>
    static void write(section_store& store, const std::string& name, std::size_t items,
                      std::span<const std::uint32_t> holders, const WordsOf& words_of) {
        const std::size_t tiles = divide_up(items, tile_items);
        std::uint32_t row_count = 0;
        std::uint32_t listed = 0;
        std::vector<place> places;
        places.reserve(holders.size());
        for (const std::uint32_t size : holders) {
            places.push_back(size > longest_list_per_tile * tiles
                                 ? place{row_count++, is_row}
                                 : place{std::exchange(listed, listed + size), 0});
        }
        line_vector<std::uint8_t> rows(row_count * tiles * line_bytes);
        std::vector<std::uint16_t> lists(listed + line_bytes / 2);
        // Bits are set in one tile of all rows, which the cache holds, and then moved to their rows.
        line_vector<std::uint8_t> column(std::max(row_count, 1U) * line_bytes);
        for (std::size_t tile = 0; tile < tiles; ++tile) {
            for (std::size_t item = tile * tile_items; item < std::min(items, (tile + 1) * tile_items);
                 ++item) {
                std::uint8_t* byte = column.data() + item % tile_items / 8;
                const auto bit = static_cast<std::uint8_t>(1U << item % 8);
                const auto listed_as = static_cast<std::uint16_t>(sum_place(item));
                words_of(item, [&](std::size_t slot) {
                    place& word = places[slot];
                    if (word.size == is_row) {
                        byte[word.start * line_bytes] |= bit;
                    } else {
                        lists[word.start + word.size++] = listed_as;
                    }
                });
            }
            for (std::size_t row = 0; row < row_count; ++row)
                std::memcpy(&rows[(row * tiles + tile) * line_bytes], &column[row * line_bytes], line_bytes);
            std::fill(column.begin(), column.end(), 0);
        }
        store.put(name + ".words", std::move(places));
        store.put(name + ".rows", std::move(rows));
        store.put(name + ".lists", std::move(lists));
    }

    word_matrix(const section_store& store, const std::string& name, std::size_t items, std::size_t slots)
        : data_{divide_up(items, tile_items), store.get<place>(name + ".words", slots).data(),
                store.get<std::uint8_t>(name + ".rows").data(),
                store.get<std::uint16_t>(name + ".lists").data()} {}

    /// The items, rounded up to whole tiles.
    std::size_t padded_size() const { return data_.tiles * tile_items; }

    /// Sets `sums[sum_place(item)]` to the weight of the `words` that it holds, which must come to less than
    /// 65,536.
    void sum(std::span<const weighted_word> words, instruction_set isa, matrix_sum& work,
             std::uint16_t* sums) const {
        for (auto& rows : work.rows) rows.clear();
        work.lists.clear();
        for (const weighted_word word : words) __builtin_prefetch(&data_.places[word.slot]);
        for (const weighted_word word : words) {
            const place found = data_.places[word.slot];
            if (found.size == is_row) {
                for (unsigned bits = word.weight; bits != 0; bits &= bits - 1)
                    work.rows[static_cast<std::size_t>(std::countr_zero(bits))].push_back(data_.row(found));
            } else {
                work.lists.emplace_back(std::span(data_.lists + found.start, found.size), word.weight);
            }
        }
        work.zeros.resize(std::max(work.zeros.size(), data_.tiles * line_bytes));
        work.planes.resize(std::max(work.planes.size(), 8 * data_.tiles * line_bytes));
        for (auto& rows : work.rows)
            rows.resize(round_up(rows.size(), matrix_sum::row_step), work.zeros.data());
        LINNET_DISPATCH(isa, sum_matrix(work, data_.tiles, sums));
    }

    /// Adds to each word's count the items that hold it, from `first` up to, but not including, `last`.
    void count(std::span<const weighted_word> words, std::size_t first, std::size_t last, instruction_set isa,
               std::uint32_t* counts) const {
        if (first < last) LINNET_DISPATCH(isa, count_range(data_, words, first, last - 1, counts));
    }

private:
    using place = matrix_place;
    static constexpr std::uint32_t is_row = place::is_row;
    static constexpr std::size_t longest_list_per_tile = 4;

    matrix_data data_;
};

}  // namespace linnet::detail

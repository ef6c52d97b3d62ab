// SPDX-License-Identifier: MIT
/// \file
/// Shortlists the classes that can win each bootstrap trial, by branch and bound on `trial_table`.
///
/// Classes are taken a tile at a time, the likeliest first, and a read's words a chunk at a time, the
/// rarest first. A tile is dropped for a trial as soon as all of its classes are further behind than the
/// best so far can be. The shortlist always holds every true winner.
#pragma once

#include <linnet/scorer/trial_table.hpp>
#include <linnet/scorer/trials.hpp>

#include <array>
#include <numeric>

namespace linnet::detail {

/// One read's trials, laid out for the kernels.
struct trial_scan {
    static constexpr std::size_t tile = trial_table::tile_classes;
    static constexpr std::size_t chunk_rows = 128;
    /// A chunk's rows of one tile, and a row of zeros that pads lists of draws.
    static constexpr std::size_t chunk_bytes = (chunk_rows + 1) * tile;
    static constexpr std::size_t draw_step = 4;
    static constexpr std::uint32_t unbounded = 1U << 30;

    struct row {
        const std::uint8_t* cells;
        std::uint8_t added;
    };
    /// The cell of a class that holds a word without a row. A tile's patches in a chunk form a chain.
    struct patch {
        std::uint32_t next;
        std::uint16_t place;
        std::uint8_t cell;
    };
    struct candidate {
        class_id owner;
        std::uint32_t trial;
        std::uint32_t shortfall;
    };

    std::size_t trials = 0;  ///< The whole read counts as one more, after these.
    std::size_t chunks = 0;
    std::size_t tiles = 0;
    std::vector<row> rows;
    std::vector<std::uint32_t> spelled_rows;  ///< By chunk: the words without a row are among so many first.
    std::vector<patch> patches;
    std::vector<std::uint32_t> first_patch;  ///< By chunk and tile; 0 for none.
    std::vector<std::uint16_t> draws;        ///< Byte offsets into a chunk.
    std::vector<std::uint32_t> first_draw;   ///< By chunk and trial.
    std::vector<std::uint32_t> slack;        ///< By trial: how far a true shortfall may exceed its cells.
    std::vector<std::uint32_t> bound;        ///< By trial: no winner's cells sum to more.
    std::vector<candidate> candidates;

    std::vector<const std::uint8_t*> guide_rows;
    std::vector<std::uint64_t> tile_order;  ///< A guess at the shortfall above, the tile in the low half.
    std::vector<const std::uint8_t*> fine_rows;  ///< Of the current tile, by chunk, each with the zeros last.
    line_vector<std::uint8_t> cells;             ///< For the rows that are spelled out.
    line_vector<std::uint8_t> coarse_cells;
    line_vector<std::uint8_t> coarse_sums;
    std::vector<std::uint32_t> alive;
    std::vector<std::uint32_t> row_of;  ///< By place in the read.
    std::vector<std::uint32_t> by_rarity;
    std::vector<std::uint32_t> cursor;

    void lay_out(const trial_table& table, const word_lists& lists, std::span<const list_id> words,
                 const trial_set& samples) {
        trials = samples.size();
        chunks = divide_up(words.size(), chunk_rows);
        tiles = table.tiles();
        order_words(lists, words);
        collect_rows(table, lists, words);
        collect_draws(table, words, samples);
        bound.assign(trials + 1, unbounded);
        candidates.clear();
        tile_order.resize(tiles);
        cells.resize(chunks * chunk_rows * tile);
        coarse_cells.resize(chunk_bytes);
        fine_rows.assign(chunks * (chunk_rows + 1), &coarse_cells[chunk_rows * tile]);
        coarse_sums.resize(trials * tile);
        alive.resize(trials);
    }

private:
    /// Rare words tell classes apart best. They are dealt evenly among the first chunks, since in a noisy
    /// read the very rarest are errors.
    void order_words(const word_lists& lists, std::span<const list_id> words) {
        std::array<std::uint32_t, 66> starts{};
        row_of.resize(words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::uint64_t size = lists[words[i]].size;
            row_of[i] = static_cast<std::uint32_t>(std::bit_width(size * size));
            ++starts[row_of[i] + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        const auto dealt = static_cast<std::uint32_t>(chunks / 2);
        by_rarity.resize(words.size());
        for (std::uint32_t i = 0; i < words.size(); ++i) {
            const std::uint32_t place = starts[row_of[i]]++;
            by_rarity[place] = i;
            row_of[i] = dealt > 1 && place < dealt * chunk_rows
                            ? place % dealt * std::uint32_t{chunk_rows} + place / dealt
                            : place;
        }
    }

    void collect_rows(const trial_table& table, const word_lists& lists, std::span<const list_id> words) {
        constexpr std::size_t most_guides = 32;
        rows.resize(words.size());
        first_patch.assign(chunks * tiles, 0);
        spelled_rows.assign(chunks, 0);
        guide_rows.clear();
        std::size_t patch_count = 1;
        for (const list_id list : words) {
            if (table[list].row != trial_table::no_row) continue;
            patch_count += lists[list].size;
            __builtin_prefetch(lists.classes(list).data());
            __builtin_prefetch(table.entry_cells(lists[list]));
        }
        patches.resize(std::max(patches.size(), patch_count));
        std::uint32_t used = 0;
        for (const std::uint32_t i : by_rarity) {
            const auto& word = table[words[i]];
            rows[row_of[i]] = {table.row(word), static_cast<std::uint8_t>(word.absent)};
            if (word.row != trial_table::no_row) {
                if (guide_rows.size() < most_guides && row_of[i] < chunk_rows + chunk_rows / 2)
                    guide_rows.push_back(table.row(word));
                continue;
            }
            spelled_rows[row_of[i] / chunk_rows] = row_of[i] % chunk_rows + 1;
            const std::uint8_t* cell = table.entry_cells(lists[words[i]]);
            std::uint32_t* heads = &first_patch[row_of[i] / chunk_rows * tiles];
            const std::size_t start = row_of[i] % chunk_rows * tile;
            for (const class_id c : lists.classes(words[i])) {
                patches[++used] = {heads[c / tile], static_cast<std::uint16_t>(start + c % tile), *cell++};
                heads[c / tile] = used;
            }
        }
    }

    void collect_draws(const trial_table& table, std::span<const list_id> words, const trial_set& samples) {
        // Covers the rounding of `count` single-precision terms and of their running sum.
        const auto rounding = [](std::uint64_t count) { return 2 + (count >> 8) + (count * count >> 15); };
        const auto limited = [](std::uint64_t value) {
            return static_cast<std::uint32_t>(std::min<std::uint64_t>(value, unbounded));
        };
        std::uint64_t whole = rounding(words.size());
        for (std::size_t i = 0; i < words.size(); ++i) whole += by_rarity[i] = table[words[i]].slack;
        const std::uint32_t* slack_of = by_rarity.data();
        slack.assign(trials + 1, limited(whole));
        cursor.assign(chunks * trials, 0);
        for (std::size_t t = 0; t < trials; ++t) {
            std::uint64_t total = rounding(samples[t].size());
            for (const std::uint32_t i : samples[t]) {
                total += slack_of[i];
                ++cursor[row_of[i] / chunk_rows * trials + t];
            }
            slack[t] = limited(total);
        }
        first_draw.assign(cursor.size() + 1, 0);
        for (std::size_t list = 0; list < cursor.size(); ++list) {
            first_draw[list + 1] =
                first_draw[list] + static_cast<std::uint32_t>(round_up(cursor[list], draw_step));
            cursor[list] = first_draw[list];
        }
        draws.assign(first_draw.back(), chunk_rows * tile);
        for (std::size_t t = 0; t < trials; ++t) {
            for (const std::uint32_t i : samples[t]) {
                draws[cursor[row_of[i] / chunk_rows * trials + t]++] =
                    static_cast<std::uint16_t>(row_of[i] % chunk_rows * tile);
            }
        }
    }
};

}  // namespace linnet::detail

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINNET_KERNEL_FILE <linnet/scorer/trial_kernels.inc>
#include <linnet/detail/simd_each.inc>

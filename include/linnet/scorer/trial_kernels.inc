// SPDX-License-Identifier: MIT
/// \file
/// The vector loops of trial_scan.hpp.

inline constexpr std::size_t tile_vectors = trial_scan::tile / vector_bytes;

/// Sums of byte cells in 16-bit lanes, for up to 256 rows. Whole lanes are added, wrapping, and their
/// high bytes apart, which costs less than widening each row.
struct short_sums {
    u16v lanes{};
    u16v high{};

    LINNET_KERNEL void add(u8v cells) {
        lanes += (u16v)cells;
        high += (u16v)cells >> 8;
    }
    LINNET_KERNEL u16v low() const { return lanes - (high << 8); }
};

/// Sums in 32-bit lanes: lane i of `parts[p]` belongs to byte 4i + p.
struct long_sums {
    u32v parts[4]{};

    LINNET_KERNEL void add(short_sums sums) {
        const auto low = (u32v)sums.low();
        parts[0] += low & 0xFFFF;
        parts[1] += (u32v)sums.high & 0xFFFF;
        parts[2] += low >> 16;
        parts[3] += (u32v)sums.high >> 16;
    }
    LINNET_KERNEL bool any_at_most(std::uint32_t bound) const {
        return lanes_at_most(lesser(lesser(parts[0], parts[1]), lesser(parts[2], parts[3])),
                             u32v{} + bound) != 0;
    }
};

/// Orders the tiles by their best class on a few rare words.
LINNET_KERNEL void guess_tile_order(trial_scan& scan) {
    for (std::size_t t = 0; t < scan.tiles; ++t) {
        u8v least = ~u8v{};
        for (std::size_t v = 0; v < tile_vectors; ++v) {
            u8v sum{};
            for (const std::uint8_t* row : scan.guide_rows) {
                const std::uint8_t* cells = row + t * trial_scan::tile + v * vector_bytes;
                __builtin_prefetch(cells + 2 * trial_scan::tile);
                sum = saturating_add(sum, (u8v)((load<u16v>(cells) >> 3) & 0x1F1F));
            }
            least = lesser(least, sum);
        }
        std::uint8_t guess = 255;
        for (std::size_t lane = 0; lane < vector_bytes; ++lane)
            guess = std::min<std::uint8_t>(guess, least[lane]);
        scan.tile_order[t] = std::uint64_t{guess} << 32 | t;
    }
    std::sort(scan.tile_order.begin(), scan.tile_order.end());
}

/// Finds a chunk's cells of a tile, spelling out those of words without a row. Adds them to the whole
/// read's sums, and makes a copy that is `shift` bits coarser.
LINNET_KERNEL void gather_chunk(trial_scan& scan, std::size_t chunk, std::size_t tile, unsigned shift, long_sums* whole) {
    const trial_scan::row* rows = &scan.rows[chunk * trial_scan::chunk_rows];
    const std::size_t count = std::min(trial_scan::chunk_rows, scan.rows.size() - chunk * trial_scan::chunk_rows);
    const std::size_t spelled = scan.spelled_rows[chunk];
    std::uint8_t* cells = &scan.cells[chunk * trial_scan::chunk_rows * trial_scan::tile];
    const std::uint8_t** fine = &scan.fine_rows[chunk * (trial_scan::chunk_rows + 1)];
    for (std::size_t r = 0; r < spelled; ++r) {
        const trial_scan::row row = rows[r];
        fine[r] = cells + r * trial_scan::tile;
#pragma GCC unroll 8
        for (std::size_t at = 0; at < trial_scan::tile; at += vector_bytes) {
            store(cells + r * trial_scan::tile + at, saturating_add(load<u8v>(row.cells + tile * trial_scan::tile + at), u8v{} + row.added));
        }
    }
    for (std::size_t r = spelled; r < count; ++r) fine[r] = rows[r].cells + tile * trial_scan::tile;
    const trial_scan::patch* patches = scan.patches.data();
    for (std::uint32_t p = scan.first_patch[chunk * scan.tiles + tile]; p != 0; p = patches[p].next) {
        cells[patches[p].place] = patches[p].cell;
    }
    const u16v kept_bits = u16v{} + static_cast<std::uint16_t>((0xFFU >> shift) * 0x0101);
    std::uint8_t* coarse = scan.coarse_cells.data();
    constexpr std::size_t together = std::min<std::size_t>(tile_vectors, 4);
    for (std::size_t first = 0; first < tile_vectors; first += together) {
        short_sums sums[together];
        for (std::size_t r = count; r-- > 0;) {
            const std::uint8_t* row = fine[r];
#pragma GCC unroll 4
            for (std::size_t v = 0; v < together; ++v) {
                const std::size_t at = (first + v) * vector_bytes;
                const auto value = load<u8v>(row + at);
                sums[v].add(value);
                store(coarse + r * trial_scan::tile + at, ((u16v)value >> shift) & kept_bits);
            }
        }
        for (std::size_t v = 0; v < together; ++v) whole[first + v].add(sums[v]);
    }
}

/// Asks for some rows' cells of a tile, a few rows at a time, so that memory works while sums are made.
struct cell_prefetcher {
    const trial_scan::row* next;
    const trial_scan::row* end;
    std::size_t offset;

    LINNET_KERNEL void ask(std::size_t rows) {
        for (; rows > 0 && next < end; --rows, ++next) {
            __builtin_prefetch(next->cells + offset, 0, 2);
            __builtin_prefetch(next->cells + offset + line_bytes, 0, 2);
        }
    }
};

/// Adds a chunk's coarse cells to the first `count` live trials, and returns how many stay alive.
LINNET_KERNEL std::size_t sift_trials(trial_scan& scan, std::size_t chunk, unsigned shift, std::size_t count,
                                      cell_prefetcher soon) {
    const std::uint8_t* coarse = scan.coarse_cells.data();
    const std::uint32_t* first_draw = &scan.first_draw[chunk * scan.trials];
    const std::uint16_t* draws = scan.draws.data();
    const std::uint32_t* bound = scan.bound.data();
    std::uint32_t* alive = scan.alive.data();
    std::uint8_t* all_sums = scan.coarse_sums.data();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        soon.ask(3);
        const std::uint32_t trial = alive[i];
        std::uint8_t* stored = all_sums + trial * trial_scan::tile;
        u8v sums[tile_vectors];
#pragma GCC unroll 8
        for (std::size_t v = 0; v < tile_vectors; ++v)
            sums[v] = chunk == 0 ? u8v{} : load<u8v>(stored + v * vector_bytes);
        for (const std::uint16_t *draw = draws + first_draw[trial], *end = draws + first_draw[trial + 1];
             draw != end; draw += trial_scan::draw_step) {
            const std::uint8_t* rows[] = {coarse + draw[0], coarse + draw[1], coarse + draw[2],
                                          coarse + draw[3]};
#pragma GCC unroll 8
            for (std::size_t v = 0; v < tile_vectors; ++v) {
                const std::size_t at = v * vector_bytes;
                const u8v one = saturating_add(load<u8v>(rows[0] + at), load<u8v>(rows[1] + at));
                const u8v two = saturating_add(load<u8v>(rows[2] + at), load<u8v>(rows[3] + at));
                sums[v] = saturating_add(sums[v], saturating_add(one, two));
            }
        }
        u8v least = sums[0];
#pragma GCC unroll 8
        for (std::size_t v = 0; v < tile_vectors; ++v) {
            store(stored + v * vector_bytes, sums[v]);
            least = lesser(least, sums[v]);
        }
        const auto limit = static_cast<std::uint8_t>(std::min(bound[trial] >> shift, 255U));
        alive[kept] = trial;
        kept += lanes_at_most(least, u8v{} + limit) != 0;
    }
    return kept;
}

/// Notes the classes, from `first` on, that are within a trial's bound, and tightens the bound.
LINNET_KERNEL void shortlist(trial_scan& scan, std::size_t trial, std::size_t first, const long_sums& sums) {
    std::uint32_t bound = scan.bound[trial];
    if (!sums.any_at_most(bound)) return;
    const u32v least = lesser(lesser(sums.parts[0], sums.parts[1]), lesser(sums.parts[2], sums.parts[3]));
    std::uint32_t best = trial_scan::unbounded;
    for (std::size_t lane = 0; lane < vector_bytes / 4; ++lane)
        best = std::min<std::uint32_t>(best, least[lane]);
    scan.bound[trial] = bound = std::min(bound, best + scan.slack[trial]);
    std::uint64_t within = 0;
    for (std::size_t p = 0; p < 4; ++p) within |= lanes_at_most(sums.parts[p], u32v{} + bound) << (16 * p);
    for (; within != 0; within &= within - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(within));
        scan.candidates.push_back({static_cast<class_id>(first + bit % 16 * 4 + bit / 16),
                                   static_cast<std::uint32_t>(trial), sums.parts[bit / 16][bit % 16]});
    }
}

/// A trial's sums of the fine cells, for the vector that starts at byte `at` of the tile.
LINNET_KERNEL long_sums sum_trial(const trial_scan& scan, std::size_t trial, std::size_t at) {
    long_sums total;
    short_sums sums;
    std::size_t room = 256;
    for (std::size_t chunk = 0; chunk < scan.chunks; ++chunk) {
        const std::uint8_t* const* fine = &scan.fine_rows[chunk * (trial_scan::chunk_rows + 1)];
        const std::uint32_t* first_draw = &scan.first_draw[chunk * scan.trials + trial];
        for (const std::uint16_t *draw = scan.draws.data() + first_draw[0],
                                 *end = scan.draws.data() + first_draw[1];
             draw != end; draw += trial_scan::draw_step) {
#pragma GCC unroll 4
            for (std::size_t d = 0; d < trial_scan::draw_step; ++d) sums.add(load<u8v>(fine[draw[d] / trial_scan::tile] + at));
            if ((room -= trial_scan::draw_step) == 0) [[unlikely]] {
                total.add(sums);
                sums = {};
                room = 256;
            }
        }
    }
    total.add(sums);
    return total;
}

LINNET_KERNEL void scan_tile(trial_scan& scan, std::size_t tile, std::size_t next) {
    std::uint32_t widest = 0;
    for (std::size_t trial = 0; trial < scan.trials; ++trial) {
        widest = std::max(widest, scan.bound[trial]);
        scan.alive[trial] = static_cast<std::uint32_t>(trial);
    }
    const auto shift = std::min(7U, static_cast<unsigned>(std::bit_width(widest / 255)));
    long_sums whole[tile_vectors];
    std::size_t alive = scan.trials;
    for (std::size_t chunk = 0; chunk < scan.chunks; ++chunk) {
        gather_chunk(scan, chunk, tile, shift, whole);
        // Most tiles need their first two chunks, and few any more.
        const auto row = [&scan](std::size_t at) {
            return scan.rows.data() + std::min(at * trial_scan::chunk_rows, scan.rows.size());
        };
        alive = sift_trials(scan, chunk, shift, alive,
                            chunk == 0
                                ? cell_prefetcher{row(0), row(2), next * trial_scan::tile}
                                : cell_prefetcher{row(chunk + 1), row(chunk + 2), tile * trial_scan::tile});
        bool open = alive != 0;
        for (const long_sums& sums : whole) open |= sums.any_at_most(scan.bound[scan.trials]);
        if (!open) return;
    }
    const std::size_t first = tile * trial_scan::tile;
    for (std::size_t v = 0; v < tile_vectors; ++v)
        shortlist(scan, scan.trials, first + v * vector_bytes, whole[v]);
    for (std::size_t i = 0; i < alive; ++i) {
        const std::size_t trial = scan.alive[i];
        for (std::size_t at = 0; at < trial_scan::tile; at += vector_bytes) {
            const auto limit = static_cast<std::uint8_t>(std::min(scan.bound[trial] >> shift, 255U));
            if (lanes_at_most(load<u8v>(&scan.coarse_sums[trial * trial_scan::tile + at]), u8v{} + limit) !=
                0) {
                shortlist(scan, trial, first + at, sum_trial(scan, trial, at));
            }
        }
    }
}

LINNET_KERNEL void scan_trials(trial_scan& scan) {
    guess_tile_order(scan);
    for (std::size_t i = 0; i < scan.tiles; ++i) {
        scan_tile(scan, scan.tile_order[i] & 0xFFFFFFFF,
                  scan.tile_order[std::min(i + 1, scan.tiles - 1)] & 0xFFFFFFFF);
    }
}

// SPDX-License-Identifier: MIT
/// \file
/// Edit distances from a read to a few records, in time linear in their lengths.
///
/// The read is cut into pieces of up to 32 bases, never across an N. Shared 12-mers say where in a record
/// each piece belongs, and it is aligned there alone, with 8 bases of play each way. So a long gap, the
/// join of two mates or the break of a chimera spoils one piece, not the rest.
#pragma once

#include <linnet/model/record_store.hpp>
#include <linnet/scorer/nearest/piece_batch.hpp>

#include <limits>

namespace linnet::detail {

class piece_aligner {
public:
    struct piece {
        std::int32_t start;
        std::int32_t size;
        std::uint32_t high;
        std::uint32_t low;
    };

    struct match {
        std::uint8_t edits = 0;
        std::uint8_t covered = 0;  ///< Bases of the piece that do not hang over an end of the record.
        bool seeded = false;       ///< Whether it shares a 12-mer with the record.
        std::int32_t offset = 0;   ///< If so: what takes its places in the read to those in the record.
    };

    /// `bases` are in the letters ACGTN.
    void set_read(std::string_view bases) {
        pieces_.clear();
        hash_shift_ =
            28 - static_cast<unsigned>(std::bit_width(std::min<std::size_t>(bases.size(), 1 << 16)));
        latest_.assign(std::size_t{1} << (32 - hash_shift_), 0);
        seed_starts_.assign(std::min<std::size_t>(4 * latest_.size(), 1 << 16), 0);
        seeds_.resize(bases.size() + 1);
        for (std::size_t start = 0; start < bases.size();) {
            const std::size_t end = std::min(bases.find('N', start), bases.size());
            if (end - start >= seed_bases) add_stretch(bases, start, end);
            start = end + 1;
        }
    }

    void align(const record_store& store, std::span<const record_id> records, instruction_set isa) {
        matches_.assign(records.size() * pieces_.size(), {});
        jobs_.resize(2 * matches_.size());
        batches_.resize(std::max(batches_.size(), divide_up(jobs_.size(), piece_batch::lanes)));
        job_count_ = 0;
        starts_.clear();
        drifts_.clear();
        for (const record_id r : records) {
            for (std::size_t at = 0; at < std::min(store.length(r) / 4, 512U); at += line_bytes)
                __builtin_prefetch(store.packed(r) + at);
        }
        extent_ = {};
        for (const record_id r : records) {
            place_pieces(store.packed(r), static_cast<std::int32_t>(store.length(r)));
            ambiguous_ = store.ambiguous(r);
            queue_pieces(store.packed(r), static_cast<std::int32_t>(store.length(r)));
        }
        LINNET_DISPATCH(isa, align_pieces(batches_.data(), job_count_));
        for (std::size_t j = 0; j < job_count_; ++j) {
            const job& done = jobs_[j];
            const auto edits = static_cast<std::uint8_t>(
                batches_[j / piece_batch::lanes].distance[j % piece_batch::lanes] + done.covered);
            match& kept = matches_[done.match];
            if (kept.covered == 0 || done.covered - 3 * edits > kept.covered - 3 * kept.edits)
                kept = {edits, done.covered, kept.seeded, kept.offset};
        }
    }

    std::span<const piece> pieces() const { return pieces_; }
    /// For the `index`-th record that was aligned, by piece.
    std::span<const match> matches(std::size_t index) const {
        return std::span(matches_).subspan(index * pieces_.size(), pieces_.size());
    }
    /// Where in that record the read starts; negative if before it.
    std::int32_t start_in(std::size_t index) const { return starts_[index]; }

    /// The net length of the gaps between its pieces, each counted up to 16.
    std::int32_t drift(std::size_t index) const { return drifts_[index]; }

private:
    static constexpr std::size_t seed_bases = 12;
    static constexpr std::int32_t play = 8;
    static constexpr std::int32_t unknown = std::numeric_limits<std::int32_t>::min();

    /// The 12-mer that ends just before a place in the read.
    struct seed {
        std::uint32_t word;
        std::uint32_t earlier;  ///< The previous one with the same hash, or 0.
        std::uint32_t piece;
    };
    struct job {
        std::uint32_t match;
        std::uint8_t covered;
    };

    std::uint32_t hash(std::uint32_t word) const { return word * 0x9E3779B1U >> hash_shift_; }

    void add_stretch(std::string_view bases, std::size_t start, std::size_t end) {
        const std::size_t count = divide_up(end - start, 32);
        std::uint32_t word = 0;
        for (std::size_t p = 0, i = start; p < count; ++p) {
            const std::size_t last = start + (end - start) * (p + 1) / count;
            piece next{static_cast<std::int32_t>(i), static_cast<std::int32_t>(last - i), 0, 0};
            const std::size_t middle_inside = i + seed_bases / 2;
            for (; i < last; ++i) {
                const std::uint32_t code = base_code(bases[i]);
                next.high = next.high >> 1 | code >> 1 << 31;
                next.low = next.low >> 1 | code << 31;
                word = word >> 2 | code << (2 * seed_bases - 2);
                if (i + 1 < start + seed_bases) continue;
                const auto place = static_cast<std::uint32_t>(i + 1);
                seed_starts_[word & (seed_starts_.size() - 1)] = 1;
                seeds_[place] = {word, std::exchange(latest_[hash(word)], place),
                                 static_cast<std::uint32_t>(pieces_.size() - (i < middle_inside))};
            }
            pieces_.push_back(next);
        }
    }

    /// Related records hold a read at about the same place, so it is first looked for where the last one had
    /// it.
    void place_pieces(const std::uint8_t* packed, std::int32_t length) {
        constexpr std::int32_t leeway = 64;
        const auto [first, last] = extent_;
        const std::int32_t from = std::max(first - leeway, 0), to = std::min(last + leeway, length);
        if (first < last && 2 * (to - from) < length) {
            find_offsets(packed, length, from, to);
            if (extent_.first > from && extent_.second < to &&
                std::abs(extent_.second - extent_.first - (last - first)) < 4 * play)
                return;
        }
        find_offsets(packed, length, 0, length);
    }

    /// Sets each piece's offset from the read to the record, if a seed in it is in that part of the record
    /// too, and then the `extent_`.
    void find_offsets(const std::uint8_t* packed, std::int32_t length, std::int32_t from, std::int32_t to) {
        offsets_.assign(pieces_.size(), unknown);
        extent_ = {};
        if (to - from < std::int32_t{seed_bases}) return;
        const auto word_at = [packed](std::uint32_t place) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, packed + place / 4, sizeof bits);
            return bits >> (place % 4 * 2) & 0xFFFFFF;
        };
        const auto last = static_cast<std::uint32_t>(to) - std::uint32_t{seed_bases};
        sightings_.resize(std::max<std::size_t>(sightings_.size(), last + 2));
        std::uint32_t* sighted = sightings_.data();
        const std::uint32_t* latest = latest_.data();
        const std::uint8_t* starts = seed_starts_.data();
        const auto mask = static_cast<std::uint32_t>(seed_starts_.size() - 1);
        const auto look_every = [&](auto step) {
#pragma GCC unroll 4
            for (auto place = static_cast<std::uint32_t>(from) / 4 * 4; place <= last; place += step) {
                *sighted = place;
                sighted += starts[word_at(place) & mask];
            }
        };
        if (length < 512) {
            look_every(std::integral_constant<std::uint32_t, 1>());
        } else {
            look_every(std::integral_constant<std::uint32_t, 4>());
        }
        for (const std::uint32_t place : std::span(sightings_.data(), sighted)) {
            const std::uint32_t word = word_at(place);
            std::uint32_t end = latest[hash(word)];
            // Overlapping mates hold a seed twice; a repeat that is longer tells nothing.
            for (int tries = 0; end != 0 && tries < 3; ++tries, end = seeds_[end].earlier) {
                std::int32_t& offset = offsets_[seeds_[end].piece];
                offset =
                    seeds_[end].word == word ? static_cast<std::int32_t>(place + seed_bases - end) : offset;
            }
        }
        const auto is_known = [](std::int32_t offset) { return offset != unknown; };
        const auto first_known = std::find_if(offsets_.begin(), offsets_.end(), is_known);
        if (first_known == offsets_.end()) return;
        extent_ = {*first_known, *std::find_if(offsets_.rbegin(), offsets_.rend(), is_known) +
                                     pieces_.back().start + pieces_.back().size};
    }

    /// A piece without a seed tries the offsets of the nearest pieces with one, before and after.
    void queue_pieces(const std::uint8_t* packed, std::int32_t length) {
        const std::size_t first_match = starts_.size() * pieces_.size();
        std::int32_t before = unknown;
        bool joined = false;  // No N since the piece that gave `before`.
        starts_.push_back(0);
        drifts_.push_back(0);
        for (std::size_t p = 0, next = 0; p < pieces_.size(); ++p) {
            while (next < pieces_.size() && (next < p || offsets_[next] == unknown)) ++next;
            const std::int32_t after = next < pieces_.size() ? offsets_[next]
                                       : before != unknown   ? before
                                                             : 0;
            if (p == 0) starts_.back() = after;
            queue(first_match + p, pieces_[p], pieces_[p].start + after, packed, length);
            if (p > 0 && pieces_[p - 1].start + pieces_[p - 1].size != pieces_[p].start) joined = false;
            if (next == p) {
                if (joined) drifts_.back() += std::min(std::abs(after - before), 2 * play);
                matches_[first_match + p] = {0, 0, true, after};
                joined = true;
                before = after;
            } else if (before != unknown && std::abs(before - after) > play / 2) {
                queue(first_match + p, pieces_[p], pieces_[p].start + before, packed, length);
            }
        }
    }

    void queue(std::size_t target, const piece& part, std::int32_t start, const std::uint8_t* packed,
               std::int32_t length) {
        const std::int32_t first = std::max(0, -start);
        const std::int32_t last = std::min(part.size, length - start);
        if (last - first < 4) return;
        piece_batch& batch = batches_[job_count_ / piece_batch::lanes];
        const std::size_t lane = job_count_ % piece_batch::lanes;
        batch.high[lane] = part.high << (part.size - last);
        batch.low[lane] = part.low << (part.size - last);
        std::uint32_t known = ~0U << (32 - (last - first));
        if (!ambiguous_.empty()) known &= ~ambiguous_bits(start + last - 32);
        batch.known[lane] = known;
        const std::int32_t from = start + first - play;
        for (std::size_t w = 0; w < batch.window.size(); ++w) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, packed + (from >> 2) + 4 * w, sizeof bits);
            batch.window[w][lane] = static_cast<std::uint32_t>(bits >> ((from & 3) * 2));
        }
        jobs_[job_count_++] = {static_cast<std::uint32_t>(target),
                               static_cast<std::uint8_t>(std::popcount(known))};
    }

    /// A bit for each ambiguous letter among the record's 32 from `start`.
    std::uint32_t ambiguous_bits(std::int32_t start) const {
        auto next = std::partition_point(ambiguous_.begin(), ambiguous_.end(), [start](std::uint64_t place) {
            return static_cast<std::int32_t>(place) < start;
        });
        std::uint32_t bits = 0;
        for (; next != ambiguous_.end() && static_cast<std::int32_t>(*next) < start + 32; ++next)
            bits |= 1U << (static_cast<std::int32_t>(*next) - start);
        return bits;
    }

    std::vector<piece> pieces_;
    unsigned hash_shift_ = 0;
    std::vector<std::uint32_t> latest_;      ///< By hash: the last seed with it, or 0.
    std::vector<std::uint8_t> seed_starts_;  ///< By a word's first few bases: 1 if any seed starts so.
    std::vector<seed> seeds_;
    std::vector<std::uint32_t> sightings_;
    std::vector<std::int32_t> offsets_;
    std::pair<std::int32_t, std::int32_t> extent_;  ///< Where in the record the read starts and ends.
    std::vector<std::int32_t> starts_;
    std::vector<std::int32_t> drifts_;
    std::span<const std::uint64_t> ambiguous_;
    std::vector<job> jobs_;
    std::size_t job_count_ = 0;
    std::vector<piece_batch> batches_;
    std::vector<match> matches_;
};

}  // namespace linnet::detail

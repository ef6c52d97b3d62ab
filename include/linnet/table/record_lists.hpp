// SPDX-License-Identifier: MIT
/// \file
/// Which records hold each word, and the search for those that hold most of a read's.
///
/// Records are scored a tile of 512 at a time. First each group of 32 is scored as if it were one record,
/// which gives every tile a ceiling, and most are then passed over.
#pragma once

#include <linnet/detail/parallel.hpp>
#include <linnet/model/model.hpp>
#include <linnet/table/word_matrix.hpp>

#include <mutex>
#include <numeric>
#include <optional>

namespace linnet {

struct scored_record {
    record_id record;
    std::uint32_t score;  ///< The weight of the read's words that it holds.
};

/// Cheap to copy.
class record_lists {
public:
    /// Replaces its second argument with the list of each word of a record's bases. Threads share it.
    using lister = std::function<void(std::string_view, std::vector<list_id>&)>;

    class workspace {
    public:
        bool misses_none = false;  ///< Scores every tile that could add to the list. For measuring the loss.

    private:
        friend record_lists;
        struct shard_sums {
            detail::matrix_plan plan;
            detail::line_vector<std::uint16_t> sums;
        };
        shard_sums groups;
        std::vector<shard_sums> shards;    ///< Those that the read has come to.
        std::vector<std::uint32_t> slots;  ///< By shard: its place among those, from 1.
        std::size_t used_slots = 0;
        std::vector<std::uint64_t> tiles;  ///< A ceiling above, a tile in the low half.
        detail::line_vector<std::uint16_t> maxima;
        std::vector<std::uint32_t> items;
    };

    /// Finds its sections in `source`, or makes them. Lists are numbered below `lists`.
    record_lists(model& source, list_id lists, const lister& lists_of, unsigned threads = 0)
        : records_(source.records().size()),
          group_records_(
              std::max<std::size_t>(32, std::bit_ceil(detail::divide_up(records_, word_matrix::max_items)))) {
        if (records_ == 0) {
            throw error(
                "the model was imported from word counts and holds no sequences, so it serves only the "
                "method wang; use that, or train a model from the reference itself");
        }
        if (records_ > 8'388'608)
            throw error("the reference has more than 8,388,608 records; remove duplicates, or cluster it");
        section_store& store = source.sections();
        const std::size_t shard_count = detail::divide_up(records_, shard_records);
        if (detail::needs_making(store, part_name("holders")))
            write(source, shard_count, lists, lists_of, threads);
        holders_ = store.get<std::uint32_t>(part_name("holders"), lists);
        for (std::size_t s = 0; s < shard_count; ++s)
            shards_.emplace_back(store, part_name(std::to_string(s)), shard_size(s), lists);
        if (has_groups())
            groups_.emplace(store, part_name("groups"), detail::divide_up(records_, group_records_), lists);
    }

    list_id size() const { return static_cast<list_id>(holders_.size()); }
    std::uint32_t records() const { return static_cast<std::uint32_t>(records_); }
    /// How many records are on a list.
    std::uint32_t holders(list_id list) const { return holders_[list]; }

    /// Replaces `found` with the `count` best records that were scored and all that tie with them, by rising
    /// id. The very best are never missed. Nor, among the first 32 tiles, is any that is a quarter of the way
    /// from the last of the `count` to the best.
    void search(std::span<const detail::weighted_word> words, std::size_t count, record_range left_out,
                instruction_set isa, workspace& work, std::vector<scored_record>& found) const {
        constexpr std::size_t careful_tiles = 32;
        bound_tiles(words, left_out, isa, work);
        work.slots.assign(shards_.size(), 0);
        work.used_slots = 0;
        // The highest sum at each place of a tile. The `count`-th of these is a floor that lets few others
        // by.
        work.maxima.assign(tile_items, 0);
        detail::top_sums top;
        auto& tiles = work.tiles;
        std::size_t done = 0;
        while (done < tiles.size()) {
            const auto first = tiles.begin() + static_cast<std::ptrdiff_t>(done);
            done = std::min(tiles.size(), 2 * done + (has_groups() ? 2 : most_unbounded_tiles));
            const auto last = tiles.begin() + static_cast<std::ptrdiff_t>(done);
            if (last != tiles.end()) std::partial_sort(first, last, tiles.end(), std::greater());
            for (auto tile = first; tile != last; ++tile) *tile &= 0xFFFFFFFF;
            std::sort(first, last);
            for (auto tile = first; tile != last; ++tile)
                score_tile(words, *tile, tile[tile + 1 != last], left_out, isa, work);
            top = LINNET_DISPATCH(isa, highest_of(work.maxima, count));
            const std::uint64_t limit = work.misses_none       ? top.last
                                        : done < careful_tiles ? (3U * top.last + top.best + 3) / 4
                                                               : top.best;
            auto kept = last;
            for (auto tile = last; tile != tiles.end(); ++tile) {
                *kept = *tile;
                kept += *tile >> 32 >= std::max<std::uint64_t>(limit, 1);
            }
            tiles.erase(kept, tiles.end());
        }
        list_best(count, std::max<std::uint16_t>(top.last, 1), isa, work, found);
    }

    /// Adds to each word's count the `records` that hold it.
    void count(std::span<const detail::weighted_word> words, record_range records, instruction_set isa,
               std::uint32_t* counts) const {
        for (std::size_t s = records.first / shard_records; s * shard_records < records.last; ++s) {
            const auto [first, last] = within_shard(records, s);
            shards_[s].count(words, first, last, isa, counts);
        }
    }

private:
    using word_matrix = detail::word_matrix;
    static constexpr std::size_t tile_items = detail::tile_items;
    /// Each shard has a matrix of its own, in which a word that is rare there takes little room. With an odd
    /// number of tiles, the lines of one tile spread over the whole cache.
    static constexpr std::size_t shard_tiles = 17;
    static constexpr std::size_t shard_records = shard_tiles * tile_items;
    static constexpr std::size_t most_unbounded_tiles = 8;

    /// A small reference is scored whole.
    bool has_groups() const { return records_ > most_unbounded_tiles * tile_items; }

    static std::string part_name(const std::string& part) { return "index@3." + part; }
    std::size_t shard_size(std::size_t shard) const {
        return std::min(shard_records, records_ - shard * shard_records);
    }

    std::pair<std::size_t, std::size_t> within_shard(record_range records, std::size_t shard) const {
        const std::size_t start = shard * shard_records;
        const auto item = [&](std::size_t record) {
            return std::clamp(record, start, start + shard_records) - start;
        };
        return {item(records.first), item(records.last)};
    }

    /// Gives the distinct lists of runs of records.
    class run_lister {
    public:
        run_lister(const record_store& records, list_id lists, const lister& lists_of)
            : records_(records), lists_of_(lists_of), distinct_(lists + 1), seen_in_(lists) {}

        std::span<const list_id> operator()(std::size_t first, std::size_t last) {
            ++turn_;
            std::size_t count = 0;
            for (std::size_t r = first; r < std::min<std::size_t>(last, records_.size()); ++r) {
                records_.bases(static_cast<record_id>(r), bases_);
                lists_of_(bases_, found_);
                for (const list_id list : found_) {
                    distinct_[count] = list;
                    count += std::exchange(seen_in_[list], turn_) != turn_;
                }
            }
            return std::span(distinct_).first(count);
        }

    private:
        const record_store& records_;
        const lister& lists_of_;
        std::string bases_;
        std::vector<list_id> found_;
        std::vector<list_id> distinct_;
        std::vector<std::uint32_t> seen_in_;
        std::uint32_t turn_ = 0;
    };

    void write(model& source, std::size_t shard_count, list_id lists, const lister& lists_of,
               unsigned threads) const {
        std::vector<section_store> parts(shard_count + has_groups());
        std::vector<std::uint32_t> all_holders(lists);
        std::mutex adding;
        detail::parallel_for(parts.size(), threads, [&](std::size_t job, unsigned) {
            const std::size_t part = parts.size() - 1 - job;
            const bool is_shard = part < shard_count;
            const std::size_t first = is_shard ? part * shard_records : 0;
            const std::size_t step = is_shard ? 1 : group_records_;
            run_lister run(source.records(), lists, lists_of);
            const std::size_t items = is_shard ? shard_size(part) : detail::divide_up(records_, step);
            const auto words_of = [&](std::size_t item, const auto& visit) {
                for (const list_id list : run(first + item * step, first + (item + 1) * step)) visit(list);
            };
            std::vector<std::uint32_t> holders(lists);
            for (std::size_t item = 0; item < items; ++item)
                words_of(item, [&](list_id list) { ++holders[list]; });
            word_matrix::write(parts[part], part_name(is_shard ? std::to_string(part) : "groups"), items,
                               holders, words_of);
            const std::lock_guard lock(adding);
            for (list_id list = 0; is_shard && list < lists; ++list) all_holders[list] += holders[list];
        });
        source.sections().put(part_name("holders"), std::move(all_holders));
        for (const section_store& part : parts) {
            for (const auto& [name, section] : part.all()) source.sections().put(name, section);
        }
    }

    /// No record holds more than its group, so a tile's best group is a ceiling for its records.
    void bound_tiles(std::span<const detail::weighted_word> words, record_range left_out, instruction_set isa,
                     workspace& work) const {
        work.tiles.resize(detail::divide_up(records_, tile_items));
        std::iota(work.tiles.begin(), work.tiles.end(), 0);
        if (!groups_) return;
        auto& [plan, sums] = work.groups;
        sums.resize(groups_->tiles() * tile_items);
        groups_->start_sums(words, plan, sums.data());
        for (std::size_t tile = 0; tile < groups_->tiles(); ++tile)
            LINNET_DISPATCH(isa, add_tile(plan, tile, std::min(tile + 1, groups_->tiles() - 1),
                                          &sums[tile * tile_items]));
        for (std::size_t g = detail::divide_up(left_out.first, group_records_);
             g < left_out.last / group_records_; ++g)
            sums[detail::sum_place(g)] = 0;
        work.maxima.resize(groups_->tiles() * detail::tile_lanes);
        LINNET_DISPATCH(isa, lane_maxima(sums, work.maxima.data()));
        const int lane_bits = std::countr_zero(group_records_ * detail::lane_items);  // Whole tiles.
        for (std::uint64_t& tile : work.tiles)
            tile |= std::uint64_t{work.maxima[tile * tile_items >> lane_bits]} << 32;
    }

    /// Meanwhile asks for the tile `next`.
    void score_tile(std::span<const detail::weighted_word> words, std::size_t tile, std::size_t next,
                    record_range left_out, instruction_set isa, workspace& work) const {
        const std::size_t shard = tile / shard_tiles;
        if (work.slots[shard] == 0) {
            if (work.used_slots == work.shards.size())
                work.shards.emplace_back().sums.resize(shards_.front().tiles() * tile_items);
            auto& [plan, sums] = work.shards[work.used_slots];
            work.slots[shard] = static_cast<std::uint32_t>(++work.used_slots);
            shards_[shard].start_sums(words, plan, sums.data());
        }
        std::uint16_t* sums = sums_of(tile, work);
        LINNET_DISPATCH(isa, add_tile(work.shards[work.slots[shard] - 1].plan, tile % shard_tiles,
                                      (next / shard_tiles == shard ? next : tile) % shard_tiles, sums));
        const std::size_t start = tile * tile_items;
        for (std::size_t r = std::max<std::size_t>(left_out.first, start);
             r < std::min<std::size_t>(left_out.last, start + tile_items); ++r)
            sums[detail::sum_place(r - start)] = 0;
        LINNET_DISPATCH(isa, raise_maxima(sums, work.maxima.data()));
    }

    static std::uint16_t* sums_of(std::size_t tile, workspace& work) {
        return &work.shards[work.slots[tile / shard_tiles] - 1].sums[tile % shard_tiles * tile_items];
    }

    /// At least `count` of the records that were scored reach `floor`, or else it is 1.
    static void list_best(std::size_t count, std::uint16_t floor, instruction_set isa, workspace& work,
                          std::vector<scored_record>& found) {
        std::sort(work.tiles.begin(), work.tiles.end());
        auto& values = work.groups.sums;
        std::size_t listed = 0;
        for (const std::size_t tile : work.tiles) {
            work.items.resize(std::max(work.items.size(), listed + tile_items));
            values.resize(std::max(values.size(), listed + tile_items + 64));
            listed += LINNET_DISPATCH(
                isa, list_reaching(sums_of(tile, work), floor, static_cast<std::uint32_t>(tile * tile_items),
                                   &work.items[listed], &values[listed]));
        }
        std::fill_n(&values[listed], 64, 0);
        const std::uint16_t least =
            LINNET_DISPATCH(isa, highest_of({values.data(), detail::round_up(listed, 64)}, count)).last;
        found.resize(listed);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < listed; ++i) {
            found[kept] = {work.items[i], values[i]};
            kept += values[i] >= least;
        }
        found.resize(kept);
    }

    std::size_t records_;
    std::size_t group_records_;
    std::span<const std::uint32_t> holders_;
    std::vector<word_matrix> shards_;
    std::optional<word_matrix> groups_;
};

}  // namespace linnet

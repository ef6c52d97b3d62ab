// SPDX-License-Identifier: MIT
/// \file
/// Which records hold each word, and the search for those that hold most of a read's.
///
/// Up to 49,152 records, all are scored. A larger reference is cut into shards, and only those few are
/// scored that hold the most promising groups of 16 records, each group taken as one.
#pragma once

#include <linnet/detail/parallel.hpp>
#include <linnet/model/model.hpp>
#include <linnet/table/word_matrix.hpp>

#include <mutex>
#include <optional>

namespace linnet {

struct scored_record {
    record_id record;
    std::uint32_t score;  ///< The weight of the read's words that it holds.
};

/// How a reference is cut up. Other defaults would make another recipe.
struct shard_layout {
    std::size_t group_records = 16;  ///< A shard is one tile of groups.
    std::size_t searched_shards = 6;
};

/// Cheap to copy.
class record_lists {
public:
    /// Replaces its second argument with the list of each word of a record's bases. Threads share it.
    using lister = std::function<void(std::string_view, std::vector<list_id>&)>;

    struct workspace {
        detail::matrix_sum matrix;
        detail::line_vector<std::uint16_t> sums;
        std::vector<std::uint64_t> shard_order;
        std::vector<std::uint32_t> shards;
        std::vector<std::uint32_t> places;
        std::vector<std::uint16_t> values;
        std::vector<std::uint64_t> chosen;
    };

    /// Finds its sections in `source`, or makes them. Lists are numbered below `lists`.
    record_lists(model& source, list_id lists, const lister& lists_of, unsigned threads = 0,
                 shard_layout layout = {})
        : records_(source.records().size()),
          searched_shards_(layout.searched_shards),
          group_records_(std::max(layout.group_records,
                                  std::bit_ceil(detail::divide_up(records_, word_matrix::max_items)))),
          shard_records_(records_ <= tile_items * layout.group_records * layout.searched_shards
                             ? records_
                             : tile_items * group_records_) {
        if (records_ == 0) {
            throw error(
                "the model was imported from word counts and holds no sequences, so it serves only the "
                "method wang; use that, or train a model from the reference itself");
        }
        if (shard_records_ > word_matrix::max_items)
            throw error("the reference has more than 8,388,608 records; remove duplicates, or cluster it");
        section_store& store = source.sections();
        const std::size_t shard_count = detail::divide_up(records_, shard_records_);
        if (detail::needs_making(store, part_name("holders")))
            write(source, shard_count, lists, lists_of, threads);
        holders_ = store.get<std::uint32_t>(part_name("holders"), lists);
        for (std::size_t s = 0; s < shard_count; ++s)
            shards_.emplace_back(store, part_name(std::to_string(s)), shard_size(s), lists);
        if (shard_count > 1)
            groups_.emplace(store, part_name("groups"), detail::divide_up(records_, group_records_), lists);
    }

    list_id size() const { return static_cast<list_id>(holders_.size()); }
    std::uint32_t records() const { return static_cast<std::uint32_t>(records_); }
    /// How many records are on a list.
    std::uint32_t holders(list_id list) const { return holders_[list]; }

    /// Replaces `found` with the `count` best records and all that tie with them, by rising id.
    void search(std::span<const detail::weighted_word> words, std::size_t count, record_range left_out,
                instruction_set isa, workspace& work, std::vector<scored_record>& found) const {
        choose_shards(words, isa, work);
        const std::size_t stride = shards_.front().padded_size();
        work.sums.resize(work.shards.size() * stride);
        for (std::size_t i = 0; i < work.shards.size(); ++i) {
            const auto& shard = shards_[work.shards[i]];
            std::uint16_t* sums = &work.sums[i * stride];
            shard.sum(words, isa, work.matrix, sums);
            std::fill(sums + shard.padded_size(), sums + stride, 0);
            const auto [first, last] = within_shard(left_out, work.shards[i]);
            for (std::size_t item = first; item < last; ++item) sums[detail::sum_place(item)] = 0;
        }
        LINNET_DISPATCH(isa, highest_sums(work.sums, count, work.places, work.values));
        work.chosen.assign(work.sums.size() / 64, 0);
        for (const std::uint32_t place : work.places)
            work.chosen[detail::item_at(place) / 64] |= std::uint64_t{1} << detail::item_at(place) % 64;
        found.clear();
        for (std::size_t i = 0; i < work.chosen.size(); ++i) {
            for (std::uint64_t bits = work.chosen[i]; bits != 0; bits &= bits - 1) {
                const auto item =
                    static_cast<std::uint32_t>(i * 64) + static_cast<std::uint32_t>(std::countr_zero(bits));
                const auto padded = static_cast<std::uint32_t>(stride);
                found.push_back(
                    {static_cast<record_id>(work.shards[item / padded] * shard_records_ + item % padded),
                     work.sums[detail::sum_place(item)]});
            }
        }
    }

    /// Adds to each word's count the `records` that hold it.
    void count(std::span<const detail::weighted_word> words, record_range records, instruction_set isa,
               std::uint32_t* counts) const {
        for (std::size_t s = records.first / shard_records_; s * shard_records_ < records.last; ++s) {
            const auto [first, last] = within_shard(records, s);
            shards_[s].count(words, first, last, isa, counts);
        }
    }

private:
    using word_matrix = detail::word_matrix;
    static constexpr std::size_t tile_items = detail::tile_items;

    static std::string part_name(const std::string& part) { return "index@2." + part; }
    std::size_t shard_size(std::size_t shard) const {
        return std::min(shard_records_, records_ - shard * shard_records_);
    }

    std::pair<std::size_t, std::size_t> within_shard(record_range records, std::size_t shard) const {
        const std::size_t start = shard * shard_records_;
        const auto item = [&](std::size_t record) {
            return std::clamp(record, start, start + shard_records_) - start;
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
        std::vector<section_store> parts(shard_count > 1 ? shard_count + 1 : 1);
        std::vector<std::uint32_t> all_holders(lists);
        std::mutex adding;
        detail::parallel_for(parts.size(), threads, [&](std::size_t job, unsigned) {
            const std::size_t part = parts.size() - 1 - job;
            const bool is_shard = part < shard_count;
            const std::size_t first = is_shard ? part * shard_records_ : 0;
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

    /// No record holds more than its group, so a shard's best group is a ceiling for its records.
    void choose_shards(std::span<const detail::weighted_word> words, instruction_set isa,
                       workspace& work) const {
        work.shards.assign(1, 0);
        if (!groups_) return;
        work.sums.resize(groups_->padded_size());
        groups_->sum(words, isa, work.matrix, work.sums.data());
        work.shard_order.clear();
        for (std::size_t s = 0; s < shards_.size(); ++s) {
            std::uint16_t ceiling = 0;
            for (const std::uint16_t sum : std::span(work.sums).subspan(s * tile_items, tile_items))
                ceiling = std::max(ceiling, sum);
            work.shard_order.push_back(std::uint64_t{0xFFFFU - ceiling} << 32 | s);
        }
        std::sort(work.shard_order.begin(), work.shard_order.end());
        // Shards that tie for the best are all scored, so that their order decides nothing.
        work.shards.clear();
        for (const std::uint64_t key : work.shard_order) {
            if (work.shards.size() < searched_shards_ || key >> 32 == work.shard_order[0] >> 32)
                work.shards.push_back(key & 0xFFFFFFFF);
        }
        std::sort(work.shards.begin(), work.shards.end());
    }

    std::size_t records_;
    std::size_t searched_shards_;
    std::size_t group_records_;
    std::size_t shard_records_;
    std::span<const std::uint32_t> holders_;
    std::vector<word_matrix> shards_;
    std::optional<word_matrix> groups_;
};

}  // namespace linnet

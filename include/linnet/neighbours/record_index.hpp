// SPDX-License-Identifier: MIT
/// \file
/// Finds the records that hold most of a read's 8-mers, rare ones counting more.
///
/// Up to 49,152 records, all are scored. A larger reference is cut into shards, and only those few are
/// scored that hold the most promising groups of 16 records, each group taken as one.
#pragma once

#include <linnet/detail/parallel.hpp>
#include <linnet/encoder/kmer_encoder.hpp>
#include <linnet/model/model.hpp>
#include <linnet/neighbours/word_matrix.hpp>
#include <linnet/scorer/log_priors.hpp>

#include <optional>

namespace linnet::detail {

struct scored_record {
    record_id record;
    std::uint32_t score;  ///< The weight of the read's words that it holds.
};

/// How a reference is cut up. Saved models depend on the defaults.
struct shard_layout {
    std::size_t group_records = 16;  ///< A shard is one tile of groups.
    std::size_t searched_shards = 6;
};

class record_index {
public:
    using word = std::uint16_t;
    static constexpr std::size_t word_count = 65536;

    struct word_facts {
        std::uint32_t holders;     ///< Records.
        std::uint16_t slot;        ///< Only if there are some.
        std::int16_t strand_bias;  ///< ln P less that of the reverse complement, in 256ths.
    };

    struct workspace {
        matrix_sum matrix;
        line_vector<std::uint16_t> sums;
        std::vector<std::uint64_t> shard_order;
        std::vector<std::uint32_t> shards;
        std::vector<std::uint32_t> places;
        std::vector<std::uint16_t> values;
        std::vector<std::uint64_t> chosen;
    };

    record_index(model& source, unsigned threads, shard_layout layout = {})
        : records_(source.records().size()),
          searched_shards_(layout.searched_shards),
          group_records_(
              std::max(layout.group_records, std::bit_ceil(divide_up(records_, word_matrix::max_items)))),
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
        const bool stored = store.has("index.words");
        if (!stored) count_holders(source);
        const auto words = store.get<word>("index.words");
        const auto holders = store.get<std::uint32_t>("index.holders", words.size());
        for (std::size_t slot = 0; slot < words.size(); ++slot)
            words_[words[slot]] = {holders[slot], static_cast<std::uint16_t>(slot), 0};
        std::vector<std::int32_t> logs(word_count);
        for (std::size_t w = 0; w < word_count; ++w) logs[w] = fixed_log(words_[w].holders + 0.5) >> 18;
        for (std::size_t w = 0; w < word_count; ++w)
            words_[w].strand_bias = static_cast<std::int16_t>(logs[w] - logs[reverse_complement_word<8>(w)]);
        const std::size_t shard_count = divide_up(records_, shard_records_);
        if (!stored) write_matrices(source, shard_count, holders, threads);
        for (std::size_t s = 0; s < shard_count; ++s)
            shards_.emplace_back(store, shard_name(s), shard_size(s), words.size());
        if (shard_count > 1)
            groups_.emplace(store, "index.groups", divide_up(records_, group_records_), words.size());
    }

    std::uint32_t records() const { return static_cast<std::uint32_t>(records_); }
    const word_facts& operator[](word w) const { return words_[w]; }

    /// Replaces `found` with the `count` best records and all that tie with them, by rising id.
    void search(std::span<const weighted_word> words, std::size_t count, record_range left_out,
                instruction_set isa, workspace& work, std::vector<scored_record>& found) const {
        choose_shards(words, isa, work);
        const std::size_t stride = shards_.front().padded_size();
        work.sums.resize(work.shards.size() * stride);
        for (std::size_t i = 0; i < work.shards.size(); ++i) {
            const word_matrix& shard = shards_[work.shards[i]];
            std::uint16_t* sums = &work.sums[i * stride];
            shard.sum(words, isa, work.matrix, sums);
            std::fill(sums + shard.padded_size(), sums + stride, 0);
            const auto [first, last] = within_shard(left_out, work.shards[i]);
            for (std::size_t item = first; item < last; ++item) sums[sum_place(item)] = 0;
        }
        LINNET_DISPATCH(isa, highest_sums(work.sums, count, work.places, work.values));
        work.chosen.assign(work.sums.size() / 64, 0);
        for (const std::uint32_t place : work.places)
            work.chosen[item_at(place) / 64] |= std::uint64_t{1} << item_at(place) % 64;
        found.clear();
        for (std::size_t i = 0; i < work.chosen.size(); ++i) {
            for (std::uint64_t bits = work.chosen[i]; bits != 0; bits &= bits - 1) {
                const auto item =
                    static_cast<std::uint32_t>(i * 64) + static_cast<std::uint32_t>(std::countr_zero(bits));
                const auto padded = static_cast<std::uint32_t>(stride);
                found.push_back(
                    {static_cast<record_id>(work.shards[item / padded] * shard_records_ + item % padded),
                     work.sums[sum_place(item)]});
            }
        }
    }

    /// Adds to each word's count the `records` that hold it.
    void count(std::span<const weighted_word> words, record_range records, instruction_set isa,
               std::uint32_t* counts) const {
        for (std::size_t s = records.first / shard_records_; s * shard_records_ < records.last; ++s) {
            const auto [first, last] = within_shard(records, s);
            shards_[s].count(words, first, last, isa, counts);
        }
    }

private:
    static std::string shard_name(std::size_t shard) { return "index." + std::to_string(shard); }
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

    /// Lists the distinct words of runs of records.
    class word_lister {
    public:
        explicit word_lister(const record_store& records) : records_(records) {}

        std::span<const word> operator()(std::size_t first, std::size_t last) {
            ++turn_;
            std::size_t count = 0;
            for (std::size_t r = first; r < std::min<std::size_t>(last, records_.size()); ++r) {
                records_.bases(static_cast<record_id>(r), bases_);
                kmer_encoder<8>().encode(bases_, words_);
                for (const word w : words_) {
                    distinct_[count] = w;
                    count += std::exchange(seen_in_[w], turn_) != turn_;
                }
            }
            return std::span(distinct_).first(count);
        }

    private:
        const record_store& records_;
        std::string bases_;
        std::vector<word> words_;
        std::vector<word> distinct_ = std::vector<word>(word_count + 1);
        std::vector<std::uint32_t> seen_in_ = std::vector<std::uint32_t>(word_count);
        std::uint32_t turn_ = 0;
    };

    void count_holders(model& source) const {
        std::vector<std::uint32_t> counts(word_count);
        word_lister list(source.records());
        for (std::size_t r = 0; r < records_; ++r) {
            for (const word w : list(r, r + 1)) ++counts[w];
        }
        std::vector<word> words;
        for (std::size_t w = 0; w < word_count; ++w) {
            if (counts[w] != 0) words.push_back(static_cast<word>(w));
        }
        std::erase(counts, 0U);
        source.sections().put("index.words", std::move(words));
        source.sections().put("index.holders", std::move(counts));
    }

    void write_matrices(model& source, std::size_t shard_count, std::span<const std::uint32_t> all_holders,
                        unsigned threads) const {
        std::vector<section_store> parts(shard_count > 1 ? shard_count + 1 : 1);
        parallel_for(parts.size(), threads, [&](std::size_t job, unsigned) {
            const std::size_t part = parts.size() - 1 - job;
            const bool is_shard = part < shard_count;
            const std::size_t first = is_shard ? part * shard_records_ : 0;
            const std::size_t step = is_shard ? 1 : group_records_;
            word_lister list(source.records());
            const std::size_t items = is_shard ? shard_size(part) : divide_up(records_, step);
            const auto words_of = [&](std::size_t item, const auto& visit) {
                for (const word w : list(first + item * step, first + (item + 1) * step))
                    visit(words_[w].slot);
            };
            std::vector<std::uint32_t> holders(all_holders.size());
            for (std::size_t item = 0; shard_count > 1 && item < items; ++item)
                words_of(item, [&](std::size_t slot) { ++holders[slot]; });
            word_matrix::write(parts[part], is_shard ? shard_name(part) : "index.groups", items,
                               shard_count > 1 ? holders : all_holders, words_of);
        });
        for (const section_store& part : parts) {
            for (const auto& [name, section] : part.all()) source.sections().put(name, section);
        }
    }

    /// No record holds more than its group, so a shard's best group is a ceiling for its records.
    void choose_shards(std::span<const weighted_word> words, instruction_set isa, workspace& work) const {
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
    std::vector<word_facts> words_ = std::vector<word_facts>(word_count);
    std::vector<word_matrix> shards_;
    std::optional<word_matrix> groups_;
};

}  // namespace linnet::detail

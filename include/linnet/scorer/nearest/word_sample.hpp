// SPDX-License-Identifier: MIT
/// \file
/// The words of a read that are searched for, and what each is worth.
#pragma once

#include <linnet/detail/log_of_product.hpp>
#include <linnet/table/record_lists.hpp>

namespace linnet::detail {

class word_sample {
public:
    std::size_t size = 0;
    std::vector<weighted_word> words;   ///< Those that some record holds.
    std::vector<float> inverse_priors;  ///< 1/P, for each of those.
    std::uint32_t total_weight = 0;     ///< The score of a record that holds the whole read.
    double mean_log_prior = 0;
    float unseen_share = 0;  ///< Words that next to no record holds, as sequencing errors make them.
    float rare_share = 0;
    float distinct_share = 0;  ///< Of all its words. About a half for mates that overlap wholly.

    /// `all` are a read's words, in order. They are weighed as if the records `left_out` were not there.
    /// Returns false if they are a few words over and over, as in poly-G.
    bool take(std::span<const list_id> all, const record_lists& lists, record_range left_out,
              instruction_set isa) {
        drop_repeats(all, lists);
        if (distinct_.size() < std::min<std::size_t>({all.size() / 4 + 8, 48, lists.size() / 2}))
            return false;
        distinct_share = static_cast<float>(distinct_.size()) / static_cast<float>(all.size());
        thin_out(lists.records());
        lost_.assign(words.size(), 0);
        lists.count(words, left_out, isa, lost_.data());
        weigh(lists, lists.records() - left_out.size());
        return true;
    }

private:
    static constexpr std::size_t most_words = 1536;

    /// Words that no record holds cannot be told apart, and all stay.
    void drop_repeats(std::span<const list_id> all, const record_lists& lists) {
        seen_.resize(divide_up(lists.size(), 64));
        distinct_.resize(all.size());
        std::size_t count = 0;
        for (const list_id list : all) {
            distinct_[count] = list;
            count += ~seen_[list / 64] >> list % 64 & 1;
            seen_[list / 64] |= std::uint64_t{list != empty_list} << list % 64;
        }
        distinct_.resize(count);
        for (const list_id list : distinct_) seen_[list / 64] = 0;
    }

    /// Neighbouring words say much the same, so the more each costs, the fewer are taken: down to every
    /// third, or in a long read every fourth. A base is then still in two 8-mers.
    void thin_out(std::size_t records) {
        const std::size_t all = distinct_.size();
        const std::size_t step = all >= 1000
                                     ? std::max<std::size_t>(4, divide_up(all, most_words))
                                     : std::clamp<std::size_t>(std::min(records / 8192, all / 50), 1, 3);
        size = divide_up(all, step);
        words.resize(size);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < all; i += step) {
            words[kept] = {distinct_[i], 0};
            kept += distinct_[i] != empty_list;
        }
        words.resize(kept);
    }

    /// A word weighs 1, and 1 more each time that its share of the records can be multiplied by 4.
    void weigh(const record_lists& lists, std::uint64_t records) {
        const auto unheld = static_cast<std::uint32_t>(size - words.size());
        std::uint32_t total = unheld * max_word_weight, unseen = unheld, rare = unheld;
        log_of_product surprise;
        inverse_priors.resize(words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::uint64_t holders = lists.holders(words[i].slot) - lost_[i];
            unsigned weight = 1;
            for (unsigned more = 1; more < max_word_weight; ++more)
                weight += holders << (2 * more) <= records;
            words[i].weight = static_cast<std::uint16_t>(weight);
            inverse_priors[i] = static_cast<float>(records + 1) / (static_cast<float>(holders) + 0.5F);
            surprise.multiply(inverse_priors[i]);
            total += weight;
            unseen += holders * 2048 <= records;
            rare += holders * 128 <= records;
        }
        total_weight = total;
        mean_log_prior = -(surprise.value() + unheld * std::log(2.0 * static_cast<double>(records + 1))) /
                         static_cast<double>(size);
        unseen_share = static_cast<float>(unseen) / static_cast<float>(size);
        rare_share = static_cast<float>(rare) / static_cast<float>(size);
    }

    std::vector<list_id> distinct_;
    std::vector<std::uint32_t> lost_;
    std::vector<std::uint64_t> seen_;  ///< A bit for each list; all clear between reads.
};

}  // namespace linnet::detail

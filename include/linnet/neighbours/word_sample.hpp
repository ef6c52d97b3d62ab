// SPDX-License-Identifier: MIT
/// \file
/// The 8-mers of a read that are looked up in the record index, and what each is worth.
#pragma once

#include <linnet/call.hpp>
#include <linnet/detail/log_of_product.hpp>
#include <linnet/neighbours/record_index.hpp>

#include <string>

namespace linnet::detail {

class word_sample {
public:
    static constexpr std::size_t fewest_words = 25;
    static constexpr std::size_t most_words = 1536;

    linnet::strand strand = strand::unknown;
    std::string bases;  ///< On that strand, each run of N as one.

    std::size_t size = 0;
    std::vector<weighted_word> words;   ///< Those that some record holds.
    std::vector<float> inverse_priors;  ///< 1/P, for each of those.
    std::uint32_t total_weight = 0;     ///< The score of a record that holds the whole read.
    double mean_log_prior = 0;
    double unseen_share = 0;  ///< Words that next to no record holds, as sequencing errors make them.
    double rare_share = 0;
    double distinct_share = 0;  ///< Of all its words. About a half for mates that overlap wholly.

    /// `read` is in the letters ACGTN. With `own_left_out`, each word is taken to have one holder less,
    /// or a record's own words would all seem known. Returns `classified` if the read is fit to search.
    call_status take(std::string_view read, const record_index& index, bool own_left_out) {
        orient(read, index);
        if (all_.size() < fewest_words) return call_status::too_short;
        const std::size_t with_repeats = all_.size();
        drop_repeats();
        if (all_.size() < std::min<std::size_t>(with_repeats / 4 + 8, 48))
            return call_status::no_match;  // Such as poly-G.
        distinct_share = static_cast<double>(all_.size()) / static_cast<double>(with_repeats);
        weigh(index, own_left_out ? 1 : 0);
        return call_status::classified;
    }

private:
    /// The strand with the likelier words; a tie goes to the alphabetically smaller.
    void orient(std::string_view read, const record_index& index) {
        bases = read;
        if (read.find("NN") != std::string_view::npos) {
            bases.erase(
                std::unique(bases.begin(), bases.end(), [](char a, char b) { return a == 'N' && b == 'N'; }),
                bases.end());
        }
        kmer_encoder<8>().encode(bases, all_);
        std::int64_t bias = 0;
        for (const auto word : all_) bias += index[word].strand_bias;
        if (bias <= 0) reverse_complement(bases, turned_);
        strand = bias < 0 || (bias == 0 && turned_ < bases) ? strand::reverse : strand::forward;
        if (strand == strand::reverse) {
            bases = turned_;
            kmer_encoder<8>().encode(bases, all_);
        }
    }

    void drop_repeats() {
        std::size_t distinct = 0;
        for (const auto word : all_) {
            all_[distinct] = word;
            distinct += ~seen_[word / 64] >> word % 64 & 1;
            seen_[word / 64] |= std::uint64_t{1} << word % 64;
        }
        all_.resize(distinct);
        for (const auto word : all_) seen_[word / 64] = 0;
    }

    /// A word weighs 1, and 1 more each time that its share of the records can be multiplied by 4.
    void weigh(const record_index& index, std::uint32_t own) {
        // Neighbouring words say much the same, so where each costs much, every second one will do.
        const std::uint64_t records = index.records();
        const std::size_t step = std::max<std::size_t>(records > 16384 && all_.size() >= 100 ? 2 : 1,
                                                       divide_up(all_.size(), most_words));
        size = divide_up(all_.size(), step);
        words.resize(size);
        inverse_priors.resize(size);
        std::size_t kept = 0;
        std::uint32_t total = 0;
        std::uint32_t unseen = 0;
        std::uint32_t rare = 0;
        log_of_product surprise;
        for (std::size_t i = 0; i < all_.size(); i += step) {
            const auto facts = index[all_[i]];
            const std::uint64_t holders = std::max(facts.holders, own) - own;
            unsigned weight = 1;
            for (unsigned more = 1; more < max_word_weight; ++more)
                weight += holders << (2 * more) <= records;
            words[kept] = {facts.slot, static_cast<std::uint16_t>(weight)};
            inverse_priors[kept] = static_cast<float>(records + 1) / (static_cast<float>(holders) + 0.5F);
            surprise.multiply(inverse_priors[kept]);
            kept += facts.holders != 0;
            total += weight;
            unseen += holders * 2048 <= records;
            rare += holders * 128 <= records;
        }
        words.resize(kept);
        total_weight = total;
        mean_log_prior = -surprise.value() / static_cast<double>(size);
        unseen_share = unseen / static_cast<double>(size);
        rare_share = rare / static_cast<double>(size);
    }

    std::string turned_;
    std::vector<record_index::word> all_;
    std::array<std::uint64_t, record_index::word_count / 64> seen_{};  ///< All clear between reads.
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// Finds the sequence that a read is nearest to, on either strand: shortlist by shared words, then align.
#pragma once

#include <linnet/study/variants/aligner.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace linnet::study::detail {

struct centre_hit {
    std::uint32_t centre;
    bool turned;  ///< Whether the read is on the other strand.
};

struct placement : centre_hit {
    alignment aligned;
};

/// Sequences, numbered as they are added, and the words that they hold.
class centre_index {
public:
    /// One word in `sparseness` is kept.
    explicit centre_index(std::uint32_t sparseness = 2) : most_hash_(~std::uint32_t{0} / sparseness) {}

    std::uint32_t size() const { return static_cast<std::uint32_t>(centres_.size()); }
    const std::string& operator[](std::size_t centre) const { return centres_[centre]; }

    void add(std::string marked) {
        std::vector<word> words;
        find_words(marked, words);
        for (const auto& [hash, turned] : words) {
            if (2 * used_ >= lists_.size()) grow();
            word_list& list = lists_[slot_of(hash)];
            if (list.size == 0) ++used_;
            if (list.size != 0 && postings_[list.last].holder / 2 == size()) continue;
            postings_.push_back({2 * size() + turned, list.last});
            list = {hash, list.size + 1, static_cast<std::uint32_t>(postings_.size() - 1)};
        }
        centres_.push_back(std::move(marked));
    }

private:
    friend class centre_search;
    static constexpr unsigned word_length = 13;  ///< Odd, so that a word has a middle.

    struct word {
        std::uint32_t hash;    ///< Of both its strands, and of no other word.
        std::uint32_t turned;  ///< 0 or 1.
    };
    struct word_list {
        std::uint32_t hash = 0, size = 0, last = 0;
    };
    struct posting {
        std::uint32_t holder;  ///< Twice the centre, and 1 if it holds the word's other strand.
        std::uint32_t earlier;
    };

    /// Replaces `words` with those that are kept.
    void find_words(std::string_view marked, std::vector<word>& words) const {
        words.resize(marked.size());
        word* out = words.data();
        const std::uint32_t most_hash = most_hash_;
        std::uint32_t own = 0, other = 0, run = 0;
        for (const char base : marked) {
            const std::uint32_t code = base_code(base);
            run = (run + 1) * static_cast<std::uint32_t>(code < ambiguous_code);
            own = (own << 2 | (code & 3)) & ((1U << 2 * word_length) - 1);
            other = other >> 2 | (~code & 3) << (2 * word_length - 2);
            // The strand whose middle base is A or C stands for both. A branch here would be a coin's toss.
            const std::uint32_t turned = own >> word_length & 1;
            const std::uint32_t hash = (own ^ ((own ^ other) & -turned)) * 0x9E3779B1U;
            *out = {hash, turned};
            out += static_cast<int>(run >= word_length) & static_cast<int>(hash <= most_hash);
        }
        words.resize(static_cast<std::size_t>(out - words.data()));
    }

    std::size_t slot_of(std::uint32_t hash) const {
        std::size_t slot = (hash ^ hash >> 15) & (lists_.size() - 1);
        while (lists_[slot].size != 0 && lists_[slot].hash != hash) slot = (slot + 1) & (lists_.size() - 1);
        return slot;
    }

    void grow() {
        for (const word_list& list : std::exchange(lists_, std::vector<word_list>(2 * lists_.size()))) {
            if (list.size != 0) lists_[slot_of(list.hash)] = list;
        }
    }

    std::uint32_t most_hash_;
    std::vector<std::string> centres_;
    std::vector<word_list> lists_ = std::vector<word_list>(256);
    std::size_t used_ = 0;
    std::vector<posting> postings_;
};

/// Holds scratch space: one per thread.
class centre_search {
public:
    static constexpr std::uint32_t any_centre = std::numeric_limits<std::uint32_t>::max();
    static constexpr std::size_t most_hits = 4;

    /// Up to `wanted` of the centres numbered under `bound` that share most words with the read; of equals,
    /// the first. Only the read's rarest words vote, so the time does not grow with the index.
    std::vector<centre_hit> shortlist(const centre_index& index, std::string_view read,
                                      std::uint32_t bound = any_centre, std::size_t wanted = most_hits) {
        constexpr std::size_t votes_per_word = 4;
        index.find_words(read, words_);
        lists_.resize(words_.size());
        std::array<std::size_t, 33> votes_by_rarity{};
        for (std::size_t w = 0; w < words_.size(); ++w) {
            lists_[w] = index.lists_[index.slot_of(words_[w].hash)];
            votes_by_rarity[rarity(lists_[w])] += lists_[w].size;
        }
        std::size_t budget = votes_per_word * words_.size(), last = 0;
        while (last + 1 < votes_by_rarity.size() && votes_by_rarity[last] <= budget)
            budget -= votes_by_rarity[last++];

        votes_.resize(2 * std::size_t{index.size()});
        voted_.resize(std::max(voted_.size(), votes_.size() + 1));
        std::uint32_t* voted_end = voted_.data();
        for (std::size_t w = 0; w < words_.size(); ++w) {
            const centre_index::word_list& list = lists_[w];
            if (rarity(list) > last || (rarity(list) == last && budget == 0)) continue;
            if (rarity(list) == last) budget -= std::min<std::size_t>(budget, list.size);
            for (std::uint32_t left = list.size, at = list.last; left-- > 0;
                 at = index.postings_[at].earlier) {
                const std::uint32_t holder = index.postings_[at].holder ^ words_[w].turned;
                *voted_end = holder;
                voted_end += static_cast<int>(votes_[holder]++ == 0);
            }
        }
        // More votes sort first, and then lower numbers.
        std::array<std::uint64_t, most_hits> best{};
        for (const std::uint32_t holder : std::span(voted_.data(), voted_end)) {
            std::uint64_t rank = std::uint64_t{std::exchange(votes_[holder], 0)} << 32 | ~holder;
            if (rank < best.back() || holder / 2 >= bound) continue;
            for (std::uint64_t& kept : best) {
                if (rank > kept) std::swap(rank, kept);
            }
        }
        std::vector<centre_hit> hits;
        hits.reserve(most_hits);
        for (const std::uint64_t rank : std::span(best).first(wanted)) {
            const auto holder = static_cast<std::uint32_t>(~rank);
            if (rank != 0 && 3 * (rank >> 32) >= best[0] >> 32) hits.push_back({holder / 2, holder % 2 != 0});
        }
        return hits;
    }

    std::optional<alignment> align(std::string_view centre, std::string_view read, bool turned,
                                   std::size_t most_edits) {
        if (turned) turn(read, turned_);
        return aligner_.align(centre, turned ? turned_ : read, most_edits);
    }

    /// The shortlisted centre that takes the fewest edits, where each base of the read that it does not
    /// cover counts as `overhang_cost` of one; of equals, the first.
    std::optional<placement> nearest(const centre_index& index, std::string_view read, std::size_t most_edits,
                                     double overhang_cost) {
        if (read.size() < min_variant_length || read.size() > max_variant_length) return std::nullopt;
        std::optional<placement> best;
        double least = 0;
        for (const centre_hit& hit : shortlist(index, read)) {
            auto aligned = align(index[hit.centre], read, hit.turned, most_edits);
            if (!aligned) continue;
            const std::size_t overhang = read.size() - std::min(read.size(), aligned->read_length());
            const double cost = static_cast<double>(aligned->differences.size()) +
                                overhang_cost * static_cast<double>(overhang);
            if (best && std::pair(least, best->centre) < std::pair(cost, hit.centre)) continue;
            least = cost;
            most_edits = std::min(most_edits, static_cast<std::size_t>(cost));
            best = placement{hit, std::move(*aligned)};
        }
        return best;
    }

private:
    static std::size_t rarity(const centre_index::word_list& list) {
        return static_cast<std::size_t>(std::bit_width(list.size));
    }

    aligner aligner_;
    std::string turned_;
    std::vector<centre_index::word> words_;
    std::vector<centre_index::word_list> lists_;
    std::vector<std::uint32_t> votes_, voted_;
};

}  // namespace linnet::study::detail

// SPDX-License-Identifier: MIT
/// \file
/// The best classes by Wang's score, without visiting most of them.
///
/// With f words, a class of M records scores the sum of ln P, less f ln(M + 1), plus a gain of
/// ln(1 + m/P) for each word that it holds. Short lists are added up in full. A long list has a ceiling
/// for each block of classes, and only blocks whose ceilings can reach the best are scored. Neighbouring
/// words mostly share a list, which is then added once.
#pragma once

#include <linnet/scorer/best_hits.hpp>
#include <linnet/scorer/wang/log_priors.hpp>

#include <array>

namespace linnet::detail {

class wang_ranking {
public:
    struct run {
        const word_lists::header* list;
        std::int64_t words;
    };

    struct workspace {
        std::vector<run> runs;
        std::vector<run> long_runs;
        std::vector<std::int64_t> gains;  ///< By class, from short lists; zero between reads.
        std::vector<std::int64_t> short_ceilings;
        std::vector<float> ceilings;
        best_hits hits;
    };

    /// With `store_gains`, each entry's gain is kept in the model: faster, and larger.
    wang_ranking(section_store& store, const word_lists& lists, bool store_gains)
        : lists_(lists),
          priors_(lists),
          penalties_(lists.block_count() * block),
          least_penalties_(lists.block_count(), std::numeric_limits<std::int32_t>::max()) {
        for (class_id c = 0; c < lists.owners().size(); ++c) {
            penalties_[c] = fixed_log(lists.owners().record_count(c) + 1.0);
            least_penalties_[c / block] = std::min(least_penalties_[c / block], penalties_[c]);
        }
        if (store_gains) {
            if (!store.has("wang.gains")) store.put("wang.gains", all_gains());
            gains_ = store.get<std::int32_t>("wang.gains", lists.entries());
        }
        if (!store.has("wang.ceilings")) store.put("wang.ceilings", all_ceilings());
        ceilings_ = store.get<float>("wang.ceilings", lists.directory_count() * lists.block_count());
    }

    std::span<const hit> rank(std::span<const list_id> words, std::size_t count, double margin,
                              workspace& work) const {
        const std::int64_t common = collect_runs(words, work);
        const auto total_words = static_cast<std::int64_t>(words.size());
        bound_blocks(total_words, work);
        // Covers the rounding of the ceilings and of their sums.
        const double rounding = 1e-5 * static_cast<double>(words.size() * (work.long_runs.size() + 2));
        work.hits.start(count, margin);

        for (std::size_t visited = 0; visited < work.ceilings.size(); ++visited) {
            const auto highest = std::max_element(work.ceilings.begin(), work.ceilings.end());
            if (*highest + rounding + static_cast<double>(common) / steps_per_nat < work.hits.threshold())
                break;
            *highest = std::numeric_limits<float>::lowest();
            score_block(static_cast<std::size_t>(highest - work.ceilings.begin()), total_words, common, work);
            work.hits.settle();
        }
        for (const run& next : work.runs) {
            for (const class_id c : lists_.classes(*next.list)) work.gains[c] = 0;
        }
        return work.hits.finish();
    }

private:
    static constexpr std::size_t block = word_lists::block_classes;

    std::int32_t gain(const word_lists::header& list, std::size_t entry) const {
        if (!gains_.empty()) return gains_[list.first + entry];
        return fixed_log(1 + lists_.counts(list)[entry] /
                                 word_prior(list.holders, lists_.owners().total_records()));
    }

    /// Returns the part of the score that all classes share.
    std::int64_t collect_runs(std::span<const list_id> words, workspace& work) const {
        work.runs.resize(words.size() + 1);
        std::size_t count = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            work.runs[count] = {&lists_[words[i]], static_cast<std::int64_t>(i + 1)};
            __builtin_prefetch(work.runs[count].list);
            count += i + 1 == words.size() || words[i + 1] != words[i];
        }
        work.long_runs.resize(count + 1);
        std::size_t shorts = 0;
        std::size_t longs = 0;
        std::int64_t common = 0;
        for (std::int64_t start = 0; run next : std::span(work.runs).first(count)) {
            next.words -= std::exchange(start, next.words);
            common += next.words * priors_.of(*next.list);
            const bool is_long = next.list->directory != word_lists::no_directory;
            work.runs[shorts] = work.long_runs[longs] = next;
            shorts += !is_long;
            longs += is_long;
        }
        work.runs.resize(shorts);
        work.long_runs.resize(longs);
        for (const run& next : work.runs) {
            __builtin_prefetch(lists_.classes(*next.list).data());
            if (!gains_.empty()) __builtin_prefetch(gains_.data() + next.list->first);
        }
        return common;
    }

    void bound_blocks(std::int64_t total_words, workspace& work) const {
        const std::size_t blocks = lists_.block_count();
        work.ceilings.assign(blocks, 0);
        std::int64_t other_words = total_words;
        for (const run& next : work.long_runs) {
            other_words -= next.words;
            const float* ceilings = &ceilings_[next.list->directory * blocks];
            for (std::size_t b = 0; b < blocks; ++b)
                work.ceilings[b] += static_cast<float>(next.words) * ceilings[b];
        }
        work.gains.resize(penalties_.size());
        work.short_ceilings.resize(blocks);
        for (std::size_t b = 0; b < blocks; ++b) work.short_ceilings[b] = -other_words * least_penalties_[b];
        for (const run& next : work.runs) {
            const auto owners = lists_.classes(*next.list);
            for (std::size_t i = 0; i < owners.size(); ++i) {
                const class_id c = owners[i];
                work.gains[c] += next.words * gain(*next.list, i);
                work.short_ceilings[c / block] =
                    std::max(work.short_ceilings[c / block], work.gains[c] - other_words * penalties_[c]);
            }
        }
        for (std::size_t b = 0; b < blocks; ++b)
            work.ceilings[b] +=
                static_cast<float>(static_cast<double>(work.short_ceilings[b]) / steps_per_nat);
    }

    void score_block(std::size_t index, std::int64_t total_words, std::int64_t common,
                     workspace& work) const {
        const std::size_t first = index * block;
        if (!gains_.empty()) {
            for (const run& next : work.long_runs)
                __builtin_prefetch(&gains_[next.list->first + lists_.block_of(*next.list, index).first]);
        }
        std::array<std::int64_t, block> scores;
        for (std::size_t i = 0; i < block; ++i)
            scores[i] = common + work.gains[first + i] - total_words * penalties_[first + i];
        for (const run& next : work.long_runs) {
            const word_lists::block& part = lists_.block_of(*next.list, index);
            std::size_t entry = part.first;
            for (std::uint64_t owners = part.classes(); owners != 0; owners &= owners - 1) {
                scores[static_cast<std::size_t>(std::countr_zero(owners))] +=
                    next.words * gain(*next.list, entry++);
            }
        }
        for (std::size_t c = first; c < std::min<std::size_t>(first + block, lists_.owners().size()); ++c) {
            work.hits.offer(lists_.owners().taxon(static_cast<class_id>(c)),
                            static_cast<double>(scores[c - first]) / steps_per_nat);
        }
    }

    std::vector<std::int32_t> all_gains() const {
        std::vector<std::int32_t> gains;
        gains.reserve(lists_.entries());
        for (list_id list = 0; list < lists_.size(); ++list) {
            const auto counts = lists_.counts(list);
            for (std::size_t i = 0; i < counts.size(); ++i)
                gains.push_back(i > 0 && counts[i] == counts[i - 1] ? gains.back() : gain(lists_[list], i));
        }
        return gains;
    }

    /// The highest gain less penalty of any class in each block, whether or not it holds the word.
    std::vector<float> all_ceilings() const {
        std::vector<float> ceilings;
        ceilings.reserve(lists_.directory_count() * lists_.block_count());
        std::vector<double> highest(lists_.block_count());
        for (list_id list = 0; list < lists_.size(); ++list) {
            if (lists_[list].directory == word_lists::no_directory) continue;
            const double prior = word_prior(lists_[list].holders, lists_.owners().total_records());
            const auto owners = lists_.classes(list);
            const auto counts = lists_.counts(list);
            std::fill(highest.begin(), highest.end(), 0);
            for (std::size_t i = 0; i < owners.size(); ++i) {
                double& best = highest[owners[i] / block];
                best = std::max(best, (counts[i] + prior) / (lists_.owners().record_count(owners[i]) + 1.0));
            }
            for (std::size_t b = 0; b < highest.size(); ++b) {
                const double absent = -least_penalties_[b] / steps_per_nat;
                ceilings.push_back(static_cast<float>(
                    highest[b] == 0 ? absent : std::max(absent, std::log(highest[b] / prior))));
            }
        }
        return ceilings;
    }

    word_lists lists_;
    log_priors priors_;
    std::vector<std::int32_t> penalties_;        ///< ln(M + 1), by class.
    std::vector<std::int32_t> least_penalties_;  ///< By block.
    std::span<const std::int32_t> gains_;
    std::span<const float> ceilings_;
};

}  // namespace linnet::detail

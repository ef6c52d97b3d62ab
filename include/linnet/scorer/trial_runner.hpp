// SPDX-License-Identifier: MIT
/// \file
/// Finds the exact winners of a bootstrap's trials: `trial_scan` shortlists, and where it leaves more
/// than one class they are scored term by term, in the order drawn.
#pragma once

#include <linnet/scorer/trial_scan.hpp>

#include <limits>

namespace linnet::detail {

template <class Terms>
class trial_runner {
public:
    struct workspace {
        struct word {
            typename Terms::part part;
            typename Terms::sum term;
            class_id owner;  ///< The class that `term` is for.
        };
        trial_scan scan;
        std::vector<std::uint32_t> rivals;  ///< By trial.
        std::vector<std::uint64_t> contested;
        std::vector<typename Terms::sum> scores;
        std::vector<typename Terms::sum> best;
        std::vector<word> words;
        std::vector<std::uint32_t> every_word;
        std::vector<std::pair<std::uint32_t, const std::uint32_t*>> wanted;
        trial_winners winners;
    };

    trial_runner(section_store& store, const word_lists& lists)
        : lists_(lists), table_(store, lists, Terms{}) {}

    /// `words` must not be empty.
    const trial_winners& run(std::span<const list_id> words, const trial_set& trials, instruction_set isa,
                             workspace& work) const {
        trial_scan& scan = work.scan;
        scan.lay_out(table_, lists_, words, trials);
        LINNET_DISPATCH(isa, scan_trials(scan));
        std::erase_if(scan.candidates, [&](const trial_scan::candidate& c) {
            return c.shortfall > scan.bound[c.trial] || c.owner >= lists_.owners().size();
        });
        score_contested(words, trials, work);

        work.contested.clear();
        for (std::size_t i = 0; i < scan.candidates.size(); ++i) {
            const auto& c = scan.candidates[i];
            if (work.rivals[c.trial] == 1 || work.scores[i] == work.best[c.trial])
                work.contested.push_back(std::uint64_t{c.trial} << 32 | c.owner);
        }
        std::sort(work.contested.begin(), work.contested.end());
        work.winners.clear();
        for (const std::uint64_t winner : work.contested) {
            if (winner >> 32 != work.winners.size()) work.winners.end_group();
            work.winners.values.push_back(lists_.owners().taxon(static_cast<class_id>(winner)));
        }
        work.winners.end_group();
        return work.winners;
    }

private:
    static constexpr class_id nobody = ~class_id{0};

    /// A class at a time, so that each of its terms is computed once.
    void score_contested(std::span<const list_id> words, const trial_set& trials, workspace& work) const {
        const auto& candidates = work.scan.candidates;
        work.rivals.assign(trials.size() + 1, 0);
        for (const auto& c : candidates) ++work.rivals[c.trial];
        work.contested.clear();
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (work.rivals[candidates[i].trial] > 1)
                work.contested.push_back(std::uint64_t{candidates[i].owner} << 32 | i);
        }
        if (work.contested.empty()) return;
        std::sort(work.contested.begin(), work.contested.end());

        work.scores.resize(candidates.size());
        work.best.assign(trials.size() + 1, std::numeric_limits<typename Terms::sum>::lowest());
        work.every_word.resize(words.size());
        std::iota(work.every_word.begin(), work.every_word.end(), 0);
        work.wanted.resize(words.size() + 1);
        work.words.resize(words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            work.words[i] = {Terms::word_part(lists_[words[i]].holders, lists_.owners().total_records()), 0,
                             nobody};
        }
        const auto draws_of = [&](std::uint64_t key) {
            const std::size_t trial = candidates[key & 0xFFFFFFFF].trial;
            return trial < trials.size() ? trials[trial] : std::span<const std::uint32_t>(work.every_word);
        };
        for (auto first = work.contested.begin(), last = first; first != work.contested.end(); first = last) {
            const auto owner = static_cast<class_id>(*first >> 32);
            std::size_t wanted = 0;
            for (; last != work.contested.end() && *last >> 32 == owner; ++last) {
                for (const std::uint32_t i : draws_of(*last)) {
                    work.wanted[wanted].first = i;
                    wanted += std::exchange(work.words[i].owner, owner) != owner;
                }
            }
            compute_terms(words, owner, wanted, work);
            for (; first != last; ++first) {
                typename Terms::sum score = 0;
                for (const std::uint32_t i : draws_of(*first)) score += work.words[i].term;
                work.scores[*first & 0xFFFFFFFF] = score;
                auto& best = work.best[candidates[*first & 0xFFFFFFFF].trial];
                best = std::max(best, score);
            }
        }
    }

    /// Finds all the counts before it reads any, so that the cache misses overlap.
    void compute_terms(std::span<const list_id> words, class_id owner, std::size_t count,
                       workspace& work) const {
        const auto wanted = std::span(work.wanted).first(count);
        const std::uint32_t members = lists_.owners().record_count(owner);
        for (const auto& next : wanted) lists_.prefetch(words[next.first], owner);
        for (auto& [i, place] : wanted) {
            place = lists_.find_count(words[i], owner);
            if (members > 1) __builtin_prefetch(place);
        }
        const auto part = Terms::class_part(members);
        for (const auto& [i, place] : wanted) {
            work.words[i].term = Terms::term(work.words[i].part, part,
                                             place == nullptr ? 0
                                             : members == 1   ? 1
                                                              : *place);
        }
    }

    word_lists lists_;
    trial_table table_;
};

}  // namespace linnet::detail

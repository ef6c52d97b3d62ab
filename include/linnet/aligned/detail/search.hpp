// SPDX-License-Identifier: MIT
/// \file
/// The greedy stochastic search for the labelling with the highest likelihood.
#pragma once

#include <linnet/aligned/detail/draws.hpp>
#include <linnet/aligned/detail/linkage.hpp>
#include <linnet/aligned/labelling.hpp>

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace linnet::aligned::detail {

/// Improves a labelling in which every item has a class. Each operator visits in random order, makes
/// only moves that raise the likelihood, and says whether it made one. Training rows never move, and a
/// class without rows is a destination like any other.
class greedy_search {
public:
    greedy_search(labelling& state, const hamming_distance& distance, seeded_random& random)
        : state_(state),
          distance_(distance),
          random_(random),
          group_(state.task().items.sites()),
          trees_(state.classes()) {}

    /// Applies the operators until none helps.
    void run() {
        for (bool improved = true; improved;) {
            while (move_items()) {
            }
            improved = merge();
            improved |= split_in_two();
            improved |= split_in_many();
        }
    }

    /// i. Moves each item to its best class.
    bool move_items() {
        bool moved = false;
        for (const std::uint32_t item : random_order(state_.size(), random_)) {
            const auto gains = state_.gains(item);
            const auto best = std::max_element(gains.begin(), gains.end());
            if (*best <= gains[state_[item]] + least_rise) continue;
            state_.move(item, static_cast<class_id>(best - gains.begin()));
            moved = true;
        }
        return moved;
    }

    /// ii. Gives all of one class's items to another, for the pair that gains most.
    bool merge() {
        list_members();
        group_move best;
        for (const class_id from : random_order(state_.classes(), random_)) consider(members_[from], best);
        return apply(best);
    }

    /// iii. Splits each class's items in two, and makes the best move of one part.
    bool split_in_two() {
        return split([](std::size_t) { return std::size_t{2}; });
    }

    /// iv. As iii, with a part for every five items, and at most 20.
    bool split_in_many() {
        return split([](std::size_t items) { return std::min<std::size_t>(20, (items + 4) / 5); });
    }

private:
    /// 1e-5 nats: less may be the rounding of equal scores.
    static constexpr auto least_rise = static_cast<log_score>(1e-5 / log_score_unit);

    /// Enough for a cut into 20 parts, in a tree that is rebuilt whenever its class changes.
    static constexpr std::size_t split_leaves = 400;

    struct group_move {
        std::vector<std::uint32_t> items;
        class_id to = unlabelled;
        log_score rise = least_rise;
    };

    struct cached_tree {
        std::vector<std::uint32_t> items;
        dendrogram tree;
    };

    template <class PartCount>
    bool split(const PartCount& part_count) {
        list_members();
        bool moved = false;
        for (const class_id from : random_order(state_.classes(), random_)) {
            const std::size_t parts = part_count(members_[from].size());
            if (members_[from].size() < 2 || parts < 2) continue;
            cached_tree& cached = trees_[from];
            if (cached.items != members_[from])
                cached = {members_[from], dendrogram(distance_, members_[from], split_leaves, 1)};
            group_move best;
            for (const item_group part : cached.tree.cut(parts)) consider(part, best);
            if (!apply(best)) continue;
            moved = true;
            list_members();
        }
        return moved;
    }

    /// Replaces `best` if `items`, which share a class, have a better move. Any of them that may not take
    /// a class would stay behind.
    void consider(item_group items, group_move& best) {
        const problem& task = state_.task();
        std::vector<std::uint32_t> movers;
        std::vector<std::uint32_t> counted;
        log_score staying = 0;
        bool tried_empty = false;
        for (class_id to = 0; !items.empty() && to < state_.classes(); ++to) {
            const class_id from = state_[items.front()];
            if (to == from || (state_.tally(to).rows == 0 && std::exchange(tried_empty, true))) continue;
            movers.clear();
            std::copy_if(items.begin(), items.end(), std::back_inserter(movers),
                         [&](std::uint32_t item) { return task.allows(item, to); });
            if (movers.empty()) continue;
            if (movers != counted) {
                counted = movers;
                group_.clear();
                for (const std::uint32_t item : movers) group_.add(task.items[item]);
                staying = task.model.gain_within(group_, state_.tally(from));
            }
            const log_score gain = task.model.gain(group_, state_.tally(to), staying + best.rise);
            if (gain != impossible) best = {movers, to, gain - staying};
        }
    }

    bool apply(const group_move& move) {
        for (const std::uint32_t item : move.items) state_.move(item, move.to);
        return !move.items.empty();
    }

    void list_members() {
        members_.resize(state_.classes());
        for (auto& items : members_) items.clear();
        for (std::uint32_t item = 0; item < state_.size(); ++item) members_[state_[item]].push_back(item);
    }

    labelling& state_;
    const hamming_distance& distance_;
    seeded_random& random_;
    tally group_;
    std::vector<std::vector<std::uint32_t>> members_;
    std::vector<cached_tree> trees_;
};

/// Runs `searches` searches, each from the labels that `start(index, random)` returns, and answers with
/// the best labelling found, the first of equals. Its probabilities are conditional on the other labels.
template <class Start>
posterior best_of_searches(const problem& task, const hamming_distance& distance, unsigned searches,
                           std::uint64_t seed, const Start& start) {
    if (searches == 0) throw error("the number of searches is 0; ask for one or more");
    std::vector<std::vector<class_id>> found(searches);
    std::vector<log_score> scores(searches);
    linnet::detail::parallel_for(searches, task.threads, [&](std::size_t index, unsigned /*worker*/) {
        seeded_random random = random_for_run(seed, index);
        labelling state(task);
        state.assign(start(index, random));
        greedy_search(state, distance, random).run();
        found[index] = state.labels();
        scores[index] = state.log_likelihood();
    });
    const auto best = std::max_element(scores.begin(), scores.end());
    posterior answer(task.items.size(), task.classes());
    answer.labels = found[static_cast<std::size_t>(best - scores.begin())];
    answer.log_likelihood = to_nats(*best);
    labelling state(task);
    state.assign(answer.labels);
    for (std::size_t item = 0; item < state.size(); ++item) {
        softmax(state.gains(item), answer.row(item));
        ++answer.counts[state[item]];
    }
    return answer;
}

}  // namespace linnet::aligned::detail

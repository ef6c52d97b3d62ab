// SPDX-License-Identifier: MIT
/// \file
/// One Markov chain over labellings, which visits each in proportion to its likelihood.
///
/// Similar items hold each other in a class, so a chain that relabels one item at a time is soon stuck.
/// This one also moves the groups of a tree over the items. The tree does not depend on the labels, which
/// keeps those moves reversible.
#pragma once

#include <linnet/aligned/detail/draws.hpp>
#include <linnet/aligned/detail/linkage.hpp>
#include <linnet/aligned/labelling.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace linnet::aligned::detail {

class gibbs_chain {
public:
    gibbs_chain(labelling& state, const dendrogram& tree, seeded_random& random)
        : state_(state),
          tree_(tree),
          random_(random),
          probabilities_(state.classes()),
          gains_(state.classes()),
          closed_(state.classes()),
          first_(state.task().items.sites()),
          second_(state.task().items.sites()) {}

    /// Draws each label afresh, calling `observe(item, probabilities)` with what it was drawn from, then
    /// tries some group moves.
    template <class Observer>
    void sweep(const Observer& observe) {
        for (std::size_t item = 0; item < state_.size(); ++item) {
            softmax(state_.gains(item), probabilities_);
            observe(item, std::span<const double>(probabilities_));
            state_.move(item, pick(probabilities_, random_));
        }
        // A group move costs about as much as thirty single ones.
        const std::size_t tries = std::min(tree_.inner_nodes(), 8 + state_.size() / 64);
        for (std::size_t left = tries; left > 0; --left) {
            move_group(tree_[random_.below(tree_.inner_nodes())]);
            swap_classes(tree_[random_.below(tree_.inner_nodes())]);
        }
    }

private:
    /// The items of the node that share a random one's class draw a class together: that one, or one that
    /// the node has no items in.
    void move_group(item_group node) {
        const column_model& model = state_.task().model;
        const class_id from = state_[node[random_.below(node.size())]];
        std::fill(closed_.begin(), closed_.end(), false);
        for (const std::uint32_t item : node) closed_[state_[item]] = true;
        for (class_id to = 0; to < state_.classes(); ++to)
            closed_[to] = closed_[to] || !may_move(node, from, to);
        if (std::find(closed_.begin(), closed_.end(), false) == closed_.end()) return;
        gather(node, from, first_);
        const log_score staying = model.gain_within(first_, state_.tally(from));
        const log_score floor = staying - to_log_score(negligible_nats);
        for (class_id to = 0; to < state_.classes(); ++to)
            gains_[to] = closed_[to] ? impossible : model.gain(first_, state_.tally(to), floor);
        gains_[from] = staying;
        softmax(gains_, probabilities_);
        const class_id to = pick(probabilities_, random_);
        if (to != from) exchange(node, from, to);
    }

    /// A Metropolis step: within the node, the classes of two random items change places.
    void swap_classes(item_group node) {
        const class_id one = state_[node[random_.below(node.size())]];
        const class_id other = state_[node[random_.below(node.size())]];
        if (one == other || !may_move(node, one, other) || !may_move(node, other, one)) return;
        const column_model& model = state_.task().model;
        gather(node, one, first_);
        gather(node, other, second_);
        const log_score before =
            model.gain_within(first_, state_.tally(one)) + model.gain_within(second_, state_.tally(other));
        exchange(node, one, other);
        const log_score after =
            model.gain_within(first_, state_.tally(other)) + model.gain_within(second_, state_.tally(one));
        if (std::log(random_.uniform()) >= to_nats(after - before)) exchange(node, one, other);
    }

    bool may_move(item_group node, class_id from, class_id to) const {
        return std::all_of(node.begin(), node.end(), [&](std::uint32_t item) {
            return state_[item] != from || state_.task().allows(item, to);
        });
    }

    void gather(item_group node, class_id of, tally& counts) const {
        counts.clear();
        for (const std::uint32_t item : node) {
            if (state_[item] == of) counts.add(state_.task().items[item]);
        }
    }

    void exchange(item_group node, class_id one, class_id other) {
        for (const std::uint32_t item : node) {
            if (state_[item] == one || state_[item] == other) state_.move(item, state_[item] ^ one ^ other);
        }
    }

    labelling& state_;
    const dendrogram& tree_;
    seeded_random& random_;
    std::vector<double> probabilities_;
    std::vector<log_score> gains_;
    std::vector<bool> closed_;
    tally first_, second_;
};

}  // namespace linnet::aligned::detail

// SPDX-License-Identifier: MIT
/// \file
/// What a scorer must do.
#pragma once

#include <linnet/call.hpp>
#include <linnet/detail/simd.hpp>
#include <linnet/scorer/trials.hpp>
#include <linnet/table/word_lists.hpp>

#include <concepts>
#include <span>

namespace linnet {

/// Turns a read's words, given as their lists, into ranked hits. The constructor finds its sections in
/// the store, or computes and adds them. Threads share one scorer, and each has a `workspace`.
///
/// - `distinct_words`: whether a word that a read repeats is passed in once.
/// - `strand_support`: of a read's two strands, the one with more is scored.
/// - `rank(words, count, margin, work)`: the best `count` classes and all others within `margin` of the
///   best, by falling score, equal ones by rising taxon.
template <class S>
concept word_scorer = std::constructible_from<S, section_store&, const word_lists&> &&
    std::default_initializable<typename S::workspace> &&
    requires(const S& scorer, std::span<const list_id> words, typename S::workspace& work) {
    { S::distinct_words } -> std::convertible_to<bool>;
    { scorer.strand_support(words) } -> std::totally_ordered;
    { scorer.rank(words, std::size_t{1}, 0.0, work) } -> std::convertible_to<std::span<const hit>>;
};

/// A scorer that a bootstrap can use. After `prepare_trials`, `run_trials` gives the classes that score
/// best on each of many samples of the words.
template <class S>
concept resampling_scorer = word_scorer<S> &&
    requires(S& scorer, section_store& store, std::span<const list_id> words, const trial_set& trials,
             instruction_set isa, typename S::workspace& work) {
    scorer.prepare_trials(store);
    { scorer.run_trials(words, trials, isa, work) } -> std::convertible_to<const trial_winners&>;
};

}  // namespace linnet

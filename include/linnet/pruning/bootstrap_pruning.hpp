// SPDX-License-Identifier: MIT
/// \file
/// The RDP Classifier's bootstrap: a name's confidence is its share of 100 trials on an eighth of the words.
#pragma once

#include <linnet/method.hpp>
#include <linnet/model/model.hpp>
#include <linnet/pruning/java_random.hpp>
#include <linnet/pruning/pruning.hpp>
#include <linnet/pruning/votes.hpp>
#include <linnet/scorer/scorer.hpp>

namespace linnet {

struct bootstrap_pruning {
    double cutoff = default_cutoff(method::wang);
    /// The fewest words in a trial.
    unsigned min_words = 5;

    /// The draws depend on the number of words alone, so they serve the next read of that length too.
    struct workspace {
        trial_set trials;
        std::size_t words = 0;
        detail::first_draws random;
    };

    template <class Scorer>
    void fit(model& source, Scorer& scorer, unsigned /*threads*/) {
        scorer.prepare_trials(source.sections());
    }

    template <class Read>
    requires resampling_scorer<typename Read::scorer_type> call prune(Read& read, workspace& work)
    const {
        constexpr std::size_t fewest_bases = 50;
        constexpr std::size_t fewest_words = 42;
        const std::size_t words = read.words().size();
        if (read.bases().size() < fewest_bases || words < fewest_words)
            return unassigned(call_status::too_short);
        if (read.bases().size() > detail::most_resampled_bases) return unassigned(call_status::too_long);
        draw(words, work);
        const trial_winners& winners = read.run_trials(work.trials);
        const auto& tree = read.tree();
        return make_call(tree, shared_taxon(tree, winners[detail::bootstrap_trials]), read.strand(), cutoff,
                         [&](taxon_id node) { return detail::vote_share(tree, winners, node); });
    }

private:
    void draw(std::size_t words, workspace& work) const {
        const std::size_t draws = std::max<std::size_t>({words / 8, min_words, 1});
        if (work.words == words && work.trials[0].size() == draws) return;
        work.words = 0;
        work.trials.values.resize(detail::bootstrap_trials * draws);
        work.random.fill(work.trials.values, static_cast<std::uint32_t>(words));
        work.trials.ends.clear();
        for (std::size_t trial = 1; trial <= detail::bootstrap_trials; ++trial)
            work.trials.ends.push_back(static_cast<std::uint32_t>(trial * draws));
        work.words = words;
    }
};

}  // namespace linnet

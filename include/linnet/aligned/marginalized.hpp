// SPDX-License-Identifier: MIT
/// \file
/// The marginalized classifier: each item's class, averaged over all labellings of the others.
#pragma once

#include <linnet/aligned/detail/enumeration.hpp>
#include <linnet/aligned/detail/gibbs_chain.hpp>
#include <linnet/aligned/detail/open_items.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace linnet::aligned {

/// Exact for a small problem. Otherwise the mean of several chains, with `posterior::sampling` set.
struct marginalized {
    std::uint64_t seed = 1;
    /// At least 2, so that they can be compared.
    unsigned chains = 4;
    /// Sweeps over the items that each chain counts, after a quarter as many that it does not. 0 chooses:
    /// 200, and up to 10,000 where they are cheap.
    unsigned sweeps = 0;
    /// Every labelling is summed if that takes at most this many steps: about labellings times sites.
    double exact_steps = 2e8;
    /// In nats: a class stays open to an item if its marginal gain is at most this far below the best.
    /// Infinity gives the method as published.
    double leeway = default_leeway;

    posterior operator()(const problem& whole) const {
        if (chains < 2) throw error("fewer than two chains cannot be compared; ask for two or more");
        const detail::open_items open(whole, leeway);
        const problem& task = open.task();
        if (task.items.size() < 2 || detail::enumeration::cost(task) <= exact_steps)
            return open.widen(detail::enumeration(task).run());

        const auto tree = detail::link_all(task.items, detail::hamming_distance(task), task.threads);
        std::vector<posterior> runs(chains, posterior(task.items.size(), task.classes()));
        linnet::detail::parallel_for(chains, task.threads, [&](std::size_t index, unsigned /*worker*/) {
            run_chain(open, tree, index, runs[index]);
        });
        return open.widen(pool(runs));
    }

private:
    std::size_t sweep_count(const problem& task) const {
        if (sweeps != 0) return sweeps;
        const std::size_t steps = (task.items.size() + 64) * (task.items.sites() + 16) * task.classes();
        return std::clamp<std::size_t>(4'000'000'000 / steps, 200, 10'000);
    }

    /// Leaves mean probabilities in `run`, and the mean squares of the class sizes in its variances.
    void run_chain(const detail::open_items& open, const detail::dendrogram& tree, std::size_t index,
                   posterior& run) const {
        detail::seeded_random random = detail::random_for_run(seed, index);
        labelling state(open.task());
        state.assign(open.starting_labels(index, random));
        detail::gibbs_chain chain(state, tree, random);
        const std::size_t counted = sweep_count(open.task());
        for (std::size_t sweep = 0; sweep < counted / 4; ++sweep) chain.sweep([](std::size_t, auto) {});
        for (std::size_t sweep = 0; sweep < counted; ++sweep) {
            // The probabilities that a label is drawn from vary less than the label, and have its mean.
            chain.sweep([&](std::size_t item, std::span<const double> probabilities) {
                const auto sums = run.row(item);
                for (std::size_t each = 0; each < sums.size(); ++each) sums[each] += probabilities[each];
            });
            for (class_id each = 0; each < state.classes(); ++each) {
                const double held = state.tally(each).rows - open.task().training[each].rows;
                run.counts[each] += held;
                run.count_variances[each] += held * held;
            }
        }
        for (auto* sums : {&run.probabilities, &run.counts, &run.count_variances}) {
            for (double& sum : *sums) sum /= static_cast<double>(counted);
        }
    }

    posterior pool(const std::vector<posterior>& runs) const {
        posterior answer(runs.front().size(), runs.front().classes);
        chain_report report{.chains = chains, .disputed = {}};
        for (std::size_t item = 0; item < answer.size(); ++item) {
            double gap = 0;
            for (std::size_t each = 0; each < answer.classes; ++each) {
                double least = 1;
                double most = 0;
                for (const posterior& run : runs) {
                    const double probability = run.row(item)[each];
                    answer.row(item)[each] += probability / chains;
                    least = std::min(least, probability);
                    most = std::max(most, probability);
                }
                gap = std::max(gap, most - least);
            }
            if (gap > chain_report::tolerance) report.disputed.push_back(item);
            report.widest_gap = std::max(report.widest_gap, gap);
        }
        for (std::size_t each = 0; each < answer.classes; ++each) {
            double mean = 0;
            double mean_square = 0;
            for (const posterior& run : runs) {
                mean += run.counts[each] / chains;
                mean_square += run.count_variances[each] / chains;
            }
            answer.count_variances[each] = std::max(0.0, mean_square - mean * mean);
        }
        answer.label_by_probability();
        answer.sampling = std::move(report);
        return answer;
    }
};

static_assert(labelling_method<marginalized>);

}  // namespace linnet::aligned

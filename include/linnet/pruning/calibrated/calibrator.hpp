// SPDX-License-Identifier: MIT
/// \file
/// Walks a read down the tree, and asks the network about each step.
#pragma once

#include <linnet/pruning/calibrated/habitat.hpp>
#include <linnet/pruning/calibrated/prior_fitter.hpp>

namespace linnet::detail {

class calibrator {
public:
    /// Finds the calibration in `source`, or learns and adds it.
    calibrator(model& source, const neighbour_search& search, unsigned threads,
               const progress_callback& progress)
        : model_(source),
          lister_(source),
          habitat_(habitat_ratios(source)),
          priors_(source, learn(source, search, threads, progress)) {
        model_ = source;
        network_ = stored(source, "", network_shape::size(source.tree().ranks().size()));
        // No rival can show where a clade ends that holds the whole reference, so the distance alone must.
        trunk_reach_ = usual_distances(source.tree());
        for (double& reach : trunk_reach_)
            reach = std::max<double>(0.85 * reach, 1.15 * stored(source, ".kin", 1)[0]);
    }

    const prior_fitter& priors() const { return priors_; }

    void assess(const neighbourhood& near, candidate_lister::workspace& work, assessment& result) const {
        result.status = near.status;
        result.best = root_taxon;
        result.steps.clear();
        result.endings.clear();
        if (near.status != call_status::classified) return;
        lister_.start(near, work);
        float known = 1;  // That the lineage is in the reference so far.
        std::array<float, 2 * noise_levels> kinds{1};
        for (bool goes_on = true; goes_on;) {
            const auto candidates = lister_.list(near, result.best, habitat_, work);
            if (candidates.empty()) break;
            network_step step(network_.data(), candidates, near.isa);
            const auto odds = std::span(step.odds).first(candidates.size() + 1);
            for (std::size_t c = 0; !habitat_.empty() && c < candidates.size(); ++c)
                odds[c] +=
                    static_cast<float>(std::log(habitat_[candidates[c].taxon] / habitat_[result.best]));
            const float unknown = std::min(to_probabilities(odds), 1 - 1e-6F);
            auto noise = step.shares<noise_levels>(0, noise_if_unknown);
            for (float& chance : noise) chance *= known * unknown;
            result.endings.push_back({first_unknown_kind + candidates[0].rank, noise});
            known *= 1 - unknown;

            const auto likeliest = std::max_element(odds.begin(), odds.end() - 1);
            const auto place = static_cast<std::size_t>(likeliest - odds.begin());
            const candidate& chosen = candidates[place];
            if (chosen.may_end) kinds = step.shares<2 * noise_levels>(place, kind_if_known);
            goes_on = std::count(odds.begin(), odds.end() - 1, *likeliest) == 1;
            if (!goes_on) break;
            result.best = chosen.taxon;
            result.steps.push_back(
                {*likeliest / std::accumulate(odds.begin(), odds.end(), 1e-30F), ceiling(chosen, near)});
        }
        for (const std::size_t kind : {strain_kind, record_kind}) {
            auto& chances = result.endings.emplace_back(assessment::ending{kind, {}}).chances;
            for (std::size_t level = 0; level < noise_levels; ++level)
                chances[level] = known * kinds[level + (kind == record_kind ? noise_levels : 0)];
        }
    }

private:
    /// Checked in full, as a compact model must be.
    static std::span<const float> stored(const model& source, const std::string& part, std::size_t count) {
        const auto values = source.sections().get<float>(calibration_section + part, count);
        section_store::expect(
            std::all_of(values.begin(), values.end(),
                        [&](float value) { return value < 1e6F && value >= (part.empty() ? -1e6F : 0); }),
            calibration_section + part);
        return values;
    }

    /// Returns the kinds of the reads that it learnt from.
    std::span<const float> learn(model& source, const neighbour_search& search, unsigned threads,
                                 const progress_callback& progress) const {
        if (needs_making(source.sections(), calibration_section)) {
            calibration learnt = fit_calibration(source, search, lister_, threads, progress);
            source.sections().put(calibration_section, std::move(learnt.network));
            source.sections().put(calibration_section + std::string(".kinds"), std::move(learnt.kinds));
            source.sections().put(calibration_section + std::string(".kin"),
                                  std::vector{learnt.farthest_kin});
        }
        return stored(source, ".kinds", first_unknown_kind + source.tree().ranks().size());
    }

    float ceiling(const candidate& chosen, const neighbourhood& near) const {
        if (chosen.has_twin) return 2.0F / 3;  // More records alone should not name one of two like species.
        if (!chosen.is_trunk) return 1;
        const double distance = 1 - near.aligned.records[near.aligned.nearest].identity;
        return static_cast<float>(1 / (1 + std::pow(distance / trunk_reach_[chosen.rank], 10)));
    }

    model model_;
    candidate_lister lister_;
    std::vector<double> habitat_;
    prior_fitter priors_;
    std::span<const float> network_;
    std::vector<double> trunk_reach_;  ///< By rank: the distance at which the ceiling is a half.
};

}  // namespace linnet::detail

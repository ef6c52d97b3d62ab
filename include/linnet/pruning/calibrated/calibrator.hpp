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
          usual_(usual_distances(source.tree())),
          priors_(learnt_priors(source, search, threads, progress)),
          network_(stored(source, "", network_shape::size(source.tree().ranks().size()))),
          ceilings_(source.tree(), {stored(source, ".marker", 3)[0], stored(source, ".marker", 3)[1]}) {
        model_ = source;
    }

    const prior_fitter& priors() const { return priors_; }

    void assess(const neighbourhood& near, candidate_lister::workspace& work, assessment& result) const {
        result.status = near.status;
        result.best = root_taxon;
        result.ceilings.clear();
        result.outcomes.clear();
        if (near.status != call_status::classified) return;
        lister_.start(near, work);
        float on_path = 1;  // That every name so far is right.
        for (auto candidates = lister_.list(near, root_taxon, habitat_, work);;) {
            network_step step(network_.data(), candidates, near.isa);
            const auto odds = std::span(step.odds).first(candidates.size() + 1);
            for (std::size_t c = 0; !habitat_.empty() && c < candidates.size(); ++c)
                odds[c] +=
                    static_cast<float>(std::log(habitat_[candidates[c].taxon] / habitat_[result.best]));
            const float unknown = to_probabilities(odds);
            const std::size_t rank = candidates[0].rank;
            add_outcomes(result, on_path * unknown, first_unknown_kind + rank,
                         [&] { return step.shares<noise_levels>(0, noise_if_unknown); });
            add_outcomes(result, on_path * odds.back(), further_down,
                         [&] { return step.shares<onward_kinds>(0, kind_if_elsewhere); });

            // Candidates with the same evidence end the lineage.
            const auto likeliest = std::max_element(odds.begin(), odds.end() - 1);
            const bool is_tie = std::count(odds.begin(), odds.end() - 1, *likeliest) > 1;
            const auto place = static_cast<std::size_t>(likeliest - odds.begin());
            for (std::size_t c = 0; c < candidates.size(); ++c) {
                if (c == place && !is_tie) continue;
                add_outcomes(result, on_path * odds[c], further_down,
                             [&] { return step.shares<onward_kinds>(c, kind_if_right); });
            }
            if (is_tie) break;

            const candidate& chosen = candidates[place];
            on_path *= *likeliest;
            result.best = chosen.taxon;
            result.ceilings.push_back(ceilings_(chosen, near.distance(), near.is_lone));
            // The next list takes the place of this one.
            const auto kinds = chosen.may_end ? step.shares<onward_kinds>(place, kind_if_right)
                                              : std::array<float, onward_kinds>{1};
            candidates = lister_.list(near, result.best, habitat_, work);
            if (!candidates.empty()) continue;
            add_outcomes(result, on_path, further_down, [&] { return kinds; });
            break;
        }
        place_further_down(result);
        mark_near(near, result);
    }

private:
    /// The kind of a read that leaves the best lineage, and is unknown at some lower rank.
    static constexpr std::size_t further_down = 0xFFFF;

    /// That rank is taken to be the likeliest at which it would leave the best lineage.
    static void place_further_down(assessment& result) {
        std::uint16_t below = strain_kind, from_here = strain_kind, depth = 0xFFFF;
        float most = -1;
        for (auto next = result.outcomes.rbegin(); next != result.outcomes.rend(); ++next) {
            if (std::exchange(depth, next->depth) != next->depth) below = from_here;
            if (next->kind == further_down) {
                next->kind = below;
            } else if (const float chance = std::accumulate(next->chances.begin(), next->chances.end(), 0.0F);
                       next->kind >= first_unknown_kind && chance > most) {
                most = chance;
                from_here = next->kind;
            }
        }
    }

    /// Spreads `chance` by `ask()`: over the levels of noise of `unknown_kind`, or over the `onward_kinds`.
    template <class Ask>
    void add_outcomes(assessment& result, float chance, std::size_t unknown_kind, const Ask& ask) const {
        constexpr float slight = 1e-4F;  // No prior makes it matter how this is spread.
        const auto depth = static_cast<std::uint16_t>(result.ceilings.size());
        constexpr std::size_t kinds = std::tuple_size_v<decltype(ask())> / noise_levels;
        const auto kind_of = [&](std::size_t k) {
            return static_cast<std::uint16_t>(k + 1 < kinds ? k : unknown_kind);
        };
        if (chance < slight) return result.outcomes.push_back({depth, kind_of(kinds / 2), {chance}});
        const auto shares = ask();
        for (std::size_t k = 0; k < kinds; ++k) {
            auto& chances = result.outcomes.emplace_back(assessment::outcome{depth, kind_of(k), {}}).chances;
            for (std::size_t level = 0; level < noise_levels; ++level)
                chances[level] = chance * shares[k * noise_levels + level];
        }
    }

    /// Checked in full, as a compact model must be.
    static std::span<const float> stored(const model& source, const std::string& part, std::size_t count) {
        const auto values = source.sections().get<float>(calibration_section + part, count);
        section_store::expect(
            std::all_of(values.begin(), values.end(),
                        [&](float value) { return value < 1e6F && value >= (part.empty() ? -1e6F : 0); }),
            calibration_section + part);
        return values;
    }

    /// Learns the calibration first, if `source` lacks it.
    prior_fitter learnt_priors(model& source, const neighbour_search& search, unsigned threads,
                               const progress_callback& progress) const {
        if (needs_making(source.sections(), calibration_section)) {
            calibration learnt = fit_calibration(source, search, lister_, threads, progress);
            source.sections().put(calibration_section, std::move(learnt.network));
            source.sections().put(calibration_section + std::string(".kinds"), std::move(learnt.kinds));
            source.sections().put(
                calibration_section + std::string(".marker"),
                std::vector{learnt.marker.farthest_kin, learnt.marker.lone_share, learnt.lookalike_share});
        }
        return {source, stored(source, ".kinds", first_unknown_kind + source.tree().ranks().size()),
                stored(source, ".marker", 3)[2]};
    }

    /// Marks the outcomes in which the read is unknown at a rank although it is nearer than is usual for
    /// that.
    void mark_near(const neighbourhood& near, assessment& result) const {
        constexpr double margin = 1.1;  // So that a read at the usual distance is still mostly near.
        for (assessment::outcome& next : result.outcomes) {
            if (next.kind < first_unknown_kind) continue;
            float ratio =
                near.distance() / static_cast<float>(margin * usual_[next.kind - first_unknown_kind]);
            for (int squarings = 0; squarings < 3; ++squarings) ratio *= ratio;
            next.is_lookalike = near.distance() == 0 && next.kind == first_unknown_kind + genus_rank_;
            next.nearness = 1 / (1 + ratio);
        }
    }

    model model_;  ///< Keeps the network alive.
    candidate_lister lister_;
    std::vector<double> habitat_;
    std::vector<double> usual_;
    unsigned genus_rank_ = genus_rank(model_.tree());
    prior_fitter priors_;
    std::span<const float> network_;
    confidence_ceilings ceilings_;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// The children of a taxon that a read may belong to, each with its evidence.
#pragma once

#include <linnet/pruning/calibrated/feature_maker.hpp>
#include <linnet/pruning/calibrated/usual_distances.hpp>

namespace linnet::detail {

inline constexpr std::size_t most_candidates = 3;

struct candidate {
    feature_vector features;
    float prior_logit;  ///< By the built-in rule, which the fitted network corrects.
    taxon_id taxon;
    std::uint16_t rank;
    /// A species, and another matches the read just as well with at least a quarter as many records, and
    /// has as much weight if there are weights.
    bool has_twin;
    bool is_trunk;  ///< It holds every record.
    bool may_end;   ///< Some record's lineage ends at it.
};

class candidate_lister {
public:
    struct workspace {
        contest field;
        std::optional<feature_maker> maker;
        std::vector<std::pair<double, const contender*>> claims;
        std::vector<std::uint32_t> holders;
        std::vector<candidate> candidates;
    };

    explicit candidate_lister(const model& source)
        : model_(source),
          census_(source),
          even_odds_(usual_distances(source.tree())),
          genus_rank_(genus_rank(source.tree())),
          species_rank_(
              source.tree().find_rank("species").value_or(static_cast<unsigned>(even_odds_.size()))) {
        for (double& distance : even_odds_) distance = std::log(distance);
    }

    /// Call once for a read; then `list` the root's children, then those of one of them, and so on.
    void start(const neighbourhood& near, workspace& work) const {
        work.field.start(near);
        work.maker.emplace(near, work.field, census_);
    }

    /// The likeliest children that have an aligned record. `favour`, by taxon or empty, scales their claims.
    std::span<const candidate> list(const neighbourhood& near, taxon_id parent,
                                    std::span<const double> favour, workspace& work) const {
        work.candidates.clear();
        work.field.enter(parent, near, model_.tree());
        pick_contenders(parent, favour, work);
        if (work.claims.empty()) return {};

        std::array<pooled_match, most_candidates> pools{};
        // Pooling takes time, so above the genus it is kept for contests.
        const bool pooled = std::all_of(work.claims.begin(), work.claims.end(), [&](const auto& claim) {
            return (work.claims.size() > 1 || model_.tree().rank_of(claim.second->taxon) >= genus_rank_) &&
                   census_.records(claim.second->taxon, near.left_out) <= most_pooled_records;
        });
        for (std::size_t c = 0; pooled && c < work.claims.size(); ++c)
            pools[c] = census_.pool(work.claims[c].second->taxon, near, work.holders);

        feature_maker& maker = *work.maker;
        maker.enter(parent);
        for (std::size_t c = 0; c < work.claims.size(); ++c) {
            const contender& own = *work.claims[c].second;
            const unsigned rank = model_.tree().rank_of(own.taxon);
            // The built-in rule: the odds fall with the distance, and with each edit by which another leads.
            const double prior = 2.5 * (even_odds_[rank] - maker.log_distance(own.nearest->edits)) -
                                 3 * softened(own.nearest->edits - work.field.fewest_edits);
            work.candidates.push_back(
                {maker.describe(own,
                                pooled ? std::optional(rivalry(std::span(pools).first(work.claims.size()), c))
                                       : std::nullopt),
                 static_cast<float>(prior), own.taxon, static_cast<std::uint16_t>(rank),
                 rank >= species_rank_ && has_twin(own, parent, work.field, favour),
                 census_.records(own.taxon, near.left_out) == census_.records(root_taxon, near.left_out),
                 census_.is_class(own.taxon)});
        }
        return work.candidates;
    }

private:
    static constexpr std::uint32_t most_pooled_records = 2048;

    /// Keeps the strongest few, less any that are far behind the first.
    void pick_contenders(taxon_id parent, std::span<const double> favour, workspace& work) const {
        const auto favoured = [&](const contender& child, std::size_t temperature) {
            return (favour.empty() ? 1 : favour[child.taxon]) *
                   static_cast<double>(child.mass[temperature] + 1);
        };
        auto& claims = work.claims;
        claims.clear();
        for (const contender& child : work.field.contenders) {
            if (child.nearest == nullptr || child.taxon == parent) continue;
            claims.emplace_back(
                -favoured(child, 2) / (1 + 4.0 * (child.nearest->edits - work.field.fewest_edits)), &child);
        }
        std::sort(claims.begin(), claims.end());
        claims.resize(std::min(claims.size(), most_candidates));
        while (claims.size() > 1) {
            const contender& last = *claims.back().second;
            const double least_share = model_.tree().rank_of(last.taxon) >= genus_rank_ ? 0.01 : 0.05;
            if (last.nearest->edits <= claims.front().second->nearest->edits ||
                favoured(last, 1) >= least_share * favoured(*claims.front().second, 1))
                break;
            claims.pop_back();
        }
    }

    static pooled_rivalry rivalry(std::span<const pooled_match> pools, std::size_t own) {
        // Without a rival, one that is far behind stands in.
        pooled_match rival{pools[own].wang_score - 2, pools[own].containment - 0.3F};
        for (std::size_t c = 0; c < pools.size(); ++c) {
            if (c != own)
                rival = {std::max(rival.wang_score, pools[c].wang_score),
                         std::max(rival.containment, pools[c].containment)};
        }
        return {pools[own], rival};
    }

    static bool has_twin(const contender& own, taxon_id parent, const contest& field,
                         std::span<const double> favour) {
        return std::any_of(field.contenders.begin(), field.contenders.end(), [&](const contender& other) {
            return &other != &own && other.taxon != parent && other.nearest != nullptr &&
                   other.nearest->edits == own.nearest->edits && other.best_score == own.best_score &&
                   4 * other.mass.back() >= own.mass.back() - own.mass.back() / 64 &&
                   (favour.empty() || favour[other.taxon] >= 0.999 * favour[own.taxon]);
        });
    }

    model model_;
    clade_census census_;
    std::vector<double> even_odds_;  ///< ln of the `usual_distances`.
    unsigned genus_rank_;
    unsigned species_rank_;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// The children of a taxon that a read may belong to, and the evidence on each, as numbers.
#pragma once

#include <linnet/neighbours/neighbour_finder.hpp>

#include <cmath>

namespace linnet::detail {

inline constexpr std::size_t feature_count = 39;
inline constexpr std::size_t most_candidates = 3;

struct candidate {
    std::array<float, feature_count> features;
    float prior_logit;  ///< By the built-in rule, which the fitted network corrects.
    taxon_id taxon;
    std::uint32_t rank;
};

class candidate_lister {
public:
    static constexpr std::size_t temperatures = 4;
    using mass = std::array<std::uint64_t, temperatures>;

    /// The shortlisted records of one child, or the parent's own.
    struct group {
        taxon_id taxon = root_taxon;
        std::uint32_t members = 0;
        std::uint32_t best_score = 0;
        std::uint32_t second_score = 0;
        std::uint64_t score_sum = 0;
        mass weight{};
        const aligned_record* nearest = nullptr;
        float second_edits = 0;
    };

    struct workspace {
        std::vector<mass> weights;
        std::vector<taxon_id> taxa;
        std::vector<group> groups;
        std::vector<const group*> order;
        std::vector<candidate> candidates;
        std::uint32_t best_score = 0;
        float fewest_edits = 0;
        float most_edits = 0;
        std::uint32_t least_score = 0;
    };

    explicit candidate_lister(const model& source) : model_(source), clades_(source.tree().size()) {
        const taxonomy& tree = source.tree();
        for (taxon_id t = 0; t < tree.size(); ++t) {
            clades_[t].records = source.records_of(t);
            if (t == root_taxon) continue;
            ++clades_[tree.parent(t)].children;
            clades_[tree.parent(t)].single_children += clades_[t].records.size() == 1;
        }
        for (std::size_t r = 0; r < tree.ranks().size(); ++r)
            typical_distance_.push_back(typical_distance(tree.ranks(), r));
    }

    /// Call once for a read, before `list`.
    void start(const neighbourhood& near, workspace& work) const {
        work.best_score = 0;
        work.least_score = near.total_weight;
        for (const scored_record& next : near.shortlist) {
            work.best_score = std::max(work.best_score, next.score);
            work.least_score = std::min(work.least_score, next.score);
        }
        work.weights.resize(near.shortlist.size());
        work.taxa.resize(near.shortlist.size());
        const double per_score = 1 / (0.16 * near.total_weight);
        for (std::size_t i = 0; i < near.shortlist.size(); ++i) {
            work.taxa[i] = model_.records().taxon(near.shortlist[i].record);
            double weight = std::exp(-per_score * (work.best_score - near.shortlist[i].score));
            for (std::uint64_t& fixed : work.weights[i]) {
                fixed = static_cast<std::uint64_t>(static_cast<std::int64_t>(weight * unit_mass));
                weight *= weight;
                weight *= weight;
            }
        }
        const auto [fewest, most] =
            std::minmax_element(near.aligned.begin(), near.aligned.end(),
                                [](const auto& a, const auto& b) { return a.edits < b.edits; });
        work.fewest_edits = fewest->edits;
        work.most_edits = most->edits;
    }

    /// The likeliest children of `parent` that have an aligned record; `favour` scales a child's claim.
    template <class Favour>
    std::span<const candidate> list(const neighbourhood& near, taxon_id parent, const Favour& favour,
                                    workspace& work) const {
        const taxonomy& tree = model_.tree();
        work.groups.clear();
        work.candidates.clear();
        std::uint32_t outside_score = work.least_score;
        for (std::size_t i = 0; i < work.taxa.size(); ++i) {
            const std::uint32_t score = near.shortlist[i].score;
            taxon_id child = work.taxa[i];
            if (!tree.contains(parent, child)) {
                outside_score = std::max(outside_score, score);
                continue;
            }
            if (work.groups.empty() ||
                (work.groups.back().taxon == parent ? child != parent
                                                    : !tree.contains(work.groups.back().taxon, child))) {
                while (child != parent && tree.parent(child) != parent) child = tree.parent(child);
                work.groups.push_back({child});
            }
            group& own = work.groups.back();
            ++own.members;
            own.score_sum += score;
            own.second_score = std::max(own.second_score, std::min(own.best_score, score));
            own.best_score = std::max(own.best_score, score);
            for (std::size_t t = 0; t < temperatures; ++t) own.weight[t] += work.weights[i][t];
        }
        const float far = work.most_edits + 1 + 0.02F * near.covered_bases;
        float outside_edits = far;
        for (std::size_t g = 0; const aligned_record& next : near.aligned) {
            if (!tree.contains(parent, next.taxon)) {
                outside_edits = std::min(outside_edits, next.edits);
                continue;
            }
            while (g + 1 < work.groups.size() && work.groups[g + 1].taxon <= next.taxon) ++g;
            group& own = work.groups[g];
            own.second_edits = own.nearest == nullptr
                                   ? far
                                   : std::min(own.second_edits, std::max(own.nearest->edits, next.edits));
            if (own.nearest == nullptr || next.edits < own.nearest->edits) own.nearest = &next;
        }

        mass total{};
        double single_mass = 0;
        double spread = 0;
        work.order.clear();
        for (const group& next : work.groups) {
            for (std::size_t t = 0; t < temperatures; ++t) total[t] += next.weight[t];
            if (records_in(next.taxon, near) == 1) single_mass += static_cast<double>(next.weight[1]);
            spread += static_cast<double>(next.weight[1]) / next.members;
            if (next.nearest != nullptr && next.taxon != parent) work.order.push_back(&next);
        }
        const auto claim = [&](const group* g) {
            return favour(g->taxon) * static_cast<double>(g->weight[2] + 1) /
                   (1 + 4 * (g->nearest->edits - work.fewest_edits));
        };
        std::sort(work.order.begin(), work.order.end(), [&](const group* a, const group* b) {
            const double x = claim(a), y = claim(b);
            return x != y ? x > y : a < b;
        });
        work.order.resize(std::min(work.order.size(), most_candidates));

        const clade family = without_left_out(parent, near);
        const double length = std::max(near.covered_bases, 16.0F);
        const double coverage = std::min(1.0, length / static_cast<double>(near.bases.size()));
        const auto distance = [&](double edits) { return std::log(edits / length + 0.003) + 3.5; };
        const auto lack = [&](double score) {
            return std::log(1.02 - std::min(1.0, score / (near.total_weight * coverage))) + 2;
        };
        const auto lead = [](double gap) { return std::copysign(std::log(1 + std::abs(gap)), gap); };
        const double per_mismatch =
            near.total_weight * std::max(8.0 / static_cast<double>(near.bases.size()), 0.004);
        for (const group* own : work.order) {
            float rival_edits = std::max(far, outside_edits);
            std::uint32_t rival_score = work.least_score;
            double rival_records = 0;
            double ties = 0;
            for (const group& other : work.groups) {
                if (&other == own) continue;
                if (other.best_score >= rival_score)
                    rival_records = other.best_score > rival_score
                                        ? records_in(other.taxon, near)
                                        : std::max<double>(rival_records, records_in(other.taxon, near));
                rival_score = std::max(rival_score, other.best_score);
                ties += other.best_score + per_mismatch / 2 >= own->best_score;
                if (other.nearest != nullptr) rival_edits = std::min(rival_edits, other.nearest->edits);
            }
            const auto share = [&](std::size_t t) {
                return 0.3 * std::log((static_cast<double>(own->weight[t]) + 1e-4 * unit_mass) /
                                      (static_cast<double>(total[t] - own->weight[t]) + 1e-4 * unit_mass));
            };
            const double edits = own->nearest->edits;
            const double records = records_in(own->taxon, near);
            const std::array<double, feature_count> features{
                distance(edits),
                10 * edits / length,
                1 / (1 + edits),
                distance(rival_edits),
                lead(rival_edits - edits),
                distance(outside_edits),
                lead(edits - work.fewest_edits),
                distance(own->second_edits),
                distance(own->nearest->conserved_edits),
                distance(near.mosaic_edits),
                lack(own->best_score),
                lack(rival_score),
                lack(outside_score),
                lack(std::max(own->second_score, work.least_score)),
                lack(static_cast<double>(own->score_sum) / own->members),
                lack(work.least_score),
                lead((static_cast<double>(own->best_score) - rival_score) / per_mismatch),
                share(0),
                share(1),
                share(2),
                share(3),
                0.5 * std::log(records) - 1,
                1 / records,
                own->members / records,
                0.5 * std::log(1 + rival_records) - 1,
                std::log(1 + ties),
                0.4 * std::log(family.records.size()) - 1.5,
                0.6 * std::log(family.children) - 1,
                0.5 * std::log((family.single_children + 0.5) / (family.records.size() + 1)) + 1,
                2 * single_mass / static_cast<double>(total[1] + 1),
                0.6 * std::log((spread + 1e-4 * unit_mass) /
                               (static_cast<double>(total[1]) + 1e-4 * unit_mass)) +
                    1,
                0.5 * std::log(static_cast<double>(own->weight[1]) / unit_mass + 0.01),
                0.5 * std::log(clades_[own->taxon].children + 1),
                std::log(length) - 5.8,
                2 * (1 - coverage),
                std::log(near.unseen_share + 0.005) + 4,
                4 * near.rare_share - 1,
                3 * near.start - 1,
                3 * near.end - 2,
            };
            candidate& next = work.candidates.emplace_back();
            for (std::size_t f = 0; f < feature_count; ++f)
                next.features[f] = static_cast<float>(features[f]);
            next.taxon = own->taxon;
            next.rank = tree.rank_of(own->taxon);
            next.prior_logit = static_cast<float>(2.5 * (typical_distance_[next.rank] + 3.5 - features[0]) -
                                                  3 * features[6]);
        }
        return work.candidates;
    }

private:
    static constexpr double unit_mass = 1ULL << 36;

    struct clade {
        record_range records;
        std::uint32_t children = 0;
        std::uint32_t single_children = 0;  ///< Those with one record.
    };

    /// ln of the share of differing bases at which a read is as likely as not to be in the same taxon.
    static double typical_distance(const std::vector<std::string>& ranks, std::size_t rank) {
        constexpr std::array<std::pair<std::string_view, double>, 6> usual{{{"phylum", 0.22},
                                                                            {"class", 0.19},
                                                                            {"order", 0.16},
                                                                            {"family", 0.11},
                                                                            {"genus", 0.06},
                                                                            {"species", 0.015}}};
        double distance = 0.35;
        for (std::size_t r = 0; r <= rank; ++r) {
            const auto* found = std::find_if(usual.begin(), usual.end(),
                                             [&](const auto& named) { return named.first == ranks[r]; });
            distance = found != usual.end() ? found->second : r == 0 ? distance : 0.7 * distance;
        }
        return std::log(distance);
    }

    std::uint32_t records_in(taxon_id t, const neighbourhood& near) const {
        const record_range all = clades_[t].records;
        const record_id first = std::clamp(near.left_out.first, all.first, all.last);
        return all.size() - (std::clamp(near.left_out.last, first, all.last) - first);
    }

    /// `parent` as it would be without the records that are left out, which are one record or one clade.
    clade without_left_out(taxon_id parent, const neighbourhood& near) const {
        clade rest = clades_[parent];
        if (records_in(parent, near) == rest.records.size()) return rest;
        rest.records = {0, records_in(parent, near)};
        const taxonomy& tree = model_.tree();
        taxon_id child = model_.records().taxon(near.left_out.first);
        if (child == parent || !tree.contains(parent, child)) return rest;
        while (tree.parent(child) != parent) child = tree.parent(child);
        rest.children -= records_in(child, near) == 0;
        rest.single_children +=
            static_cast<std::uint32_t>((records_in(child, near) == 1) - (clades_[child].records.size() == 1));
        return rest;
    }

    model model_;
    std::vector<clade> clades_;
    std::vector<double> typical_distance_;  ///< By rank.
};

}  // namespace linnet::detail

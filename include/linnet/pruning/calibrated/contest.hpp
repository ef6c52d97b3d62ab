// SPDX-License-Identifier: MIT
/// \file
/// A read's neighbours, summed up by the children of one taxon.
#pragma once

#include <linnet/scorer/nearest/neighbourhood.hpp>

#include <cmath>

namespace linnet::detail {

/// A shortlisted record weighs exp(-gap / T), the gap being the share of the read's weight by which it
/// trails the best, for T = 0.16, 0.04, 0.01 and 0.0025. Fixed point, so that equal clades come out equal.
using record_mass = std::array<std::uint64_t, 4>;
inline constexpr double unit_mass = 1ULL << 36;

/// The neighbours under one child, or those whose lineage ends at the parent itself.
struct contender {
    taxon_id taxon = root_taxon;
    std::uint32_t members = 0;
    std::uint32_t best_score = 0;
    std::uint32_t second_score = 0;
    std::uint64_t score_sum = 0;
    record_mass mass{};
    const aligned_record* nearest = nullptr;
    float second_edits = 0;
    float gapped_score = 0;  ///< The best.
    float aligned_mass = 0;  ///< The same idea as `mass`, by edits.
};

class contest {
public:
    std::uint32_t least_score = 0;  ///< On the shortlist; stands in for a record that is not.
    float fewest_edits = 0;
    float far_edits = 0;     ///< Stands in for a record that was not aligned.
    float least_gapped = 0;  ///< Likewise.

    std::vector<contender> contenders;
    contender all;  ///< Only `mass` and `aligned_mass` are set.
    std::uint32_t outside_score = 0;
    float outside_edits = 0;
    float outside_gapped = 0;

    /// Call once for a read.
    void start(const neighbourhood& near, const record_store& records) {
        std::uint32_t best_score = 0;
        least_score = near.sample.total_weight;
        for (const scored_record& next : near.shortlist) {
            best_score = std::max(best_score, next.score);
            least_score = std::min(least_score, next.score);
        }
        entries_.resize(near.shortlist.size());
        const double per_score = 1 / (0.16 * near.sample.total_weight);
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            entries_[i].taxon = records.taxon(near.shortlist[i].record);
            entries_[i].score = near.shortlist[i].score;
            double weight = std::exp(-per_score * (best_score - entries_[i].score));
            for (std::uint64_t& fixed : entries_[i].mass) {
                fixed = static_cast<std::uint64_t>(static_cast<std::int64_t>(weight * unit_mass));
                weight *= weight;
                weight *= weight;
            }
        }
        const auto [fewest, most] =
            std::minmax_element(near.aligned.records.begin(), near.aligned.records.end(),
                                [](const auto& a, const auto& b) { return a.edits < b.edits; });
        fewest_edits = fewest->edits;
        // It is taken to be 2% and an edit further off than the worst that was aligned.
        far_edits = most->edits + 1 + near.aligned.covered_bases / 50;
        aligned_masses_.clear();
        least_gapped = static_cast<float>(near.bases.size());
        // An edit behind the best counts for less, the more edits the best has itself.
        for (const aligned_record& next : near.aligned.records) {
            if (next.gapped_score != 0) least_gapped = std::min(least_gapped, next.gapped_score);
            aligned_masses_.push_back(
                std::nearbyint(65536 * std::exp((fewest_edits - next.edits) / (0.7F + fewest_edits / 10))) /
                65536);
        }
        inside_ = entries_;
        outside_score = least_score;
    }

    /// `parent` is the root at first, and then each time a child of the one before.
    void enter(taxon_id parent, const neighbourhood& near, const taxonomy& tree) {
        for (; !inside_.empty() && inside_.front().taxon < parent; inside_ = inside_.subspan(1))
            outside_score = std::max(outside_score, inside_.front().score);
        for (; !inside_.empty() && !tree.contains(parent, inside_.back().taxon);
             inside_ = inside_.first(inside_.size() - 1))
            outside_score = std::max(outside_score, inside_.back().score);
        const auto child_above = [&](taxon_id t) {
            while (t != parent && tree.parent(t) != parent) t = tree.parent(t);
            return t;
        };
        // In the upper ranks one child mostly holds all that its parent did, and the sums stand.
        if (parent != root_taxon && contenders.size() == 1) {
            if (const taxon_id only = child_above(inside_.front().taxon);
                only == child_above(inside_.back().taxon)) {
                contenders[0].taxon = only;
                return;
            }
        }
        contenders.clear();
        all = {};
        for (auto next = inside_.begin(); next != inside_.end();) {
            contender own{child_above(next->taxon)};
            for (const taxon_id end = own.taxon == parent ? parent + 1 : tree.subtree_end(own.taxon);
                 next != inside_.end() && next->taxon < end; ++next) {
                ++own.members;
                own.score_sum += next->score;
                own.second_score = std::max(own.second_score, std::min(own.best_score, next->score));
                own.best_score = std::max(own.best_score, next->score);
                for (std::size_t t = 0; t < own.mass.size(); ++t) own.mass[t] += next->mass[t];
            }
            for (std::size_t t = 0; t < own.mass.size(); ++t) all.mass[t] += own.mass[t];
            contenders.push_back(own);
        }
        place_alignments(parent, near.aligned.records, tree);
    }

private:
    struct entry {
        record_mass mass;
        taxon_id taxon;
        std::uint32_t score;
    };

    void place_alignments(taxon_id parent, std::span<const aligned_record> aligned, const taxonomy& tree) {
        outside_edits = far_edits;
        outside_gapped = 0;
        for (std::size_t i = 0, c = 0; i < aligned.size(); ++i) {
            const aligned_record& next = aligned[i];
            if (!tree.contains(parent, next.taxon)) {
                outside_edits = std::min(outside_edits, next.edits);
                outside_gapped = std::max(outside_gapped, next.gapped_score);
                continue;
            }
            while (c + 1 < contenders.size() && contenders[c + 1].taxon <= next.taxon) ++c;
            contender& own = contenders[c];
            own.second_edits = own.nearest == nullptr
                                   ? far_edits
                                   : std::min(own.second_edits, std::max(own.nearest->edits, next.edits));
            if (own.nearest == nullptr || next.edits < own.nearest->edits) own.nearest = &next;
            own.gapped_score = std::max(own.gapped_score, next.gapped_score);
            own.aligned_mass += aligned_masses_[i];
            all.aligned_mass += aligned_masses_[i];
        }
    }

    std::vector<entry> entries_;
    std::span<const entry> inside_;
    std::vector<float> aligned_masses_;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// The evidence that a read belongs to one child of a taxon, as numbers of about unit size. Saved models
/// depend on their order and meaning. None depends on a record's length or on the order of equals.
#pragma once

#include <linnet/calibration/clade_census.hpp>
#include <linnet/calibration/contest.hpp>

#include <optional>

namespace linnet::detail {

inline constexpr std::size_t feature_count = 52;
using feature_vector = std::array<float, feature_count>;

/// A child's pooled match, and the best of the other candidates'.
struct pooled_rivalry {
    pooled_match own;
    pooled_match rival;
};

/// For one step down the tree.
class feature_maker {
public:
    feature_maker(const neighbourhood& near, const contest& field, const clade_census& census,
                  taxon_id parent)
        : near_(near),
          field_(field),
          census_(census),
          length_(std::max(near.aligned.covered_bases, 16.0F)),
          coverage_(std::min(1.0, length_ / static_cast<double>(near.sample.bases.size()))),
          per_mismatch_(
              near.sample.total_weight *
              std::max(8 / (static_cast<double>(near.sample.bases.size()) * near.sample.distinct_share),
                       0.004)) {
        describe_read();
        describe_parent(parent);
        shared_ = count_;
    }

    /// ln of the share of bases that differ, with a floor.
    double log_distance(double edits) const { return std::log(edits / length_ + 0.003); }
    /// Like `gap` near 0, and like its logarithm beyond.
    static double lead(double gap) { return gap == 0 ? 0 : std::copysign(std::log(1 + std::abs(gap)), gap); }

    const feature_vector& describe(const contender& own, const std::optional<pooled_rivalry>& pooled) {
        count_ = shared_;
        describe_child(own);
        describe_rivals(own);
        add(pooled.has_value());
        if (pooled) {
            add(std::log(0.1 - pooled->own.wang_score));
            add(0.5 * lead(30 * (pooled->own.wang_score - pooled->rival.wang_score)));
            add(std::log(1.02 - pooled->own.containment) + 2);
            add(lead(50 * (pooled->own.containment - pooled->rival.containment)));
            add(3 *
                (pooled->own.containment - static_cast<double>(own.best_score) / near_.sample.total_weight));
        }
        while (count_ < feature_count) add(0);
        return features_;
    }

private:
    static constexpr double least_mass = 1e-4 * unit_mass;

    void add(double value) { features_.at(count_++) = static_cast<float>(value); }
    void add_distance(double edits) { add(log_distance(edits) + 3.5); }
    void add_lack(double score) {
        add(std::log(1.02 - std::min(1.0, score / (near_.sample.total_weight * coverage_))) + 2);
    }
    static double real(std::uint64_t mass) { return static_cast<double>(static_cast<std::int64_t>(mass)); }
    double records_of(const contender& child) const { return census_.records(child.taxon, near_.left_out); }

    void describe_read() {
        add(std::log(length_ * near_.sample.distinct_share) - 5.8);
        add(4 * (1 - near_.sample.distinct_share));
        add(2 * (1 - coverage_));
        add(std::log(near_.sample.unseen_share + 0.005) + 4);
        add(4 * near_.sample.rare_share - 1);
        add(3.0 * near_.aligned.start - 1);
        add(3.0 * near_.aligned.end - 2);
        add_distance(near_.aligned.mosaic_edits);
        add_lack(field_.least_score);
    }

    /// Many small children, near the read or anywhere in the parent, suggest that more are unknown.
    void describe_parent(taxon_id parent) {
        add_distance(field_.outside_edits);
        add_lack(field_.outside_score);
        const clade_counts counts = census_.counts(parent, near_.left_out);
        add(0.4 * std::log(counts.records) - 1.5);
        add(0.6 * std::log(counts.children) - 1);
        add(0.5 * std::log((counts.single_children + 0.5) / (counts.records + 1)) + 1);
        double single_mass = 0;
        double mass_per_child = 0;
        for (const contender& child : field_.contenders) {
            single_mass += records_of(child) == 1 ? real(child.mass[1]) : 0;
            mass_per_child += real(child.mass[1]) / child.members;
        }
        add(2 * single_mass / real(field_.all.mass[1] + 1));
        add(0.6 * std::log((mass_per_child + least_mass) / (real(field_.all.mass[1]) + least_mass)) + 1);
    }

    void describe_child(const contender& own) {
        const double edits = own.nearest->edits;
        add_distance(edits);
        add(10 * edits / length_);
        add(1 / (1 + edits));
        add(lead(edits - field_.fewest_edits));
        add_distance(own.second_edits);
        add_distance(own.nearest->conserved_edits);
        add(lead(own.nearest->drift) - 1);
        add(4 * own.nearest->support / length_ - 2);
        add_lack(own.best_score);
        add_lack(std::max(own.second_score, field_.least_score));
        add_lack(real(own.score_sum) / own.members);
        for (std::size_t t = 0; t < own.mass.size(); ++t) {
            add(0.3 * std::log((real(own.mass[t]) + least_mass) /
                               (real(field_.all.mass[t] - own.mass[t]) + least_mass)));
        }
        add(0.4 * std::log((own.aligned_mass + 0.01) / (field_.all.aligned_mass - own.aligned_mass + 0.01)));
        add(0.5 * std::log(real(own.mass[1]) / unit_mass + 0.01));
        const clade_counts counts = census_.counts(own.taxon, near_.left_out);
        add(0.5 * std::log(counts.records) - 1);
        add(1.0 / counts.records);
        add(static_cast<double>(own.members) / counts.records);
        add(0.5 * std::log(counts.children + 1));
    }

    void describe_rivals(const contender& own) {
        const aligned_record* nearest = nullptr;
        std::pair<std::uint32_t, double> best{field_.least_score, 0};  // Score, and records of its clade.
        double ties = 0;
        for (const contender& other : field_.contenders) {
            if (&other == &own) continue;
            if (other.best_score >= best.first) best = std::max(best, {other.best_score, records_of(other)});
            ties += other.best_score + per_mismatch_ / 2 >= own.best_score;
            if (other.nearest != nullptr && (nearest == nullptr || other.nearest->edits < nearest->edits))
                nearest = other.nearest;
        }
        const float edits = nearest != nullptr ? nearest->edits : field_.far_edits;
        add_distance(edits);
        add(lead(edits - own.nearest->edits));
        add(nearest != nullptr ? lead(2 * (nearest->conserved_edits - own.nearest->conserved_edits)) : 3);
        add(nearest != nullptr ? lead((own.nearest->support - nearest->support) / 3) : 3);
        add(nearest != nullptr ? lead(nearest->drift - own.nearest->drift) : 1);
        add_lack(best.first);
        add(lead((static_cast<double>(own.best_score) - best.first) / per_mismatch_));
        add(0.5 * std::log(1 + best.second) - 1);
        add(std::log(1 + ties));
    }

    const neighbourhood& near_;
    const contest& field_;
    const clade_census& census_;
    double length_;
    double coverage_;
    double per_mismatch_;  ///< About the score that one wrong base costs.
    feature_vector features_{};
    std::size_t count_ = 0;
    std::size_t shared_ = 0;
};

}  // namespace linnet::detail

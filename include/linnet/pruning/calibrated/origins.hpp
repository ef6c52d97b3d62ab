// SPDX-License-Identifier: MIT
/// \file
/// Where simulated reads come from: which record, and what is left out of the reference while it is named.
#pragma once

#include <linnet/detail/seeded_random.hpp>
#include <linnet/model/model.hpp>

#include <numeric>

namespace linnet::detail {

struct read_origin {
    record_id record;
    record_range left_out;
};

/// What each class counts for. That is its records, up to a point: a thousand of one genus teach little more
/// than a hundred, and must not crowd out the others.
inline std::vector<double> class_weights(const class_list& classes) {
    constexpr double plenty = 64;
    constexpr double largest_share = 0.01;
    constexpr double always_counted = 8;
    std::vector<double> weights(classes.size());
    for (class_id c = 0; c < classes.size(); ++c) {
        const double records = classes.record_count(c);
        weights[c] = std::min({records, std::sqrt(plenty * records),
                               std::max(always_counted, largest_share * classes.total_records())});
    }
    return weights;
}

/// The records that a reference is worth, by those weights.
inline double counted_records(const model& source) {
    const std::vector<double> weights = class_weights(source.classes());
    return std::accumulate(weights.begin(), weights.end(), 0.0);
}

class origin_sampler {
public:
    /// `source` must outlive this.
    explicit origin_sampler(const model& source)
        : model_(source),
          clades_(source.tree().ranks().size()),
          class_ends_(class_weights(source.classes())) {
        const taxonomy& tree = source.tree();
        for (taxon_id t = 1; t < tree.size(); ++t) {
            if (source.records_of(t).size() < source.records_of(tree.parent(t)).size())
                clades_[tree.rank_of(t)].push_back(t);
        }
        std::erase_if(clades_, [](const auto& of_rank) { return of_rank.empty(); });
        std::partial_sum(class_ends_.begin(), class_ends_.end(), class_ends_.begin());
    }

    read_origin operator()(seeded_random& random) const {
        constexpr double clade_share = 0.3;
        constexpr double record_share = 0.25;  // Of the others.
        if (!clades_.empty() && random.chance(clade_share)) return from_missing_clade(random);
        const auto found = std::upper_bound(class_ends_.begin(), class_ends_.end() - 1,
                                            random.uniform() * class_ends_.back());
        const record_id record =
            any_of(model_.classes().records(static_cast<class_id>(found - class_ends_.begin())), random);
        if (random.chance(record_share)) return {record, {}};
        return {record, {record, record + 1}};
    }

private:
    static record_id any_of(record_range records, seeded_random& random) {
        return records.first + static_cast<record_id>(random.below(records.size()));
    }

    /// Each rank gets a fixed share of the reads of the one below. Taxa are drawn evenly, whatever their
    /// size.
    read_origin from_missing_clade(seeded_random& random) const {
        constexpr double goes_higher = 0.55;
        std::size_t rank = clades_.size() - 1;
        while (rank > 0 && random.chance(goes_higher)) --rank;
        const taxon_id clade = clades_[rank][random.below(clades_[rank].size())];
        const taxonomy& tree = model_.tree();
        const auto member = static_cast<taxon_id>(clade + random.below(tree.subtree_end(clade) - clade));
        return {any_of(model_.records_of(member), random), model_.records_of(clade)};
    }

    const model& model_;
    std::vector<std::vector<taxon_id>>
        clades_;                      ///< Those whose parent would stay, for each rank that has any.
    std::vector<double> class_ends_;  ///< Running sums of `class_weights`.
};

}  // namespace linnet::detail

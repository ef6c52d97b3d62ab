// SPDX-License-Identifier: MIT
/// \file
/// Moves the calibration's prior from the reference's make-up to that of the user's habitat.
#pragma once

#include <linnet/model/model.hpp>

#include <cmath>

namespace linnet::detail {

/// By taxon: its expected share of the reads over its share of the records; empty without weights. A
/// clade's own weight is spread evenly over its records. A tenth of the reads is still expected to follow
/// the reference, so that a taxon without a weight can be named.
inline std::vector<double> habitat_ratios(const model& source) {
    if (!source.sections().has("weights")) return {};
    const taxonomy& tree = source.tree();
    const auto own = source.sections().get<double>("weights", tree.size());
    section_store::expect(std::all_of(own.begin(), own.end(), [](double weight) { return weight >= 0; }),
                          "weights");
    std::vector<double> within(own.begin(), own.end());
    for (taxon_id t = tree.size() - 1; t > root_taxon; --t) within[tree.parent(t)] += within[t];
    section_store::expect(std::isfinite(within[root_taxon]), "weights");
    if (!(within[root_taxon] > 0)) return {};

    std::vector<double> inherited(tree.size());  // Per record, from the ancestors.
    std::vector<double> ratios(tree.size());
    for (taxon_id t = 0; t < tree.size(); ++t) {
        const taxon_id parent = tree.parent(t);
        if (t != root_taxon)
            inherited[t] = inherited[parent] + own[parent] / source.records_of(parent).size();
        const double per_record = inherited[t] + within[t] / source.records_of(t).size();
        ratios[t] = 0.1 + 0.9 * (per_record / within[root_taxon]) * source.records().size();
    }
    return ratios;
}

}  // namespace linnet::detail

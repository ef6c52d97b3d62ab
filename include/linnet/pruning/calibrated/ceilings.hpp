// SPDX-License-Identifier: MIT
/// \file
/// Limits on a name's confidence, where the network cannot have learnt them.
#pragma once

#include <linnet/pruning/calibrated/candidates.hpp>

namespace linnet::detail {

/// What the simulated reads of unknown taxa showed of the marker.
struct marker_habits {
    float farthest_kin =
        0;  ///< The distance that a quarter of them exceed, at the rank where that is greatest.
    float lone_share = 0;
};

class confidence_ceilings {
public:
    /// In ITS many distant reads are lone, so the network knows them.
    confidence_ceilings(const taxonomy& tree, marker_habits marker)
        : usual_(usual_distances(tree)),
          farthest_kin_(marker.farthest_kin),
          distrusts_lone_(marker.lone_share < 0.05F) {}

    float operator()(const candidate& chosen, float distance, bool is_lone) const {
        // More records alone should not name one of two like species.
        const float most = chosen.has_twin ? 2.0F / 3 : 1;
        if (!chosen.is_trunk && !(is_lone && distrusts_lone_)) return most;
        // Without rivals, the distance alone must say where a clade ends. The usual distances are to the
        // nearest of all records. The nearest of one clade is right less often, and the only one of a region
        // still less.
        constexpr double in_one_clade = 0.66;
        constexpr double alone = 0.5;
        constexpr double beyond_kin = 1.15;  // A clade reaches past its own farthest kin.
        constexpr double steepness =
            10;  // From 0.9 to 0.1 between four fifths and five fourths of the reach.
        const double usual = usual_[chosen.rank];
        const double reach =
            chosen.is_trunk ? std::max(in_one_clade * usual, beyond_kin * farthest_kin_) : alone * usual;
        return std::min(most, static_cast<float>(1 / (1 + std::pow(distance / reach, steepness))));
    }

private:
    std::vector<double> usual_;
    double farthest_kin_;
    bool distrusts_lone_;
};

}  // namespace linnet::detail

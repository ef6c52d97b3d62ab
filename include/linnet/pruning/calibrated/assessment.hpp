// SPDX-License-Identifier: MIT
/// \file
/// What the network makes of a read, in a form that any prior can reweigh.
#pragma once

#include <linnet/call.hpp>
#include <linnet/prior.hpp>

#include <algorithm>
#include <vector>

namespace linnet::detail {

/// Kinds of read are numbered as a prior's shares: a record, a strain, then unknown at each rank.
inline constexpr std::size_t record_kind = 0;
inline constexpr std::size_t strain_kind = 1;
inline constexpr std::size_t first_unknown_kind = 2;

/// How many times as common each kind, and each level of noise, is in a run as in training.
struct prior_ratios {
    std::vector<double> kinds;
    std::array<double, noise_levels> noise{};
};

struct assessment {
    /// One way for the read's lineage to end, and its probability at each level of noise, as in training.
    struct ending {
        std::size_t kind;
        std::array<float, noise_levels> chances;

        double weight(const prior_ratios& ratios) const {
            double sum = 0;
            for (std::size_t level = 0; level < noise_levels; ++level)
                sum += chances[level] * ratios.noise[level];
            return sum * ratios.kinds[kind];
        }
    };

    /// One step down to `best`.
    struct step {
        float share;    ///< The child's, among all that the reference holds there.
        float ceiling;  ///< On its confidence, under any prior.
    };

    call_status status = call_status::too_short;  ///< `classified` if there is the rest.
    linnet::strand strand = strand::unknown;
    taxon_id best = root_taxon;
    std::vector<step> steps;
    /// First, for each step, that the lineage leaves the reference there; then the others. Their chances
    /// add up to 1.
    std::vector<ending> endings;

    /// Whether it is likelier than not that even the top rank lacks its taxon.
    bool is_off_target(const prior_ratios& ratios) const {
        double others = 0;
        for (std::size_t e = 1; e < endings.size(); ++e) others += endings[e].weight(ratios);
        return endings[0].weight(ratios) > others;
    }

    /// By depth, the probability of each name on the way to `best`.
    void weigh(const prior_ratios& ratios, std::array<double, max_lineage_depth + 1>& probability) const {
        double deeper = 0;
        for (std::size_t e = endings.size(); e-- > 0;) {
            deeper += endings[e].weight(ratios);
            if (e <= steps.size()) probability[e] = deeper;
        }
        double share = 1 / deeper;
        probability[0] = 1;
        for (std::size_t s = 0; s < steps.size(); ++s) {
            share *= steps[s].share;
            probability[s + 1] = std::min<double>(share * probability[s + 1], steps[s].ceiling);
        }
    }
};

}  // namespace linnet::detail

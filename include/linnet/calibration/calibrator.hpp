// SPDX-License-Identifier: MIT
/// \file
/// Walks a read down the tree, giving each step the probability that it is right.
#pragma once

#include <linnet/calibration/fit.hpp>
#include <linnet/calibration/habitat.hpp>

#include <numeric>

namespace linnet::detail {

struct calibrated_lineage {
    call_status status = call_status::too_short;  ///< `classified` if there is a lineage.
    linnet::strand strand = strand::unknown;
    taxon_id best = root_taxon;
    std::array<double, max_lineage_depth + 1> probability;  ///< By depth.
};

class calibrator {
public:
    struct workspace {
        neighbour_finder::workspace finder;
        candidate_lister::workspace lister;
    };

    calibrator(model& source, unsigned threads)
        : finder_(with_records(source), threads), lister_(source), habitat_(habitat_ratios(source)) {
        if (!source.sections().has("calibration"))
            source.sections().put("calibration", fit_network(source, finder_, lister_, threads));
        parameters_ =
            source.sections().get<float>("calibration", network_shape::size(source.tree().ranks().size()));
        sections_ = source.sections();
    }

    const neighbour_finder& finder() const { return finder_; }

    /// `bases` are in the letters ACGTN.
    calibrated_lineage classify(std::string_view bases, record_range left_out, instruction_set isa,
                                workspace& work) const {
        const neighbourhood& near = finder_.find(bases, left_out, isa, work.finder);
        calibrated_lineage result;
        result.status = near.status;
        result.strand = near.strand;
        if (near.status != call_status::classified) return result;
        lister_.start(near, work.lister);
        result.probability[0] = 1;
        for (std::size_t depth = 0;; ++depth) {
            const auto favour = [&](taxon_id child) {
                return habitat_.empty() ? 1 : habitat_[child] / habitat_[result.best];
            };
            const auto candidates = lister_.list(near, result.best, favour, work.lister);
            if (candidates.empty()) break;
            std::array<double, most_candidates> chances{};
            for (std::size_t c = 0; c < candidates.size(); ++c) {
                network_shape::row hidden;
                chances[c] =
                    candidates[c].prior_logit +
                    LINNET_DISPATCH(isa, evaluate_network(parameters_.data(), candidates[c], hidden));
                if (!habitat_.empty()) chances[c] += std::log(favour(candidates[c].taxon));
            }
            to_probabilities(std::span(chances).first(candidates.size()));
            if (depth == 0 && std::accumulate(chances.begin(), chances.end(), 0.0) < 0.5)
                result.status = call_status::no_match;
            auto* likeliest = std::max_element(chances.begin(), chances.end());
            if (std::count(chances.begin(), chances.end(), *likeliest) > 1) break;
            result.best = candidates[static_cast<std::size_t>(likeliest - chances.begin())].taxon;
            result.probability[depth + 1] = result.probability[depth] * *likeliest;
        }
        return result;
    }

private:
    static model& with_records(model& source) {
        if (source.records().empty()) {
            throw error(
                "the model was imported from word counts and holds no sequences, so it serves only the "
                "method wang; "
                "use that, or train a model from the reference itself");
        }
        return source;
    }

    neighbour_finder finder_;
    candidate_lister lister_;
    std::vector<double> habitat_;
    std::span<const float> parameters_;
    section_store sections_;  ///< Keeps `parameters_` alive.
};

}  // namespace linnet::detail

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
        neighbourhood near;
        candidate_lister::workspace lister;
    };

    calibrator(model& source, unsigned threads)
        : index_(source, threads), lister_(source, index_), model_(source), habitat_(habitat_ratios(source)) {
        if (!source.sections().has("calibration"))
            source.sections().put("calibration", fit_network(source, index_, lister_, threads));
        parameters_ =
            source.sections().get<float>("calibration", network_shape::size(source.tree().ranks().size()));
        model_ = source;
    }

    calibrator(const calibrator&) = delete;
    calibrator& operator=(const calibrator&) = delete;

    /// `bases` are in the letters ACGTN.
    calibrated_lineage classify(std::string_view bases, record_range left_out, instruction_set isa,
                                workspace& work) const {
        const neighbourhood& near = work.near;
        calibrated_lineage result;
        result.status = work.near.find(model_, index_, bases, left_out, isa);
        result.strand = near.sample.strand;
        if (result.status != call_status::classified) return result;
        lister_.start(near, work.lister);
        result.probability[0] = 1;
        for (std::size_t depth = 0;; ++depth) {
            const auto candidates = lister_.list(near, result.best, habitat_, work.lister);
            if (candidates.empty()) break;
            std::array<double, most_candidates> chances{};
            for (std::size_t c = 0; c < candidates.size(); ++c) {
                network_shape::row hidden;
                chances[c] =
                    candidates[c].prior_logit +
                    LINNET_DISPATCH(isa, evaluate_network(parameters_.data(), candidates[c], hidden));
                if (!habitat_.empty())
                    chances[c] += std::log(habitat_[candidates[c].taxon] / habitat_[result.best]);
            }
            to_probabilities(std::span(chances).first(candidates.size()));
            if (depth == 0 && std::accumulate(chances.begin(), chances.end(), 0.0) < 0.5)
                result.status = call_status::no_match;
            auto* likeliest = std::max_element(chances.begin(), chances.end());
            if (std::count(chances.begin(), chances.end(), *likeliest) > 1) break;
            const candidate& chosen = candidates[static_cast<std::size_t>(likeliest - chances.begin())];
            result.best = chosen.taxon;
            // More records alone should not name one of two like species; the user's weights may.
            const double ceiling = chosen.has_twin && habitat_.empty() ? 2.0 / 3 : 1;
            result.probability[depth + 1] = std::min(result.probability[depth] * *likeliest, ceiling);
        }
        return result;
    }

private:
    record_index index_;
    candidate_lister lister_;
    model model_;
    std::vector<double> habitat_;
    std::span<const float> parameters_;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// The priors of a model: the reference's own, and that of a run, by expectation-maximisation (Saerens,
/// Latinne and Decaestecker 2002).
#pragma once

#include <linnet/pruning/calibrated/assessment.hpp>
#include <linnet/pruning/calibrated/fit.hpp>

#include <numeric>

namespace linnet::detail {

class prior_fitter {
public:
    /// `trained_kinds` are those of a `calibration`.
    prior_fitter(const model& source, std::span<const float> trained_kinds)
        : trained_(trained_kinds.begin(), trained_kinds.end()), trust_(trust_in(source)) {
        // A kind that training hardly met must not have its rare slips magnified without end.
        constexpr double least_trained = 0.005;
        const double total = std::accumulate(trained_.begin(), trained_.end(), 1.0);
        for (double& share : trained_) share = std::max(share / total, least_trained);
        reference_ = prior_of(reference_kinds(source), read_simulator::usual_noise, 0);
    }

    const prior& reference() const { return reference_; }

    /// Throws if `given` is not for a reference of these ranks.
    prior_ratios ratios(const prior& given) const {
        prior_ratios found{kinds_of(given), given.noise};
        const auto adds_up = [](const auto& shares) {
            return std::abs(std::accumulate(shares.begin(), shares.end(), 0.0) - 1) < 0.01 &&
                   *std::min_element(shares.begin(), shares.end()) >= 0;
        };
        if (found.kinds.size() != trained_.size() || !adds_up(found.kinds) || !adds_up(found.noise))
            throw error(
                "the prior's shares must add up to 1, and be for the model's ranks; fit it with this model");
        for (std::size_t kind = 0; kind < trained_.size(); ++kind)
            found.kinds[kind] = std::pow(std::max(found.kinds[kind], least_share) / trained_[kind], trust_);
        for (std::size_t level = 0; level < noise_levels; ++level) {
            found.noise[level] = std::pow(
                std::max(found.noise[level], least_share) / read_simulator::trained_noise[level], trust_);
        }
        return found;
    }

    /// The result depends on the order of `reads` only by rounding.
    prior fit(std::span<const assessment> reads) const {
        const auto matched =
            static_cast<std::size_t>(std::count_if(reads.begin(), reads.end(), [](const assessment& read) {
                return read.status == call_status::classified;
            }));
        // So many reads of the reference's own prior are added: a few reads move it little, and in a large
        // run a rare kind keeps some chance. What a small reference teaches is too rough to move it far.
        constexpr double added_reads = 20;
        constexpr double added_share = 0.01;
        constexpr std::size_t rounds = 50;
        const double added =
            added_reads + static_cast<double>(matched) * (added_share + (1 - trust_) / trust_);
        prior current = reference_;
        for (std::size_t round = 0; matched != 0 && round < rounds; ++round) {
            const prior_ratios now = ratios(current);
            std::vector<double> kinds = kinds_of(reference_);
            std::array<double, noise_levels> noise = reference_.noise;
            for (double& count : kinds) count *= added;
            for (double& count : noise) count *= added;
            for (const assessment& read : reads) {
                double total = 0;
                for (const auto& ending : read.endings) total += ending.weight(now);
                for (const auto& [kind, chances] : read.endings) {
                    const double scale = now.kinds[kind] / total;
                    for (std::size_t level = 0; level < noise_levels; ++level) {
                        const double share = chances[level] * now.noise[level] * scale;
                        kinds[kind] += share;
                        noise[level] += share;
                    }
                }
            }
            current = prior_of(kinds, noise, matched);
        }
        return current;
    }

private:
    static constexpr double least_share = 1e-6;

    static std::vector<double> kinds_of(const prior& given) {
        std::vector<double> kinds{given.records, given.strains};
        for (const double share : given.unknown) kinds.push_back(share);
        return kinds;
    }

    /// Shares have six decimals, so that a prior is the same after it was saved as text.
    static prior prior_of(std::vector<double> kinds, std::array<double, noise_levels> noise,
                          std::size_t sequences) {
        for (const std::span<double> counts : {std::span<double>(kinds), std::span<double>(noise)}) {
            const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
            for (double& count : counts) count = std::nearbyint(count / total * 1e6) / 1e6;
        }
        return {kinds[record_kind],
                kinds[strain_kind],
                {kinds.begin() + first_unknown_kind, kinds.end()},
                noise,
                sequences};
    }

    /// A run like the reference's next records: the share that is unknown at a rank is the share of the
    /// records that are alone there (Good 1953).
    static std::vector<double> reference_kinds(const model& source) {
        const taxonomy& tree = source.tree();
        std::vector<double> kinds(first_unknown_kind + tree.ranks().size());
        double total = 0;
        for (class_id c = 0; c < source.classes().size(); ++c) {
            std::size_t kind = strain_kind;
            for (taxon_id t = source.classes().taxon(c); t != root_taxon && source.records_of(t).size() == 1;
                 t = tree.parent(t))
                kind = first_unknown_kind + tree.rank_of(t);
            const double weight = origin_sampler::class_weight(source.classes().record_count(c));
            kinds[kind] += weight;
            total += weight;
        }
        // Where most records are alone, more reads are taken to be records, or no class could be named.
        const double records = std::max(0.15, 1 - 0.6 / std::max(1 - kinds[strain_kind] / total, 0.01));
        for (double& share : kinds) share *= (1 - records) / total;
        kinds[record_kind] = records;
        // Samples hold more new genera than new records do: 2% are added there, and fewer for each rank
        // above.
        double more = 0.02;
        for (std::size_t rank =
                 tree.find_rank("genus").value_or(static_cast<unsigned>(tree.ranks().size()) - 1) + 1;
             rank-- > 0; more /= 3)
            kinds[first_unknown_kind + rank] += more;
        kinds[first_unknown_kind] += read_simulator::off_target_share / 2;  // The rest aligns to nothing.
        return kinds;
    }

    std::vector<double> trained_;  ///< The share of each kind in training.
    double trust_;
    prior reference_;
};

}  // namespace linnet::detail

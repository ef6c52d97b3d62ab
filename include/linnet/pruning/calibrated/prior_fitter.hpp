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
    /// `trained_kinds` and `lookalike_share` are those of a `calibration`.
    prior_fitter(const model& source, std::span<const float> trained_kinds, double lookalike_share = 0)
        : trained_(trained_kinds.begin(), trained_kinds.end()),
          trust_(trust_in(source)),
          genus_rank_(genus_rank(source.tree())),
          lookalike_share_(lookalike_share) {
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
        if (found.kinds.size() != trained_.size() || !adds_up(found.kinds) || !adds_up(found.noise) ||
            !(given.lookalikes >= 0 && given.lookalikes <= 1))
            throw error(
                "the prior's shares must add up to 1, and be for the model's ranks; fit it with this model");
        for (std::size_t kind = 0; kind < trained_.size(); ++kind)
            found.kinds[kind] = std::pow(std::max(found.kinds[kind], least_share) / trained_[kind], trust_);
        for (std::size_t level = 0; level < noise_levels; ++level) {
            found.noise[level] = std::pow(
                std::max(found.noise[level], least_share) / read_simulator::trained_noise[level], trust_);
        }
        found.lookalikes = std::pow(given.lookalikes, trust_);
        constexpr double power = 4;  // A run that is half remote spares a near read 94%.
        found.near_discount = 1 - std::pow(1 - remoteness(given), power * trust_);
        return found;
    }

    /// The result depends on the order of `reads` only by rounding.
    prior fit(std::span<const assessment> reads) const {
        const std::size_t genus_kind = first_unknown_kind + genus_rank_;
        const std::size_t cells = (trained_.size() + 1) * noise_levels;
        const std::vector<float> chances = chances_by_cell(reads, cells);
        const std::size_t matched = chances.size() / cells;
        std::vector<double> scales(cells);
        // Reads of the reference's own prior are added: 20 to a few reads, which so move it little, and then
        // ever fewer; but always a share, so that a rare kind keeps some chance.
        constexpr double added_reads = 20;
        constexpr double added_share = 0.006;
        constexpr std::size_t rounds = 40;
        const auto count = static_cast<double>(matched);
        const double added = added_reads / (1 + count / (2 * added_reads)) + count * added_share;
        prior current = reference_;
        for (std::size_t round = 0; matched != 0 && round < rounds; ++round) {
            const prior_ratios now = ratios(current);
            std::vector<double> kinds = kinds_of(reference_);
            std::array<double, noise_levels> noise = reference_.noise;
            for (double& share : kinds) share *= added;
            for (double& share : noise) share *= added;
            // Each read is shared out over the cells, by its chances there times their ratios.
            for (std::size_t cell = 0; cell < cells; ++cell) {
                const std::size_t row = cell / noise_levels;
                scales[cell] = now.noise[cell % noise_levels] *
                               (row < kinds.size() ? now.kinds[row] : now.kinds[genus_kind] * now.lookalikes);
            }
            std::vector<double> sums(cells);
            for (std::size_t first = 0; first < chances.size(); first += cells) {
                const float* own = &chances[first];
                const double share = 1 / std::inner_product(own, own + cells, scales.data(), 0.0);
                for (std::size_t cell = 0; cell < cells; ++cell) sums[cell] += own[cell] * share;
            }
            double lookalikes = 0;
            for (std::size_t cell = 0; cell < cells; ++cell) {
                const std::size_t row = cell / noise_levels;
                const double share = sums[cell] * scales[cell];
                kinds[row < kinds.size() ? row : genus_kind] += share;
                noise[cell % noise_levels] += share;
                lookalikes += row < kinds.size() ? 0 : share;
            }
            current = prior_of(kinds, noise, matched);
            // Where unknown genera abound and exact matches do not, those few are not of unknown genera.
            constexpr double added_lookalikes = 0.25;
            const double expected = lookalike_share_ * kinds[genus_kind];
            current.lookalikes =
                rounded(std::min(1.0, (lookalikes + added_lookalikes) / (expected + added_lookalikes)));
        }
        return current;
    }

private:
    static constexpr double least_share = 1e-6;

    /// For each read that has a match: by kind, with lookalikes as one more, and within that by noise.
    static std::vector<float> chances_by_cell(std::span<const assessment> reads, std::size_t cells) {
        std::vector<float> chances;
        for (const assessment& read : reads) {
            if (read.status != call_status::classified) continue;
            chances.resize(chances.size() + cells);
            float* own = &chances[chances.size() - cells];
            for (const auto& outcome : read.outcomes) {
                float* row =
                    own + (outcome.is_lookalike ? cells - noise_levels : outcome.kind * noise_levels);
                for (std::size_t level = 0; level < noise_levels; ++level)
                    row[level] += outcome.chances[level];
            }
        }
        return chances;
    }

    /// The share of the unknown that leave the tree above the genus beyond what training's own mix accounts
    /// for. Training's unknown taxa are named ones, which are often split off a close relative. Those of a
    /// remote run, such as soil, are mostly not, so their number says little about a read that is near a
    /// record.
    double remoteness(const prior& given) const {
        const double ratio = given.unknown[genus_rank_] / trained_[first_unknown_kind + genus_rank_];
        double excess = 0;
        for (std::size_t rank = 1; rank < genus_rank_; ++rank)
            excess += std::max(0.0, given.unknown[rank] - ratio * trained_[first_unknown_kind + rank]);
        return excess / (given.lacking(genus_rank_) - given.unknown[0] + 0.01);
    }

    static std::vector<double> kinds_of(const prior& given) {
        std::vector<double> kinds{given.records, given.strains};
        for (const double share : given.unknown) kinds.push_back(share);
        return kinds;
    }

    /// Shares have six decimals, so that a prior is the same after it was saved as text.
    static double rounded(double share) { return std::nearbyint(share * 1e6) / 1e6; }

    static prior prior_of(std::vector<double> kinds, std::array<double, noise_levels> noise,
                          std::size_t sequences) {
        for (const std::span<double> counts : {std::span<double>(kinds), std::span<double>(noise)}) {
            const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
            for (double& count : counts) count = rounded(count / total);
        }
        return {kinds[record_kind],
                kinds[strain_kind],
                {kinds.begin() + first_unknown_kind, kinds.end()},
                noise,
                1,
                sequences};
    }

    /// A run like the reference's next records: the share that is unknown at a rank is the share of the
    /// records that are alone there (Good 1953).
    static std::vector<double> reference_kinds(const model& source) {
        const taxonomy& tree = source.tree();
        std::vector<double> kinds(first_unknown_kind + tree.ranks().size());
        const std::vector<double> weights = class_weights(source.classes());
        const double total = counted_records(source);
        for (class_id c = 0; c < source.classes().size(); ++c) {
            std::size_t kind = strain_kind;
            for (taxon_id t = source.classes().taxon(c); t != root_taxon && source.records_of(t).size() == 1;
                 t = tree.parent(t))
                kind = first_unknown_kind + tree.rank_of(t);
            kinds[kind] += weights[c];
        }
        // Where most records are alone, more reads are taken to be records, or no class could be named.
        const double records = std::max(0.15, 1 - 0.6 / std::max(1 - kinds[strain_kind] / total, 0.01));
        for (double& share : kinds) share *= (1 - records) / total;
        kinds[record_kind] = records;
        // Samples hold more new genera than new records do: 2% are added there, and fewer for each rank
        // above.
        double more = 0.02;
        for (std::size_t rank = genus_rank(tree) + 1; rank-- > 0; more /= 3)
            kinds[first_unknown_kind + rank] += more;
        kinds[first_unknown_kind] += read_simulator::off_target_share / 2;  // The rest aligns to nothing.
        return kinds;
    }

    std::vector<double> trained_;  ///< The share of each kind in training.
    double trust_;
    std::size_t genus_rank_;
    double lookalike_share_;
    prior reference_;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// The model written out literally, on strings and with lgamma, and seeded problems to try it on.
#pragma once

#include <linnet/aligned/aligned.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/random_dna.hpp"

namespace linnet::test {

using aligned_rows = std::vector<std::string>;
using aligned_labels = std::vector<aligned::class_id>;

inline constexpr double no_leeway_limit = std::numeric_limits<double>::infinity();

inline aligned::alignment pack(const aligned_rows& rows) {
    aligned::alignment packed;
    for (const std::string& row : rows) packed.add("q" + std::to_string(packed.size()), row);
    return packed;
}

/// Class c is named by the number 1000 + c, so that its place is the same in the library.
struct literal_problem {
    std::vector<aligned_rows> training;
    aligned_rows queries;
    /// 0 stands for the observed prior.
    double alpha = 0.25;

    aligned::labelled_alignment labelled() const {
        aligned::labelled_alignment data;
        for (std::size_t c = 0; c < training.size(); ++c) {
            for (const std::string& row : training[c])
                data.add("r" + std::to_string(data.rows.size()), row, std::to_string(1000 + c));
        }
        return data;
    }

    aligned::trained_classes trained(aligned::tempering how = aligned::tempering::none) const {
        return alpha == 0 ? aligned::trained_classes(labelled(), aligned::observed_prior{}, how)
                          : aligned::trained_classes(labelled(), aligned::symmetric_prior{alpha}, how);
    }

    template <class Method>
    aligned::classification classify(const Method& method, unsigned threads = 1) const {
        return trained().classify(pack(queries), method, threads);
    }

    /// The bases in a column of the training rows or, if there are none, of the queries.
    std::string bases_seen(std::size_t column) const {
        std::set<char> seen;
        for (const aligned_rows& rows : training.front().empty() ? std::vector(1, queries) : training) {
            for (const std::string& row : rows) seen.insert(row[column]);
        }
        std::string bases = "ACGT";
        std::erase_if(bases, [&](char base) { return !seen.contains(base); });
        return bases;
    }

    /// Queries labelled `aligned::unlabelled` are left out.
    double log_likelihood(const aligned_labels& labels) const {
        double sum = 0;
        for (std::size_t column = 0; column < queries.front().size(); ++column) {
            if (known_bases.size() == column) known_bases.push_back(bases_seen(column));
            if (known_bases[column].size() < 2) continue;
            const std::string bases = alpha == 0 ? known_bases[column] : "ACGT";
            const double weight = alpha == 0 ? 1 / static_cast<double>(bases.size()) : alpha;
            for (std::size_t c = 0; c < training.size(); ++c) {
                double before = 0;
                double after = 0;
                for (const char base : bases) {
                    double m = weight;
                    for (const std::string& row : training[c]) m += row[column] == base ? 1 : 0;
                    double n = 0;
                    for (std::size_t q = 0; q < queries.size(); ++q)
                        n += labels[q] == c && queries[q][column] == base ? 1 : 0;
                    if (n != 0) sum += std::lgamma(m + n) - std::lgamma(m);
                    before += m;
                    after += m + n;
                }
                sum += std::lgamma(before) - std::lgamma(after);
            }
        }
        return sum;
    }

    /// One query's probabilities, given the labels of the others.
    std::vector<double> conditional(aligned_labels labels, std::size_t query) const {
        std::vector<double> values;
        for (labels[query] = 0; labels[query] < training.size(); ++labels[query])
            values.push_back(log_likelihood(labels));
        const double best = *std::max_element(values.begin(), values.end());
        double total = 0;
        for (double& value : values) total += value = std::exp(value - best);
        for (double& value : values) value /= total;
        return values;
    }

    std::vector<double> marginal(std::size_t query) const {
        return conditional(aligned_labels(queries.size(), aligned::unlabelled), query);
    }

    struct enumerated {
        double best = -no_leeway_limit;
        /// A row per query.
        std::vector<double> probabilities;
        double variance_of_first_count = 0;
    };

    /// Every labelling in which no query goes against its marginal odds by more than `leeway` nats.
    enumerated enumerate(double leeway = no_leeway_limit) const {
        const std::size_t classes = training.size();
        std::vector<bool> open;
        for (std::size_t q = 0; q < queries.size(); ++q) {
            const auto odds = marginal(q);
            const double most = *std::max_element(odds.begin(), odds.end());
            for (const double each : odds) open.push_back(std::log(most / each) <= leeway);
        }
        enumerated all{.probabilities = std::vector<double>(queries.size() * classes)};
        double total = 0;
        double first = 0;
        double first_squared = 0;
        aligned_labels labels(queries.size());
        for (std::size_t carried = 0; carried < labels.size();) {
            bool allowed = true;
            for (std::size_t q = 0; q < labels.size(); ++q)
                allowed = allowed && open[q * classes + labels[q]];
            const double value = allowed ? log_likelihood(labels) : -no_leeway_limit;
            const auto count = static_cast<double>(std::count(labels.begin(), labels.end(), 0U));
            all.best = std::max(all.best, value);
            total += std::exp(value);
            first += std::exp(value) * count;
            first_squared += std::exp(value) * count * count;
            for (std::size_t q = 0; q < labels.size(); ++q)
                all.probabilities[q * classes + labels[q]] += std::exp(value);
            for (carried = 0; carried < labels.size() && ++labels[carried] == classes;) labels[carried++] = 0;
        }
        for (double& probability : all.probabilities) probability /= total;
        all.variance_of_first_count = first_squared / total - first / total * (first / total);
        return all;
    }

    /// `bases_seen` of each column, once worked out.
    mutable std::vector<std::string> known_bases = {};
};

struct population_shape {
    std::size_t classes, members, queries, columns;
    /// Percent of columns redrawn: from the ancestor to a class, and from there to a member.
    unsigned between, within;
};

/// Query q is from class q modulo the number of classes. Rows have some gaps and Ns.
inline literal_problem simulate_populations(const population_shape& shape, unsigned seed) {
    std::mt19937 rng(seed);
    const std::string ancestor = random_dna(shape.columns, rng);
    aligned_rows founders;
    const auto member = [&](std::size_t c) {
        return redrawn(redrawn(founders[c], shape.within, rng), 4, rng, "-N");
    };
    literal_problem drawn;
    for (std::size_t c = 0; c < shape.classes; ++c) {
        founders.push_back(redrawn(ancestor, shape.between, rng));
        drawn.training.emplace_back();
        for (std::size_t m = 0; m < shape.members; ++m) drawn.training[c].push_back(member(c));
    }
    for (std::size_t q = 0; q < shape.queries; ++q) drawn.queries.push_back(member(q % shape.classes));
    return drawn;
}

/// Few enough labellings to enumerate, with weak evidence and near copies among the queries, so that
/// there are several optima.
inline literal_problem small_problem(unsigned seed) {
    const std::size_t classes = 2 + seed % 3;
    const std::size_t queries = classes == 2 ? 9 : classes == 3 ? 6 : 5;
    literal_problem drawn =
        simulate_populations({classes, 1 + seed / 3 % 3, queries, 8 + seed % 5, 40, 35}, seed);
    std::mt19937 rng(seed);
    for (std::size_t q = 1; q < queries; ++q) {
        if (rng() % 3 == 0) drawn.queries[q] = redrawn(drawn.queries[rng() % q], 10, rng);
    }
    // One column that is sure to vary and to be known.
    for (std::size_t c = 0; c < classes; ++c) {
        for (std::string& row : drawn.training[c]) row += "ACGT"[c];
    }
    for (std::string& row : drawn.queries) row += "AC"[rng() % 2];
    drawn.alpha = std::array{0.25, 0.25, 0.0, 1.5}[seed % 4];
    return drawn;
}

/// The worked example of docs/aligned.md.
inline literal_problem worked_example() {
    return {{{"AAC", "AAC"}, {"GTT"}}, {"ACC", "CCC", "CC-"}};
}

/// A literal problem in the form that methods are given.
struct packed_problem {
    explicit packed_problem(const literal_problem& literal)
        : model(literal.labelled().rows, aligned::symmetric_prior{literal.alpha}, 4096),
          items(model.sites(), pack(literal.queries)) {
        for (const aligned_rows& rows : literal.training) {
            const aligned::detail::item_set members(model.sites(), pack(rows));
            tallies.emplace_back(model.sites().size());
            for (std::size_t row = 0; row < members.size(); ++row) tallies.back().add(members[row]);
        }
    }

    aligned::problem task() const { return {model, tallies, items, 1}; }

    aligned::column_model model;
    aligned::detail::item_set items;
    std::vector<aligned::detail::tally> tallies;
};

inline double widest_gap(std::span<const double> a, std::span<const double> b) {
    double gap = a.size() == b.size() ? 0 : no_leeway_limit;
    for (std::size_t at = 0; at < std::min(a.size(), b.size()); ++at) {
        const double apart = std::abs(a[at] - b[at]);
        if (std::isnan(apart)) return no_leeway_limit;
        gap = std::max(gap, apart);
    }
    return gap;
}

}  // namespace linnet::test

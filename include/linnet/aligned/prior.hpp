// SPDX-License-Identifier: MIT
/// \file
/// Dirichlet priors on the base frequencies of one column in one class.
#pragma once

#include <concepts>

namespace linnet::aligned {

struct dirichlet {
    /// The weight (pseudo-count) of each base, from `least_alpha` to `most_alpha`.
    double alpha;
    /// Whether only the bases seen in the column have weight. Any other base then counts as missing.
    bool seen_only;
};

inline constexpr double least_alpha = 1e-6;
inline constexpr double most_alpha = 1e3;

/// Gives the prior of a column in which `seen` different bases occur: 2, 3 or 4.
template <class P>
concept column_prior = requires(const P& prior, unsigned seen) {
    { prior(seen) } -> std::convertible_to<dirichlet>;
};

/// The same weight for A, C, G and T in every column.
struct symmetric_prior {
    double alpha = 0.25;

    dirichlet operator()(unsigned /*seen*/) const { return {alpha, false}; }
};

/// `total`, shared equally by the bases that occur in the column, as in hierBAPS.
struct observed_prior {
    double total = 1;

    dirichlet operator()(unsigned seen) const { return {total / seen, true}; }
};

static_assert(column_prior<symmetric_prior> && column_prior<observed_prior>);

}  // namespace linnet::aligned

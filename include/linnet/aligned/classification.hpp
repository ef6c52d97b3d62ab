// SPDX-License-Identifier: MIT
/// \file
/// A classifier's answer: the class of each query, and what each class contributes to them all.
#pragma once

#include <linnet/aligned/posterior.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <vector>

namespace linnet::aligned {

enum class item_status : std::uint8_t {
    classified,
    /// The sampler's chains disagree about it.
    unsettled,
    /// Too unlike even its most probable class. It has the marginal answer, and affects no other query.
    far,
    /// No base at any variable column, so every class is as probable. It affects no other query.
    no_data,
};

constexpr std::string_view to_string(item_status status) {
    switch (status) {
        case item_status::classified:
            return "classified";
        case item_status::unsettled:
            return "unsettled";
        case item_status::far:
            return "far";
        case item_status::no_data:
            break;
    }
    return "no_data";
}

/// A source's part of the queries.
struct contribution {
    /// Expected number of queries, and that as a share.
    double count = 0, share = 0;
    /// A 95% interval for the share in the population that the queries are a random sample of.
    double low = 0, high = 1;
};

namespace detail {

/// Wilson's score interval, with the sample size lowered so as to include the variance of `count`.
inline contribution estimate_share(double count, double variance, double total) {
    if (total == 0) return {};
    constexpr double z = 1.959963984540054;
    const double share = std::clamp(count / total, 0.0, 1.0);
    const double spread = share * (1 - share);
    // With far less than one query expected, or all but that, the ratio is one of rounding errors.
    const double size = spread * total < 1e-6 ? total : total / (1 + variance / (spread * total));
    const double middle = share + z * z / (2 * size);
    const double half = z * std::sqrt(spread / size + z * z / (4 * size * size));
    const double scale = 1 + z * z / size;
    return {count, share, std::clamp((middle - half) / scale, 0.0, share),
            std::clamp((middle + half) / scale, share, 1.0)};
}

}  // namespace detail

/// Has a row for every query. Its counts and likelihood leave out those that are `far` or `no_data`.
struct classification : posterior {
    explicit classification(posterior answer)
        : posterior(std::move(answer)), statuses(size()), distances(size()) {}

    std::size_t count(item_status status) const {
        return static_cast<std::size_t>(std::count(statuses.begin(), statuses.end(), status));
    }

    /// A class's part of the queries that have data. With `far_contribution`, the shares add up to 1.
    contribution contribution_of(class_id source) const {
        return detail::estimate_share(counts[source], count_variances[source], queries_with_data());
    }

    /// The part that no class accounts for.
    contribution far_contribution() const {
        return detail::estimate_share(static_cast<double>(count(item_status::far)), 0, queries_with_data());
    }

    std::vector<item_status> statuses;
    /// The share of columns in which a query differs from the consensus of its class, gaps left out.
    std::vector<double> distances;

private:
    double queries_with_data() const { return static_cast<double>(size() - count(item_status::no_data)); }
};

}  // namespace linnet::aligned

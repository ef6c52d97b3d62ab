// SPDX-License-Identifier: MIT
/// \file
/// The simultaneous classifier: the one labelling of all items with the highest likelihood.
#pragma once

#include <linnet/aligned/detail/open_items.hpp>
#include <linnet/aligned/detail/search.hpp>

#include <cstdint>

namespace linnet::aligned {

/// Items given to a class count towards its base frequencies, so they lend each other strength. The
/// optimum is local. Untempered, an item's probabilities are conditional on the labels of the others.
struct simultaneous {
    std::uint64_t seed = 1;
    /// Independent searches, of which the best is kept. The first starts from the marginal labels.
    unsigned searches = 4;
    /// In nats: a class stays open to an item if its marginal gain is at most this far below the best.
    /// Infinity gives the method as published.
    double leeway = default_leeway;

    posterior operator()(const problem& whole) const {
        const detail::open_items open(whole, leeway);
        const auto start = [&](std::size_t run, detail::seeded_random& random) {
            return open.starting_labels(run, random);
        };
        return open.widen(detail::best_of_searches(open.task(), detail::hamming_distance(open.task()),
                                                   searches, seed, start));
    }
};

static_assert(labelling_method<simultaneous>);

}  // namespace linnet::aligned

// SPDX-License-Identifier: MIT
/// \file
/// What is assumed of a rank where the reference is too small or too narrow to teach it.
#pragma once

#include <linnet/taxonomy/taxonomy.hpp>

namespace linnet::detail {

/// The deepest rank stands in where there is none.
inline unsigned genus_rank(const taxonomy& tree) {
    return tree.find_rank("genus").value_or(static_cast<unsigned>(tree.ranks().size()) - 1);
}

/// By rank: the share of differing bases at which a 16S read is about as likely as not to be in the taxon of
/// its nearest record. A rank of another name gets four fifths of the distance of the one above.
inline std::vector<double> usual_distances(const taxonomy& tree) {
    constexpr double top_rank = 0.4;
    constexpr std::array<std::pair<std::string_view, double>, 6> usual{{{"phylum", 0.22},
                                                                        {"class", 0.19},
                                                                        {"order", 0.16},
                                                                        {"family", 0.11},
                                                                        {"genus", 0.06},
                                                                        {"species", 0.015}}};
    std::vector<double> distances;
    for (const std::string& name : tree.ranks()) {
        const auto* found =
            std::find_if(usual.begin(), usual.end(), [&](const auto& named) { return named.first == name; });
        distances.push_back(found != usual.end() ? found->second
                            : distances.empty()  ? top_rank
                                                 : 0.8 * distances.back());
    }
    return distances;
}

}  // namespace linnet::detail

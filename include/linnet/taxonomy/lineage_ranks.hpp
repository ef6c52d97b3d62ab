// SPDX-License-Identifier: MIT
/// \file
/// Gives every name in a reference's lineages a rank, and puts the ranks in one order.
#pragma once

#include <linnet/taxonomy/lineage_depths.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::detail {

inline constexpr std::array<std::string_view, 8> main_ranks{"domain", "phylum", "class",   "order",
                                                            "family", "genus",  "species", "subtype"};

/// A rank's place in the usual order, counted from 1; 0 for a rank that is not known.
inline std::size_t usual_place(std::string_view rank_name) {
    constexpr std::array<std::string_view, 31> order{
        "domain",      "superkingdom", "supergroup",  "kingdom",     "subkingdom", "infrakingdom",
        "superphylum", "division",     "phylum",      "subdivision", "subphylum",  "infraphylum",
        "superclass",  "class",        "subclass",    "infraclass",  "superorder", "order",
        "suborder",    "infraorder",   "superfamily", "family",      "subfamily",  "tribe",
        "subtribe",    "genus",        "subgenus",    "species",     "subspecies", "strain",
        "subtype"};
    const auto found = std::find(order.begin(), order.end(), rank_name);
    return found == order.end() ? 0 : static_cast<std::size_t>(found - order.begin()) + 1;
}

/// Completes a lineage in which only some names have a rank, or a rank repeats (`p__X;p__X_unclassified`).
/// Such a name takes the next main rank if that is free, and otherwise one like `phylum+1`.
inline void complete_ranks(lineage_names& names) {
    if (names.size() > 1 && names[0].rank == "kingdom" && names[1].rank == "domain") {  // PR2's SINTAX file.
        names[0].rank = "domain";
        names[1].rank = "supergroup";
    }
    std::size_t place = 0;
    std::string last = "root";
    unsigned steps_below = 0;
    for (auto name = names.begin(); name != names.end(); ++name) {
        const auto same_rank = [&](const lineage_name& other) { return other.rank == name->rank; };
        const bool unranked = is_one_of(name->rank, {"no rank", "norank", "no_rank", "clade", "major_clade"});
        const std::size_t own_place = usual_place(name->rank);
        if (unranked || (own_place != 0 ? own_place <= place : std::any_of(names.begin(), name, same_rank)))
            name->rank.clear();
        if (name->rank.empty() && !unranked && steps_below == 0) {
            const auto next = std::find_if(main_ranks.begin(), main_ranks.end(),
                                           [&](std::string_view r) { return usual_place(r) > place; });
            const auto taken = [&](const lineage_name& later) {
                return usual_place(later.rank) > place && usual_place(later.rank) <= usual_place(*next);
            };
            if (next != main_ranks.end() && std::none_of(name + 1, names.end(), taken)) name->rank = *next;
        }
        if (name->rank.empty()) {
            name->rank = last + "+" + std::to_string(++steps_below);
        } else {
            place = std::max(place, usual_place(name->rank));
            last = name->rank;
            steps_below = 0;
        }
    }
}

/// The one list of ranks that has each lineage's in their written order.
inline std::vector<std::string> order_ranks(std::span<const lineage_names> lineages) {
    std::map<std::string_view, std::set<std::string_view>> above;
    for (const lineage_names& names : lineages) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            auto& earlier = above[names[i].rank];
            if (i != 0) earlier.insert(names[i - 1].rank);
        }
        check_depth(above.size());
    }
    std::vector<std::string> ranks;
    while (!above.empty()) {
        auto next = above.end();
        for (auto r = above.begin(); r != above.end(); ++r) {
            if (r->second.empty() &&
                (next == above.end() || usual_place(r->first) < usual_place(next->first)))
                next = r;
        }
        if (next == above.end()) {
            throw error("the lineages disagree on the order of their ranks, among them " +
                        in_quotes(above.begin()->first) + "; give each rank one place");
        }
        ranks.emplace_back(next->first);
        above.erase(next);
        for (auto& entry : above) entry.second.erase(ranks.back());
    }
    return ranks;
}

/// Sets the rank of every name, and returns the ranks from the top down. The order of `lineages` does not
/// matter. With `by_depth`, names of no stated rank are only numbered, for the caller to name.
inline std::vector<std::string> assign_ranks(std::span<lineage_names> lineages, bool by_depth) {
    std::vector<lineage_names*> unlabelled;
    std::size_t labelled = 0;
    for (lineage_names& names : lineages) {
        if (std::any_of(names.begin(), names.end(), [](const lineage_name& n) { return !n.rank.empty(); })) {
            complete_ranks(names);
            ++labelled;
        } else if (!names.empty()) {
            unlabelled.push_back(&names);
        }
    }
    const depth_scheme scheme(unlabelled);
    for (lineage_names* names : unlabelled) {
        if (by_depth && labelled == 0) {
            for (std::size_t i = 0; i < names->size(); ++i) (*names)[i].rank = std::to_string(i);
        } else {
            scheme.label(*names);
        }
    }
    return order_ranks(lineages);
}

}  // namespace linnet::detail

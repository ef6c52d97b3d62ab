// SPDX-License-Identifier: MIT
/// \file
/// Names the ranks of lineages that carry no prefixes or tags, by their depth.
#pragma once

#include <linnet/taxonomy/lineage.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::detail {

/// Whether `species` is `genus`, a space or underscore, and an epithet.
inline bool is_binomial(std::string_view genus, std::string_view species) {
    if (genus.empty() || species.size() < genus.size() + 2 || !species.starts_with(genus)) return false;
    if (species[genus.size()] != ' ' && species[genus.size()] != '_') return false;
    const std::string_view rest = species.substr(genus.size() + 1);
    const std::string_view epithet = rest.substr(0, rest.find_first_of(" _"));
    // These follow the names of higher taxa too, as do mothur's fillers (`_fa`, `_ge`).
    const bool filler = epithet.size() < 3 || contains(lower_case(rest), "incertae") ||
                        is_one_of(epithet, {"bacterium", "archaeon", "unclassified", "uncultured", "group",
                                            "clade", "cluster", "sensu", "phy", "cls", "ord", "fam", "gen",
                                            "genus", "family", "order", "class", "phylum"});
    return !filler && is_lower(epithet[0]);
}

/// The depth of the species in a lineage, if its name shows it to be one; else 0.
inline std::size_t species_depth(const lineage_names& names) {
    for (std::size_t depth = names.size(); depth >= 2; --depth) {
        if (depth + 1 >= names.size() &&
            is_binomial(bare(names[depth - 2].name), bare(names[depth - 1].name)))
            return depth;
    }
    return 0;
}

/// The kingdoms of bacteria and archaea, named in 2024, end in -ati: Bacillati, Thermoproteati.
inline bool has_prokaryote_kingdom(const lineage_names& names) {
    return names.size() > 1 && is_one_of(names[0].name, {"Bacteria", "Archaea"}) &&
           names[1].name.ends_with("ati");
}

/// Works out one scheme for a whole reference, since many of its lineages end early or in no binomial.
class depth_scheme {
public:
    explicit depth_scheme(std::span<lineage_names* const> lineages) {
        std::array<std::size_t, max_lineage_depth + 2> species{}, reaching{};
        std::size_t deepest = 0, with_kingdom = 0;
        bool from_domain = false, like_pr2 = false;
        for (const lineage_names* names : lineages) {
            deepest = std::max(deepest, names->size());
            ++species[species_depth(*names)];
            for (std::size_t depth = 1; depth <= names->size(); ++depth) ++reaching[depth];
            from_domain |=
                is_one_of(bare(names->front().name), {"Bacteria", "Archaea", "Eukaryota", "Fungi"});
            with_kingdom += has_prokaryote_kingdom(*names) ? 1U : 0U;
            like_pr2 |= has_pr2_names(*names);
        }
        const auto usual =
            static_cast<std::size_t>(std::max_element(species.begin() + 1, species.end()) - species.begin());
        // A fifth is enough: most of HITdb's species are numbered OTUs.
        const bool shown = species[usual] != 0 && 5 * species[usual] >= reaching[usual] &&
                           4 * reaching[usual] >= lineages.size();
        const bool even = 2 * reaching[deepest] > lineages.size();
        if (shown) {
            species_depth_ = usual;
        } else if (2 * with_kingdom > lineages.size()) {
            species_depth_ = 8;
            like_pr2 = false;
        } else if (even && (deepest == 9 || (deepest == 8 && like_pr2))) {
            species_depth_ = deepest;
        } else if (deepest > 8) {
            species_depth_ = 0;  // SILVA's eukaryotes: no depth stands for species.
        }
        choose_upper_ranks(from_domain, like_pr2);
        find_genera_at_other_depths(lineages);
    }

    void label(lineage_names& names) const {
        std::size_t species = species_depth_;
        if (!other_genera_.empty()) {
            for_each_path(names, [&](const std::string& path, std::size_t depth) {
                if (other_genera_.contains(path)) species = depth + 1;
            });
        }
        for (std::size_t depth = 1; depth <= names.size(); ++depth)
            names[depth - 1].rank = rank_at(depth, species);
    }

private:
    static bool has_pr2_names(const lineage_names& names) {
        const auto filler = [](const lineage_name& n) {
            return n.name.ends_with("_X") || n.name.ends_with("_XX");
        };
        return std::any_of(names.begin(), names.end(), filler) ||
               (names.size() > 1 &&
                is_one_of(names[1].name, {"Alveolata", "Amoebozoa", "Archaeplastida", "Excavata", "Hacrobia",
                                          "Opisthokonta", "Rhizaria", "Stramenopiles"}));
    }

    template <class Visit>
    static void for_each_path(const lineage_names& names, const Visit& visit) {
        std::string path;
        for (std::size_t i = 0; i < names.size(); ++i) visit(path.append(names[i].name).append(";"), i + 1);
    }

    void choose_upper_ranks(bool from_domain, bool like_pr2) {
        if (species_depth_ == 9) {
            upper_ = {"domain", "supergroup", "division", "subdivision", "class", "order", "family"};
        } else if (species_depth_ == 8 && like_pr2) {
            upper_ = {"domain", "supergroup", "division", "class", "order", "family"};
        } else if (species_depth_ == 8) {
            upper_.insert(upper_.begin() + 1, "kingdom");
        } else if (species_depth_ >= 2 && species_depth_ < 7 && !from_domain) {
            upper_.erase(upper_.begin(), upper_.end() - static_cast<std::ptrdiff_t>(species_depth_ - 2));
        }
    }

    /// A binomial makes a genus of the name before it at any depth, unless other lineages go on below.
    void find_genera_at_other_depths(std::span<lineage_names* const> lineages) {
        for (const lineage_names* names : lineages) {
            const std::size_t species = species_depth(*names);
            if (species == species_depth_ || species != names->size()) continue;
            for_each_path(*names, [&](const std::string& path, std::size_t depth) {
                if (depth + 1 == species) other_genera_.insert(path);
            });
        }
        if (other_genera_.empty()) return;
        for (const lineage_names* names : lineages) {
            for_each_path(*names, [&](const std::string& path, std::size_t depth) {
                if (depth + 1 < names->size() || depth == species_depth_) other_genera_.erase(path);
            });
        }
    }

    std::string rank_at(std::size_t depth, std::size_t species) const {
        if (species == 0 && depth == upper_.size() + 1) return "genus";
        if (species != 0 && depth + 1 == species) return "genus";
        if (depth == species) return "species";
        if (species != 0 && depth == species + 1) return "subtype";
        const bool above_genus = species == 0 || depth < species;
        if (above_genus && depth <= upper_.size()) return upper_[depth - 1];
        return above_genus && species != 0 ? "family+" + std::to_string(depth - upper_.size())
                                           : "level" + std::to_string(depth);
    }

    std::size_t species_depth_ = 7;
    std::vector<std::string> upper_{"domain", "phylum", "class", "order", "family"};
    std::set<std::string> other_genera_;
};

}  // namespace linnet::detail

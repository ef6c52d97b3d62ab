// SPDX-License-Identifier: MIT
/// \file
/// The one scheme of ranks for lineages that state none, decided from all of them.
#pragma once

#include <linnet/taxonomy/lineage.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::detail {

/// What a reference's lineages show of their ranks. Each lineage counts once, however many records it has.
class depth_evidence {
public:
    void add(const lineage_names& names) {
        ++lineages_;
        ++of_depth_[names.size()];
        for (std::size_t i = 1; i < names.size(); ++i) {
            const std::string_view name = names[i].name;
            if (!species_in_label(name, names[i - 1].name).empty() && is_name(name)) ++binomials_[i + 1];
            like_pr2_ |= name.ends_with("_X") || name.ends_with("_XX");
        }
        const std::string_view top = without_prefix(names[0].name);
        from_domain_ |= is_one_of(top, {"Bacteria", "Archaea", "Eukaryota", "Fungi"});
        if (names.size() < 2 || !is_name(names[1].name)) return;
        const std::string_view second = without_prefix(names[1].name);
        like_pr2_ |= is_one_of(second, {"Alveolata", "Amoebozoa", "Archaeplastida", "Excavata", "Hacrobia",
                                        "Opisthokonta", "Rhizaria", "Stramenopiles"});
        // The kingdoms of prokaryotes, named in 2024, end in -ati: Bacillati, and SILVA's Bacillati--other.
        if (is_one_of(top, {"Bacteria", "Archaea"}))
            kingdom_votes_ += second.substr(0, second.find("--")).ends_with("ati") ? 1 : -1;
    }

    /// From the top down.
    std::vector<std::string> scheme() const {
        const std::size_t species = species_depth();
        std::vector<std::string> ranks{"domain", "phylum", "class", "order", "family"};
        if (species == 9) {
            ranks = {"domain", "supergroup", "division", "subdivision", "class", "order", "family"};
        } else if (species == 8 && like_pr2_ && kingdom_votes_ <= 0) {
            ranks = {"domain", "supergroup", "division", "class", "order", "family"};
        } else if (species == 8) {
            ranks.insert(ranks.begin() + 1, "kingdom");
        } else if (species > 9) {
            for (ranks.resize(1); ranks.size() < species - 2;) ranks.push_back(level_name(ranks.size() + 1));
        } else if (from_domain_) {
            ranks.resize(species - 2);
        } else {
            ranks.erase(ranks.begin(), ranks.end() - static_cast<std::ptrdiff_t>(species - 2));
        }
        ranks.insert(ranks.end(), {"genus", "species", "subtype"});
        return ranks;
    }

private:
    using tally = std::array<std::size_t, max_lineage_depth + 1>;

    static std::size_t from_depth(const tally& counts, std::size_t depth) {
        std::size_t sum = 0;
        for (; depth < counts.size(); ++depth) sum += counts[depth];
        return sum;
    }

    std::size_t species_depth() const {
        const auto most = std::max_element(binomials_.begin(), binomials_.end());
        const auto usual = static_cast<std::size_t>(most - binomials_.begin());
        const std::size_t reaching = from_depth(of_depth_, usual);
        // A fifth is enough: most of HITdb's species are numbered OTUs.
        if (2 * *most > from_depth(binomials_, 0) && 5 * *most >= reaching && 4 * reaching >= lineages_)
            return usual;
        const auto mostly = [&](std::size_t depth) {
            return 2 * of_depth_[depth] > lineages_ && from_depth(of_depth_, depth + 1) == 0;
        };
        if (mostly(9)) return 9;
        return kingdom_votes_ > 0 || (mostly(8) && like_pr2_) ? 8 : 7;
    }

    std::size_t lineages_ = 0;
    tally of_depth_{}, binomials_{};
    std::ptrdiff_t kingdom_votes_ = 0;
    bool from_domain_ = false, like_pr2_ = false;
};

/// Gives each name the rank of its depth. The scheme says nothing of a domain whose lineages mostly go
/// deeper than it, nor of `ragged_domain`: below those, names get only a level.
inline void rank_by_depth(std::span<lineage_names* const> lineages, std::string_view ragged_domain) {
    depth_evidence evidence;
    for (const lineage_names* names : lineages) {
        if (names->front().name != ragged_domain || ragged_domain.empty()) evidence.add(*names);
    }
    const std::vector<std::string> scheme = evidence.scheme();
    std::map<std::string_view, std::ptrdiff_t> too_deep;
    for (const lineage_names* names : lineages)
        too_deep[names->front().name] += names->size() > scheme.size() ? 1 : -1;
    if (!ragged_domain.empty()) too_deep[ragged_domain] = 1;
    for (lineage_names* names : lineages) {
        const std::size_t known = too_deep[names->front().name] > 0 ? 1 : scheme.size();
        for (std::size_t i = 0; i < names->size(); ++i)
            (*names)[i].rank = i < known ? scheme[i] : level_name(i + 1);
    }
}

}  // namespace linnet::detail

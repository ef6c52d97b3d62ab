// SPDX-License-Identifier: MIT
/// \file
/// Splits the text of a lineage into names, and says which of them are placeholders.
#pragma once

#include <linnet/detail/text.hpp>
#include <linnet/error.hpp>
#include <linnet/taxonomy/taxon.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace linnet {

/// In bytes.
inline constexpr std::size_t max_name_length = 1000;

struct lineage_name {
    std::string name;               ///< As spelled: a prefix (`g__`) stays, a tag (`g:`) goes.
    std::string rank = {};          ///< In lower case; empty where the reference does not say.
    std::int64_t external_id = -1;  ///< The reference's taxid, or -1.

    friend bool operator==(const lineage_name&, const lineage_name&) = default;
    friend bool operator<(const lineage_name& a, const lineage_name& b) {
        if (const int order = a.name.compare(b.name); order != 0) return order < 0;
        return a.rank != b.rank ? a.rank < b.rank : a.external_id < b.external_id;
    }
};

/// From the top rank down.
using lineage_names = std::vector<lineage_name>;

namespace detail {

inline std::string_view rank_of_prefix(std::string_view letters) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 24> known{{
        {"d", "domain"},      {"k", "kingdom"},      {"p", "phylum"},       {"c", "class"},
        {"o", "order"},       {"f", "family"},       {"g", "genus"},        {"s", "species"},
        {"t", "subtype"},     {"sk", "domain"},      {"ks", "subkingdom"},  {"sp", "superphylum"},
        {"ps", "subphylum"},  {"pi", "infraphylum"}, {"sc", "superclass"},  {"cs", "subclass"},
        {"ci", "infraclass"}, {"so", "superorder"},  {"os", "suborder"},    {"sf", "superfamily"},
        {"fs", "subfamily"},  {"gs", "subgenus"},    {"ssb", "subspecies"}, {"sh", "subtype"},
    }};
    const std::string lower = lower_case(letters);
    for (const auto& [prefix, rank_name] : known) {
        if (prefix == lower) return rank_name;
    }
    return {};
}

/// The length of `g__`, `sh__`, `D_5__` or a bare `__` at the start of `name`, or 0.
inline std::size_t prefix_length(std::string_view name) {
    const std::size_t end = name.substr(0, 6).find("__");
    if (end == std::string_view::npos) return 0;
    const std::string_view letters = name.substr(0, end);
    const bool numbered = letters.starts_with("D_") && all_digits(letters.substr(2));
    return end == 0 || without_prefix(name) != name || numbered || !rank_of_prefix(letters).empty() ? end + 2
                                                                                                    : 0;
}

inline std::string_view bare(std::string_view name) {
    return trimmed(name.substr(prefix_length(name)));
}

inline bool has_tag(std::string_view field) {
    return field.size() >= 2 && field[1] == ':' && is_lower(field[0]) &&
           !rank_of_prefix(field.substr(0, 1)).empty();
}

/// Where mothur's `(100)` starts at the end of `field`, or `npos`.
inline std::size_t find_confidence(std::string_view field) {
    const std::size_t open = field.rfind('(');
    const bool found = open != std::string_view::npos && field.ends_with(')') &&
                       parse_whole<double>(field.substr(open + 1, field.size() - open - 2));
    return found ? open : std::string_view::npos;
}

inline void check_depth(std::size_t depth) {
    if (depth <= max_lineage_depth) return;
    throw error("the lineage has more than the limit of " + std::to_string(max_lineage_depth) +
                " ranks; check its separators");
}

}  // namespace detail

/// One field of a lineage, with the rank that its prefix or tag gives.
inline lineage_name parse_name(std::string_view field) {
    using namespace detail;
    field = trimmed(field);
    if (has_tag(field)) return {tidied(field.substr(2)), std::string(rank_of_prefix(field.substr(0, 1)))};
    const std::size_t prefix = prefix_length(field);
    if (prefix == 0) return {tidied(field)};
    const std::string_view name = bare(field);
    const std::string_view kept = name.empty() && prefix != 3 ? "" : field.substr(0, prefix);
    return {std::string(kept) + tidied(name), std::string(rank_of_prefix(field.substr(0, prefix - 2)))};
}

/// Splits at `;`, or, where there is none, at the `,` or `|` between tagged or prefixed names.
/// Drops a leading `Root`, a final `;`, and mothur's confidences if every name has one.
inline lineage_names parse_lineage(std::string_view text) {
    using namespace detail;
    text = trimmed(text);
    while (text.ends_with(';')) text = trimmed(text.substr(0, text.size() - 1));
    if (text.empty()) return {};
    char separator = ';';
    if (const std::size_t other = text.find_first_of(",|");
        other != std::string_view::npos && !contains(text, ";")) {
        const auto labelled = [](std::string_view rest) { return has_tag(rest) || prefix_length(rest) != 0; };
        if (labelled(text) && labelled(trimmed(text.substr(other + 1)))) separator = text[other];
    }
    check_depth(static_cast<std::size_t>(std::count(text.begin(), text.end(), separator)));
    const auto fields = split(text, separator);
    const bool scored = std::all_of(fields.begin(), fields.end(), [](std::string_view field) {
        return find_confidence(field) != std::string_view::npos;
    });
    lineage_names names;
    names.reserve(fields.size());
    for (const std::string_view field : fields)
        names.push_back(parse_name(scored ? field.substr(0, find_confidence(field)) : field));
    if (lower_case(bare(names[0].name)) == "root") names.erase(names.begin());
    check_depth(names.size());
    return names;
}

/// Whether a name says nothing, at any rank. A lineage ends before a trailing run of these.
inline bool is_placeholder(std::string_view name) {
    using namespace detail;
    return is_one_of(lower_case(bare(name)),
                     {"", "uncultured", "unidentified", "unclassified", "metagenome"});
}

/// Whether a name at the rank of species names none: `uncultured bacterium`, `gut metagenome`, `Bacillus sp.`
inline bool is_placeholder_species(std::string_view name) {
    using namespace detail;
    const std::string lower = lower_case(bare(name));
    const std::string_view first = std::string_view(lower).substr(0, lower.find_first_of(" _"));
    const std::string_view last = std::string_view(lower).substr(lower.find_last_of(" _") + 1);
    return is_placeholder(name) || is_one_of(first, {"uncultured", "unidentified"}) ||
           is_one_of(last, {"sp", "sp.", "spp", "spp.", "metagenome"});
}

}  // namespace linnet

// SPDX-License-Identifier: MIT
/// \file
/// The ways in which references write a lineage into a FASTA header.
///
/// To add one, write a function that picks the header apart and give it a row in `header_layouts`.
#pragma once

#include <linnet/taxonomy/lineage_depths.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace linnet::io {

struct header_parts {
    std::string_view id;
    std::string_view lineage;
    /// False where a header could be in this layout but does not show it, like `>seq1 Bacteria`.
    bool distinctive = true;
};

namespace layouts {

using parts = std::optional<header_parts>;
inline constexpr std::size_t absent = std::string_view::npos;

/// `X80725;tax=d:Bacteria,p:Proteobacteria;`
inline parts sintax(std::string_view header) {
    const std::size_t tag = std::min(header.find(";tax="), header.find(" tax="));
    if (tag == absent) return std::nullopt;
    const std::string_view lineage = header.substr(tag + 5);
    return {{linnet::detail::first_word(header.substr(0, tag)), lineage.substr(0, lineage.find(';'))}};
}

inline lineage_names sintax_names(std::string_view text) {
    using namespace linnet::detail;
    while (text.ends_with(',')) text.remove_suffix(1);
    lineage_names names = parse_lineage(text);
    if (names.empty() ||
        (has_tag(trimmed(text)) &&
         std::all_of(names.begin(), names.end(), [](const lineage_name& n) { return !n.rank.empty(); })))
        return names;
    throw error("a name in " + in_quotes(text) +
                " has no rank letter; write tax=d:Bacteria,p:Bacillota, with no comma in a name");
}

/// `S000448483 Sparassis crispa<TAB>Lineage=Root;rootrank;Fungi;domain`
inline parts rdp_download(std::string_view header) {
    const std::size_t tag = header.find("Lineage=");
    if (tag == absent || tag == 0 || !linnet::detail::is_blank(header[tag - 1])) return std::nullopt;
    return {{linnet::detail::first_word(header), header.substr(tag + 8)}};
}

/// Names and ranks alternate. A last name without a rank is `unclassified_` and the one before it.
inline lineage_names rdp_download_names(std::string_view text) {
    using namespace linnet::detail;
    const auto fields = split(text, ';');
    check_depth(fields.size() / 2);
    lineage_names names;
    for (std::size_t i = 0; i + 1 < fields.size(); i += 2) {
        if (fields[i + 1].empty() || fields[i + 1] == "rootrank") continue;
        names.push_back({std::string(fields[i]), lower_case(fields[i + 1])});
    }
    return names;
}

/// `Mucor_sp|JN206177|SH1227742.10FU|refs|k__Fungi;p__Mucoromycota`, or with the lineage second.
inline parts unite(std::string_view header) {
    const std::size_t bar = std::min(header.find("|k__"), header.find("|d__"));
    if (bar == absent) return std::nullopt;
    std::string_view lineage = header.substr(bar + 1);
    if (!linnet::detail::contains(lineage, "|p__")) lineage = lineage.substr(0, lineage.find('|'));
    return {{linnet::detail::first_word(header.substr(0, bar)), lineage}};
}

/// `RS_GCF_000005845.2~NC_000913.3 d__Bacteria;p__Pseudomonadota [location=4035531..4037072]`
inline parts gtdb(std::string_view header) {
    using namespace linnet::detail;
    const std::string_view rest = after_first_word(header);
    if (!rest.starts_with("d__")) return std::nullopt;
    const std::size_t equals = rest.find('=');
    const std::size_t tags = equals == absent ? absent : rest.rfind(" [", equals);
    const bool genome = header.starts_with("RS_GC") || header.starts_with("GB_GC");
    return {{first_word(header), rest.substr(0, tags), tags != absent || genome}};
}

/// `AB353770.1.1740_U|18S_rRNA|nucleus||Eukaryota|TSAR|Alveolata|...`, with eight or nine ranks.
inline parts pr2(std::string_view header) {
    const auto bars = std::count(header.begin(), header.end(), '|');
    if ((bars != 11 && bars != 12) || linnet::detail::contains(header, "|k__")) return std::nullopt;
    std::string_view lineage = header;
    for (int field = 0; field < 4; ++field) lineage.remove_prefix(lineage.find('|') + 1);
    return {{header.substr(0, header.find('|')), lineage}};
}

inline lineage_names pr2_names(std::string_view text) {
    lineage_names names;
    for (const std::string_view name : linnet::detail::split(text, '|')) names.push_back({std::string(name)});
    std::vector<std::string> ranks{"domain", "supergroup", "division", "class",
                                   "order",  "family",     "genus",    "species"};
    if (names.size() == 9) ranks.insert(ranks.begin() + 3, "subdivision");
    for (std::size_t i = 0; i < std::min(names.size(), ranks.size()); ++i) names[i].rank = ranks[i];
    return names;
}

/// `id Bacteria;Bacillota`, or the last of several tab-separated fields, as in mothur's SILVA files.
inline parts id_and_lineage(std::string_view header) {
    using namespace linnet::detail;
    const std::string_view id = first_word(header);
    const std::size_t tab = header.rfind('\t');
    const std::string_view lineage =
        tab == absent ? after_first_word(header) : trimmed(header.substr(tab + 1));
    if (lineage.empty()) return std::nullopt;
    const bool separated =
        (contains(lineage, ";") && !contains(lineage.substr(0, lineage.find(';')), "=")) || has_tag(lineage);
    return {{id, lineage, separated && (tab != absent || !contains(id, ";"))}};
}

/// `EU861894|S001148199<TAB>Root;Bacteria;"Armatimonadetes"`
inline parts rdp(std::string_view header) {
    parts found = id_and_lineage(header);
    if (found) found->distinctive &= found->lineage.starts_with("Root;");
    return found;
}

/// Only some of RDP's lineages have a subclass and a suborder; without the taxid file, their endings tell.
inline lineage_names rdp_names(std::string_view text) {
    lineage_names names = parse_lineage(text);
    const auto ends_in = [&](std::size_t i, std::string_view ending) {
        const std::string_view name = i < names.size() ? names[i].name : std::string_view();
        return name.substr(0, name.find_last_not_of('"') + 1).ends_with(ending);
    };
    std::size_t order = 3;
    if (ends_in(order, "idae")) names[order++].rank = "subclass";
    if (ends_in(order + 1, "ineae")) names[order + 1].rank = "suborder";
    return names;
}

/// `JHRO01000071.19003.20524 Bacteria;...;Escherichia-Shigella;Escherichia coli`. Only the whole file shows
/// that the last field is the submitter's name for the organism; see `choose_layout`.
inline parts silva(std::string_view header) {
    parts found = id_and_lineage(header);
    if (found) found->distinctive = false;
    return found;
}

inline lineage_names silva_names(std::string_view text) {
    using namespace linnet::detail;
    lineage_names names = parse_lineage(text.substr(0, text.rfind(';')));
    std::vector<std::string> ranks{"domain", "phylum", "class", "order", "family", "genus"};
    if (has_prokaryote_kingdom(names)) ranks.insert(ranks.begin() + 1, "kingdom");
    // Eukaryotes go deeper, but never to a species.
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i].rank = i < ranks.size() ? ranks[i] : "level" + std::to_string(i + 1);
    return names;
}

/// `Bacteria;Proteobacteria;Gammaproteobacteria;`. There is no id, so the header stands for one.
inline parts dada2(std::string_view header) {
    using linnet::detail::contains;
    if (contains(header, "\t") || contains(header, ";size=")) return std::nullopt;
    return {{header, header, contains(header, ";")}};
}

/// `S003281126 Rhodococcus erythropolis`
inline parts dada2_species(std::string_view header) {
    using namespace linnet::detail;
    const std::string_view name = after_first_word(header);
    const std::string_view epithet = after_first_word(name);
    if (epithet.empty() || contains(header, ";")) return std::nullopt;
    const bool binomial =
        (is_upper(name[0]) || name[0] == '[') && is_lower(epithet[0]) && !contains(name, "=");
    return {{first_word(header), name, binomial && first_word(epithet) == epithet}};
}

inline lineage_names dada2_species_names(std::string_view text) {
    using namespace linnet::detail;
    const std::string genus(first_word(text));
    return {{genus, "genus"}, {genus + " " + std::string(after_first_word(text)), "species"}};
}

}  // namespace layouts

struct header_layout {
    std::string_view name;         ///< What `--layout` calls it.
    std::string_view description;  ///< For reports.
    std::string_view example;      ///< For messages.
    std::optional<header_parts> (*split)(std::string_view header);
    lineage_names (*names)(std::string_view lineage);
};

/// A header counts for the first layout in which it is distinctive.
inline constexpr std::array<header_layout, 10> header_layouts{{
    {"sintax", "SINTAX", ">id;tax=d:Bacteria,p:Bacillota;", layouts::sintax, layouts::sintax_names},
    {"rdp-download", "RDP download", ">id Lineage=Root;rootrank;Bacteria;domain", layouts::rdp_download,
     layouts::rdp_download_names},
    {"unite", "UNITE", ">name|accession|SH|refs|k__Fungi;p__Ascomycota", layouts::unite, parse_lineage},
    {"gtdb", "GTDB", ">id d__Bacteria;p__Bacillota [location=1..1500]", layouts::gtdb, parse_lineage},
    {"pr2", "PR2", ">id|18S_rRNA|nucleus|strain|Eukaryota|TSAR|...", layouts::pr2, layouts::pr2_names},
    {"rdp", "RDP (ranks by depth; its taxid file as --taxonomy gives the exact ones)",
     ">id Root;Bacteria;Bacillota", layouts::rdp, layouts::rdp_names},
    {"silva", "SILVA (submitters' organism names left out)", ">id Bacteria;Bacillota;organism",
     layouts::silva, layouts::silva_names},
    {"lineage", "id and lineage", ">id Bacteria;Bacillota", layouts::id_and_lineage, parse_lineage},
    {"dada2", "DADA2", ">Bacteria;Bacillota;", layouts::dada2, parse_lineage},
    {"dada2-species", "DADA2 species", ">id Genus species", layouts::dada2_species,
     layouts::dada2_species_names},
}};

/// "sintax, rdp-download, ..."
inline std::string layout_names() {
    std::string names;
    for (const header_layout& layout : header_layouts)
        names.append(names.empty() ? "" : ", ").append(layout.name);
    return names;
}

inline const header_layout& find_layout(std::string_view name) {
    for (const header_layout& layout : header_layouts) {
        if (layout.name == linnet::detail::lower_case(name)) return layout;
    }
    throw error("there is no layout " + linnet::detail::in_quotes(name) + "; choose from " + layout_names());
}

}  // namespace linnet::io

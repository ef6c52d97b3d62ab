// SPDX-License-Identifier: MIT
/// \file
/// Known releases: the samples in releases.txt, and the real files.
#include "io/inputs.hpp"

#include <linnet/io/read_reference.hpp>

#include <regex>
#include <set>
#include <sstream>

using namespace linnet;
using namespace linnet::test;
using linnet::detail::joined;

namespace {

struct release_sample {
    std::string title, layout, option, ranks, fasta, taxonomy;
    strings lineages;
};

std::vector<release_sample> release_samples() {
    std::istringstream lines(
        std::regex_replace(read_file(LINNET_SOURCE_DIR "/tests/io/releases.txt"), std::regex("→"), "\t"));
    std::vector<release_sample> samples;
    for (std::string line; std::getline(lines, line);) {
        const std::string rest(linnet::detail::after_first_word(line));
        if (line.starts_with("== ")) samples.emplace_back().title = rest;
        if (line.starts_with("layout:")) samples.back().layout = rest;
        if (line.starts_with("option:")) samples.back().option = rest;
        if (line.starts_with("ranks:")) samples.back().ranks = rest;
        if (line.starts_with('>')) samples.back().fasta += line + "\nACGT\n";
        if (line.starts_with('|')) samples.back().taxonomy += line.substr(1) + '\n';
        if (linnet::detail::first_word(line) == "=") samples.back().lineages.push_back(rest);
    }
    return samples;
}

/// A slot for each of the tree's ranks, down to the taxon's own.
std::string in_rank_slots(const taxonomy& tree, taxon_id last) {
    strings slots(last == root_taxon ? 0 : tree.rank_of(last) + 1);
    for (const taxon_id t : tree.path(last)) slots[tree.rank_of(t)] = tree.bare_name(t);
    return joined(slots, ";");
}

}  // namespace

TEST_CASE("each known release is recognised, and read with its own ranks", "[releases]") {
    std::set<std::string> reported;
    for (const release_sample& sample : release_samples()) {
        CAPTURE(sample.title);
        std::optional<io::input_file> table;
        if (!sample.taxonomy.empty()) table = text_file(sample.taxonomy);
        const auto loaded = io::read_reference(text_file(sample.fasta), std::move(table), {sample.option});
        CHECK_THAT(loaded.layout, says(sample.layout));
        CHECK(joined(loaded.data.tree.ranks(), " ") == sample.ranks);
        strings lineages;
        for (const reference_record& record : loaded.data.records)
            lineages.push_back(in_rank_slots(loaded.data.tree, record.taxon));
        CHECK(lineages == sample.lineages);
        reported.insert(loaded.layout);
    }
    for (const io::header_layout& layout : io::header_layouts) {
        CAPTURE(layout.description);
        CHECK(reported.contains(std::string(layout.description)));
    }
}

TEST_CASE("a header pattern matches as the regular expression that it stands for", "[releases]") {
    std::mt19937 random(GENERATE(range(0U, 20U)));
    const auto drawn = [&](std::string_view letters, std::size_t most) {
        std::string text(random() % (most + 1), ' ');
        for (char& letter : text) letter = letters[random() % letters.size()];
        return text;
    };
    const auto literal = [](const std::string& part) {
        std::string text;
        for (const char c : part)
            text += c == '*' ? ".*?" : c == '?' ? "." : c == ' ' ? "[ \t]" : std::string(1, c);
        return text;
    };
    for (int trial = 0; trial < 10; ++trial) {
        const std::string id = drawn("a;**? ", 2), gap = drawn("a;* ", 2), lineage = drawn("a;**?", 3),
                          tail = drawn(";* ", 2);
        const std::string pattern = joined(strings{"(", id, ")", gap, "{", lineage, "}", tail}, "");
        const std::string start = "(" + literal(id) + ")" + literal(gap) + "(" + literal(lineage) + ")";
        const std::regex whole(start + literal(tail)), without_tail(start);
        for (int n = 0; n < 30; ++n) {
            const std::string header = drawn("aab;; \t", 7);
            CAPTURE(pattern, header);
            std::smatch expected;
            const auto found = io::match_header(pattern, header);
            REQUIRE(found.has_value() == (std::regex_match(header, expected, whole) ||
                                          std::regex_match(header, expected, without_tail)));
            if (found)
                REQUIRE(strings{std::string(found->id), std::string(found->lineage)} ==
                        strings{expected[1], expected[2]});
        }
    }
}

TEST_CASE("COInr is read as its two tables", "[releases]") {
    const std::string taxa =
        "tax_id\tparent_tax_id\trank\tname_txt\told_tax_id\ttaxlevel\tsynonyms\n1\t1\tno rank\troot\t\t0\t\n"
        "2759\t1\tsuperkingdom\tEukaryota\t\t1\tEucarya;eukaryotes\n-5\t2759\tsubfamily\tOrbiniinae\t\t6."
        "5\t\n"
        "7\t-5\tgenus\tOrbinia\t8\t7\t\n7\t-5\tgenus\tOrbinia\t9\t7\t\n-1\t7\tspecies\tOrbinia "
        "johnsoni\t\t8\t\n";
    const auto load = [&](const std::string& rows, const std::string& table) {
        return io::read_reference(text_file(rows, "COInr.tsv"), text_file(table, "taxa")).data;
    };
    const std::string head = "seqID\ttaxID\tsequence\n";
    const reference data = load(head + "a\t-1\tAC-GT\nb\t9\tGG\n", taxa);
    CHECK(ranked_lineage(data.tree, data.records.at(0).taxon) ==
          "domain:Eukaryota;genus:Orbinia;species:Orbinia johnsoni");
    CHECK(lineages_of(data).at(1) == "Eukaryota;Orbinia");
    CHECK(data.records[0].id + data.records[0].bases == "aACGT");

    CHECK_REFUSED(load("a\t7\tACGT\n", taxa), "needs the headings seqID, taxID and sequence");
    CHECK_REFUSED(load(head + "a\t7\tnone\n", taxa), "COInr.tsv:2: \"none\" is not DNA");
    CHECK_REFUSED(load(head + "a\t70\tACGT\n", taxa),
                  "COInr.tsv:2: \">a 70\", like most headers, names no taxon");
    CHECK_REFUSED(load(head + "a\t3\tACGT\n", taxa + "3\t4\tgenus\tLost\n"), "taxa: the parents of taxid 4");
    CHECK_REFUSED(load(head + "a\t3\tACGT\n", taxa + "3\t4\tclade\tA\n4\t3\tclade\tB\n"),
                  "do not lead to a root");
}

TEST_CASE("half a taxdump, or another of its files, is refused", "[releases]") {
    const auto load = [](const std::string& dump) {
        return io::read_reference(text_file(">a Bacteria\nACGT\n"), text_file(dump, "dump"));
    };
    CHECK_REFUSED(load("1\t|\t1\t|\tno rank\t|\n"), "needs both nodes.dmp and names.dmp");
    CHECK_REFUSED(load("1\t|\troot\t|\t\t|\tscientific name\t|\n"), "needs both nodes.dmp and names.dmp");
    CHECK_REFUSED(load("2\t|\tBacteria\t|\tcellular organisms;\t|\n"), "dump:1:");
}

TEST_CASE("real references have the ranks that their makers give them", "[releases][data]") {
    if (!have_data()) return;
    struct expectation {
        std::string sequences, table, layout;
        std::size_t records;
        std::string ranks;
    };
    const std::string lower = " phylum class order family genus";
    const std::string six = "domain" + lower, seven = six + " species";
    const std::string kingdom_six = "kingdom" + lower, kingdom_seven = kingdom_six + " species";
    const std::string rdp = "domain phylum class subclass order suborder family genus";
    const std::vector<expectation> all{
        {"layouts/dada2_species", "", "DADA2 species", 14, "genus species"},
        {"layouts/dada2_train_set", "", "DADA2", 100, six},
        {"layouts/greengenes", ".tax", "FASTA", 13, kingdom_seven},
        {"layouts/gtdb_ssu_truncated", "", "GTDB", 4, seven},
        {"layouts/mothur_nast_gold", ".tax", "FASTA", 50, six},
        {"layouts/mothur_silva_seed", "", "id and lineage", 70, six},
        {"layouts/pr2_v5", ".tax", "FASTA", 3,
         "domain supergroup division subdivision class order family genus species"},
        {"layouts/qiime2", ".taxonomy.tsv", "FASTA", 100, kingdom_six},
        {"layouts/rdp_lineage", "", "RDP download", 6, six},
        {"layouts/rdp_trainset", "_db_taxid.txt", "RDP with", 200, rdp},
        {"layouts/rdp_trainset", "", "RDP", 200, rdp},
        {"layouts/silva_export", "", "SILVA", 85,
         six + " level2 level3 level4 level5 level6 level7 level8 level9 level10"},
        {"layouts/sintax_16s", "", "SINTAX", 100, six},
        {"layouts/sintax_trailing_species", "", "SINTAX", 85, seven},
        {"layouts/sintax_unite", "", "SINTAX", 100, kingdom_seven},
        {"layouts/unite_general", "", "UNITE", 100, kingdom_seven},
        {"rdp/trainset16", ".tax", "FASTA", 13212, six},
        {"rdp/trainset19", ".tax", "FASTA", 24642, six},
        {"greengenes/gg_13_8_85_aligned", ".tax.gz", "FASTA", 4797, kingdom_seven},
        {"greengenes/gg_13_8_99_v4_species", ".tax.gz", "FASTA", 20652, kingdom_seven},
        {"species/beexact_2023.01.30", ".tax.gz", "FASTA", 20099, seven},
        {"species/dairydb_1.2.4", ".tax.gz", "FASTA", 10439, seven},
        {"species/gtdb_archaea", ".tax.gz", "FASTA", 1002, seven},
        {"species/hitdb_1.00", ".tax.gz", "FASTA", 2473, lower.substr(1) + " species"},
        {"species/unite_7_its1", ".tax.gz", "FASTA", 9384, kingdom_seven},
        {"species/unite_10_sintax_5000", "", "SINTAX", 5000, kingdom_seven},
        {"markers/silva_seed_123", ".tax.gz", "FASTA", 14914, six},
        {"markers/silva_seed_138_2", ".tax.gz", "FASTA", 8696, six},
        {"markers/contax_trim", ".tax.gz", "FASTA", 38781, kingdom_six},
        {"markers/coi_diptera_sintax", "", "SINTAX", 7868, lower.substr(1) + " species"},
        {"markers/cbs_its2", "markers/cbs_its.classification.tsv.gz", "FASTA", 11674, kingdom_seven},
        {"bench/rdp-v4/ref", ".tax", "FASTA", 12745, six},
        {"bench/rdp-full/ref", ".tax", "FASTA", 12745, six},
        {"bench/greengenes-v4/ref", ".tax", "FASTA", 18342, kingdom_seven},
        {"bench/unite-its/ref", ".tax", "FASTA", 8285, kingdom_seven},
        {"bench/dairy-full/ref", ".tax", "FASTA", 9239, seven},
    };
    for (const expectation& expected : all) {
        CAPTURE(expected.sequences);
        const std::string stem = data_path(expected.sequences);
        std::optional<io::input_file> table;
        if (!expected.table.empty())
            table = linnet::detail::contains(expected.table, "/") ? data_path(expected.table)
                                                                  : stem + expected.table;
        const auto loaded = io::read_reference(
            stem + (stem.ends_with("nast_gold") ? ".align.gz" : ".fasta.gz"), std::move(table));
        CHECK(loaded.layout.starts_with(expected.layout));
        CHECK(loaded.data.records.size() == expected.records);
        CHECK(joined(loaded.data.tree.ranks(), " ") == expected.ranks);
    }
}

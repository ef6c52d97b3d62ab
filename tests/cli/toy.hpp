// SPDX-License-Identifier: MIT
/// \file
/// A small seeded reference and reads from it, on disk, for the tests of the tool.
#pragma once

#include "support/random_dna.hpp"
#include "support/tool.hpp"

#include <linnet/encoder/bases.hpp>

#include <random>
#include <string>
#include <vector>

namespace linnet::test::toy {

inline std::string concat(std::initializer_list<std::string_view> parts) {
    std::string text;
    for (const std::string_view part : parts) text += part;
    return text;
}

struct record {
    std::string id;
    unsigned genus;
    std::string lineage;
    std::string bases;
};

inline constexpr unsigned genus_count = 12;
inline const std::string forward_primer = "GTGCCAGCAGCCGCGGTAA";
inline const std::string reverse_primer = "GGACTACCAGGGTATCTAAT";

/// Two phyla of two families of three genera. Genus g has g + 1 records of 400 bases, so no two genera
/// can tie in a bootstrap trial. The primers enclose the bases 69 to 330.
inline const std::vector<record> records = [] {
    std::mt19937 random(7);
    std::vector<record> made;
    const std::string ancestor = redrawn(std::string(400, 'A'), 100, random);
    std::string phylum, family;
    for (unsigned g = 0; g < genus_count; ++g) {
        if (g % 6 == 0) phylum = redrawn(ancestor, 14, random);
        if (g % 3 == 0) family = redrawn(phylum, 10, random);
        const std::string genus = redrawn(family, 8, random);
        const std::string p = std::to_string(g / 6), f = std::to_string(g / 3);
        for (unsigned copy = 0; copy <= g; ++copy) {
            made.push_back({"ref" + std::to_string(made.size()), g,
                            concat({"Bacteria;P", p, ";C", p, ";O", f, ";F", f, ";G", std::to_string(g)}),
                            redrawn(genus, 2, random)});
            made.back()
                .bases.replace(50, 19, forward_primer)
                .replace(330, 20, reverse_complement(reverse_primer));
        }
    }
    return made;
}();

/// With the lineage after the id.
inline std::string fasta(const std::vector<record>& from = records) {
    std::string text;
    for (const record& next : from) text += '>' + next.id + ' ' + next.lineage + '\n' + next.bases + '\n';
    return text;
}

/// 250 bases of each record, with this many in a hundred drawn afresh.
inline std::vector<record> reads(unsigned percent) {
    std::mt19937 random(percent);
    std::vector<record> made = records;
    for (record& read : made) read.bases = redrawn(read.bases.substr(75, 250), percent, random);
    return made;
}

struct files {
    scratch_folder folder;
    std::string reference = folder.write("toy.fasta", fasta());
    std::string queries = folder.write("reads.fasta", fasta(reads(1)));
    std::string model = folder / "toy.linnet";

    files() { tool_output({"train", reference, "-o", model}); }
};

/// Trained once.
inline const files& on_disk() {
    static const files made;
    return made;
}

inline std::vector<std::string> classify(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"classify", "--model", on_disk().model});
    return arguments;
}

/// Checks for this status, and for one line of error that holds `cause`.
inline void check_refusal(const outcome& run, int status, std::string_view cause) {
    INFO(run.err);
    CHECK(run.status == status);
    const auto lines = lines_of(run.err);
    REQUIRE(!lines.empty());
    CHECK(std::count_if(lines.begin(), lines.end(),
                        [](auto& line) { return line.starts_with("linnet: "); }) == 1);
    CHECK(contains(lines.back(), cause));
}

}  // namespace linnet::test::toy

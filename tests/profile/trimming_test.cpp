// SPDX-License-Identifier: MIT
/// \file
/// Finding primers, merging mates and trimming reads.
#include "profile/made_up.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"

#include <linnet/study/read_trimmer.hpp>

#include <map>

namespace {

using linnet::reverse_complement;
using linnet::detail::site_match;
using linnet::study::read_trimmer;
using linnet::test::made_up_dna;

const std::string primer_341f = "CCTACGGGAGGCAGCAG";
const std::string primer_805r = "GACTACACGGGTATCTAATCC";
const std::string nextera = "CTGTCTCTTATACACATCTCCGAGCCCACGAGAC";

/// The textbook table of edit distances, with a free start in the text.
std::optional<site_match> literal_site(const std::string& text, const std::string& pattern, unsigned most) {
    const std::map<char, std::string> fits{{'A', "A"}, {'C', "C"},   {'G', "G"},
                                           {'T', "T"}, {'R', "AGN"}, {'N', "ACGTN"}};
    std::vector<unsigned> row(text.size() + 1, 0);
    for (const char letter : pattern) {
        std::vector<unsigned> next{row[0] + 1};
        for (std::size_t j = 0; j < text.size(); ++j) {
            const unsigned differs = fits.at(letter).find(text[j]) == std::string::npos ? 1 : 0;
            next.push_back(std::min({row[j] + differs, row[j + 1] + 1, next[j] + 1}));
        }
        row = next;
    }
    const auto best = std::min_element(row.begin(), row.end());
    if (*best > most) return std::nullopt;
    return site_match{*best, static_cast<std::size_t>(best - row.begin())};
}

std::string trimmed_alone(const std::string& bases, const std::string& qualities = {}) {
    return read_trimmer().trim({bases, qualities}).bases;
}

}  // namespace

TEST_CASE("the search for a site agrees with a table of edit distances", "[trimming]") {
    unsigned found = 0;
    for (unsigned seed = 0; seed < 1500; ++seed) {
        std::mt19937 random(seed);
        std::string pattern = made_up_dna(10 + random() % 19, seed + 5000);
        std::string planted = pattern;
        pattern[random() % pattern.size()] = "RN"[random() % 2];
        for (auto edits = random() % 4; edits > 0; --edits)
            planted.replace(random() % planted.size(), random() % 2, random() % 2, "ACGTN"[random() % 5]);
        std::string text = made_up_dna(random() % 200, seed + 10000);
        text.insert(random() % (text.size() + 1), planted);
        CAPTURE(pattern, text);

        const linnet::detail::site wanted(pattern);
        const auto match = linnet::detail::find_site(text, {wanted});
        REQUIRE((match == literal_site(text, pattern, wanted.max_edits())));
        found += match ? 1 : 0;
    }
    CHECK(found > 700);
    CHECK(found < 1400);
}

TEST_CASE("the index of the common primers misses none that a search for each finds", "[trimming]") {
    using namespace linnet::detail;
    const std::vector<site> sites(common_primers.begin(), common_primers.end());
    const site_index index(sites);
    std::size_t matches = 0;
    for (unsigned seed = 0; seed < 3000; ++seed) {
        std::mt19937 random(seed);
        std::string planted;
        for (const std::uint8_t set : sites[seed % sites.size()].sets())
            planted += "ACGT"[random() % 2 == 0 ? std::countr_zero(set) : 7 - std::countl_zero(set)];
        for (auto edits = random() % 4; edits > 0; --edits)
            planted.replace(random() % planted.size(), random() % 2, random() % 2, "ACGTACGTN"[random() % 9]);
        const std::string text =
            made_up_dna(random() % 50, seed) + planted + made_up_dna(random() % 50, ~seed);
        std::vector<site_match> found, expected;
        index.for_each_match(text, [&](const site&, site_match match) { found.push_back(match); });
        for (const site& wanted : sites) {
            if (const auto match = site_window(text).find(wanted)) expected.push_back(*match);
        }
        CAPTURE(text);
        REQUIRE((found == expected));
        matches += found.size();
    }
    CHECK(matches > 2000);
}

TEST_CASE("what is not a primer is refused", "[trimming]") {
    CHECK_THROWS_WITH(read_trimmer({"515F-Parada"}), linnet::test::says("IUPAC"));
    CHECK_THROWS_WITH(read_trimmer({"ACGT"}), linnet::test::says("10 to 100 letters"));
}

TEST_CASE("common primers, spacers and adapters are cut from either strand", "[trimming]") {
    const std::string insert = made_up_dna(200, 1);
    const std::string amplicon = primer_341f + insert + reverse_complement(primer_805r);
    CHECK(trimmed_alone(insert) == insert);
    CHECK(trimmed_alone(amplicon) == insert);
    CHECK(trimmed_alone("TTAGC" + amplicon + nextera + "AAAAAAAA") == insert);
    CHECK(trimmed_alone(amplicon + nextera.substr(0, 9)) == insert);
    CHECK(trimmed_alone(reverse_complement(amplicon) + nextera) == reverse_complement(insert));
    CHECK(trimmed_alone(primer_341f + reverse_complement(primer_805r) + nextera).empty());
    CHECK(trimmed_alone(insert + "A" + std::string(30, 'G')) == insert + "A");
}

TEST_CASE("of two primers that share a site, the one that was used is cut", "[trimming]") {
    const std::string insert = made_up_dna(200, 1) + "GG";
    CHECK(trimmed_alone(insert + reverse_complement("GGACTACCAGGGTATCTAAT")) == insert);
    CHECK(trimmed_alone(insert + reverse_complement("GACTACCAGGGTATCTAATCC")) == insert);
}

TEST_CASE("a primer site inside a read is cut only if that primer is given", "[trimming]") {
    const std::string region = made_up_dna(400, 2);
    const std::string gene =
        made_up_dna(300, 3) + primer_341f + region + reverse_complement(primer_805r) + made_up_dna(600, 4);
    CHECK(trimmed_alone(gene) == gene);
    CHECK(trimmed_alone(made_up_dna(120, 5) + "AGAGTTTGATCCTGGCTCAG" + gene) == gene);

    read_trimmer to_region({"CCTACGGGNGGCWGCAG", "GACTACHVGGGTATCTAATCC"});
    CHECK(to_region.trim({gene}).bases == region);
    CHECK(to_region.trim({reverse_complement(gene)}).bases == reverse_complement(region));
}

TEST_CASE("a tail is poor by the standard of its own read", "[trimming]") {
    const std::string bases = made_up_dna(200, 6);
    CHECK(trimmed_alone(bases, std::string(150, 'I') + std::string(49, '+') + 'I') == bases.substr(0, 150));
    CHECK(trimmed_alone(bases, std::string(200, '+')) == bases);
    CHECK(trimmed_alone(bases, std::string(200, '!')) == bases);

    const std::string noise = made_up_dna(200, 7);
    CHECK(read_trimmer().trim({bases, std::string(200, 'I')}, {noise, std::string(200, '#')}).bases ==
          bases + 'N');
}

TEST_CASE("mates give back their insert, whatever its length", "[trimming]") {
    read_trimmer trimmer;
    for (unsigned length = 40; length <= 560; length += 7) {
        const std::string insert = made_up_dna(length, length);
        std::string first = (insert + made_up_dna(250, 8)).substr(0, 250);
        std::string second = (reverse_complement(insert) + made_up_dna(250, 9)).substr(0, 250);
        std::string first_qualities(250, 'I');
        const bool overlap = length <= 480;
        if (length <= 440) {
            const std::size_t place = std::min(length, 250U) - 15;
            first[place] = first[place] == 'A' ? 'C' : 'A';
            first_qualities[place] = '+';
        }
        CAPTURE(length);
        const auto& pair = trimmer.trim({first, first_qualities}, {second, std::string(250, 'I')});
        CHECK(pair.merged == overlap);
        CHECK(pair.bases == (overlap ? insert : first + 'N' + reverse_complement(second)));
    }
}

TEST_CASE("mates that differ with equal right give an N", "[trimming]") {
    std::string insert = made_up_dna(100, 10);
    insert[50] = 'A';
    const std::string second = reverse_complement(insert);
    insert[50] = 'C';
    const std::string merged = read_trimmer().trim({insert}, {second}).bases;
    insert[50] = 'N';
    CHECK(merged == insert);
}

TEST_CASE("a read's trimming does not depend on the reads before it", "[trimming]") {
    read_trimmer used;
    for (unsigned seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        const std::string amplicon = primer_341f + made_up_dna(random() % 300, seed).append(nextera);
        const std::string first = amplicon.substr(0, random() % 200);
        const std::string second = reverse_complement(amplicon).substr(0, random() % 200);
        const std::string qualities = made_up_dna(first.size(), seed);
        REQUIRE(used.trim({first, qualities}, {second}).bases ==
                read_trimmer().trim({first, qualities}, {second}).bases);
    }
}

// SPDX-License-Identifier: MIT
/// \file
/// FASTA, FASTQ, gzip and mates.
#include "io/inputs.hpp"

#include <linnet/io/mate_reader.hpp>
#include <linnet/io/output_file.hpp>

using namespace linnet;
using namespace linnet::test;

namespace {

strings records_in(io::input_file file) {
    strings records;
    io::sequence_reader reader(std::move(file));
    for (io::sequence_record record; reader.next(record);)
        records.push_back(record.header + "|" + record.bases + "|" + record.qualities);
    return records;
}

std::string gzipped(std::string_view text) {
    const scratch_folder folder;
    io::output_file file(folder / "text.gz");
    file.write(text);
    file.commit();
    return read_file(folder / "text.gz");
}

std::size_t count_pairs(const std::string& first, const std::string& second) {
    io::mate_reader mates(text_file(first, "R1"), text_file(second, "R2"));
    std::size_t count = 0;
    for (io::sequence_record one, two; mates.next(one, two);) ++count;
    return count;
}

/// Counts what is taken from a source that starts with `start` and never ends.
io::input_file endless(std::string start, std::string repeated, std::size_t& taken) {
    return {"file", [start = std::move(start), repeated = std::move(repeated), &taken](char* bytes,
                                                                                       std::size_t size) {
                for (std::size_t i = 0; i < size; ++i, ++taken)
                    bytes[i] = taken < start.size() ? start[taken] : repeated[taken % repeated.size()];
                return size;
            }};
}

}  // namespace

TEST_CASE("records come back as written, however they are wrapped, ended, packed or delivered", "[reads]") {
    const auto seed = GENERATE(range(0U, 60U));
    std::mt19937 random(seed);
    const bool fastq = seed % 2 == 0;
    const std::string end = strings{"\n", "\r\n", "\r"}[seed % 3];
    const std::size_t width = 1 + random() % 90;
    const auto wrapped = [&](const std::string& letters) {
        std::string lines = letters.empty() ? end : "";
        for (std::size_t i = 0; i < letters.size(); i += width) lines += letters.substr(i, width) + end;
        return lines;
    };
    std::string text = seed % 5 == 0 ? "\xEF\xBB\xBF" : "";
    strings expected;
    for (int r = 0; r < 20; ++r) {
        const std::string header = "r" + std::to_string(r) + " a\tnote";
        std::string bases(random() % 200, 'A'), qualities;
        for (char& base : bases) base = "ACGTacgtUNRy-."[random() % 14];
        while (fastq && qualities.size() < bases.size()) qualities += "@+>!~I"[random() % 6];
        text.append(fastq ? "@" : ">").append(header).append(end).append(wrapped(bases));
        if (fastq) text.append("+").append(r % 2 == 0 ? header : "").append(end).append(wrapped(qualities));
        if (random() % 4 == 0) text += end;
        expected.push_back(std::string(header).append("|").append(bases).append("|").append(qualities));
    }
    if (seed % 7 == 0) text.resize(text.size() - end.size());
    const std::size_t middle = random() % text.size();

    CAPTURE(seed);
    CHECK(records_in(text_file(text)) == expected);
    CHECK(records_in(trickling(text, 1 + seed % 4)) == expected);
    const std::string members = gzipped(text.substr(0, middle)) + gzipped("") + gzipped(text.substr(middle));
    CHECK(records_in(trickling(members + std::string(seed % 3, '\0'), 1 + seed)) == expected);
}

TEST_CASE("the quick letter checks agree with the alphabet for every byte at every place", "[reads]") {
    const std::string_view bases = "ACGTURYSWKMBDHVNIXacgturyswkmbdhvnix?*-.~";
    int disagreements = 0;
    for (int byte = 0; byte < 256; ++byte) {
        for (const std::size_t length : {1U, 15U, 16U, 17U, 40U}) {
            for (std::size_t place = 0; place < length; ++place) {
                std::string line(length, 'A');
                line[place] = static_cast<char>(byte);
                disagreements +=
                    io::letters::all_bases(line) != (bases.find(line[place]) != std::string::npos);
                disagreements += io::letters::all_qualities(line) != (byte >= 33 && byte <= 126);
            }
        }
    }
    CHECK(disagreements == 0);
}

TEST_CASE("FASTA may hold blanks, comments and a final semicolon", "[reads]") {
    CHECK(records_in(text_file("\n#made today\n> a \nAC GT \n;note\nAC;\n  >b\n>c\nA")) ==
          strings{"a|ACGTAC|", "b||", "c|A|"});
}

TEST_CASE("an empty file has no records, plain or gzip", "[reads]") {
    for (const std::string& text : strings{"", "\n \n", gzipped("")})
        CHECK(records_in(text_file(text)).empty());
}

TEST_CASE("a broken file is refused with its line, record and cause", "[reads]") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"ACGT\n", "file:1: this is neither FASTA nor FASTQ"},
        {"#only a note\n", "neither FASTA nor FASTQ"},
        {">a\nAC\n>b\nMKLV\n", "file:4: record 2 (\"b\") holds \"L\""},
        {">a\nAC>b\nAC\n", "start each header on a new line"},
        {">a\nAC\n@b\nAC\n+\nII\n", "keep to one format"},
        {">a\nAC\n>\nAC\n", "file:3: record 2 has no name"},
        {std::string(">a\nAC\0\0", 7), "\\x00"},
        {"@a\nAC\n+\nII\n>b\nAC\n", "file:5: record 2 starts with \">b\""},
        {"@a\nACG\n+\nII\n@b\nAC\n+\nII\n", "fewer qualities"},
        {"@a\nACG\n+\nIIII\n", "more qualities"},
        {"@a\nACG\n+\nII", "record 1 (\"a\") is cut short"},
        {"\xFF\xFE>", "UTF-16"},
        {gzipped(gzipped(">a\nA\n")), "gzip inside gzip"},
        {gzipped(">a\nA\n") + ">b\nA\n", "gzip data is damaged"},
    };
    for (const auto& entry : cases) CHECK_REFUSED(records_in(text_file(entry.first)), entry.second);
    const scratch_folder folder;
    CHECK_REFUSED(records_in(folder / "missing.fq"), "missing.fq: cannot open");
    CHECK_REFUSED(records_in(folder.path()), "is a folder");
}

TEST_CASE("gzip that is cut anywhere but between members is refused", "[reads]") {
    std::mt19937 random(1);
    const std::string member = gzipped(">a\n" + random_dna(600, random) + "\n");
    const std::string whole = member + member;
    for (std::size_t size = 1; size < whole.size(); ++size) {
        if (size != member.size()) CHECK_REFUSED(records_in(text_file(whole.substr(0, size))), "cut short");
    }
    std::string changed = whole;
    changed[changed.size() - 6] ^= 1;  // In the checksum.
    CHECK_REFUSED(records_in(text_file(changed)), "damaged");
}

TEST_CASE("a real gzip file cut at 200 seeded places is refused", "[reads][data]") {
    if (!have_data()) return;
    const std::string whole = read_file(data_path("reads/its/P143V_R1.fq.gz"));
    REQUIRE(records_in(text_file(whole)).size() > 100);
    std::mt19937 random(2);
    for (int cut = 0; cut < 200; ++cut)
        CHECK_REFUSED(records_in(text_file(whole.substr(0, 1 + random() % (whole.size() - 1)))), "cut short");
}

TEST_CASE("the invalid files of the OBF suite are refused, and the others read", "[reads][data]") {
    if (!have_data()) return;
    int refused = 0, accepted = 0;
    for (const auto& entry : std::filesystem::directory_iterator(data_path("fastq_obf"))) {
        if (entry.path().filename().string().starts_with("error_")) {
            CHECK_REFUSED(records_in(entry.path()), entry.path().string() + ":");
            ++refused;
        } else {
            CHECK_FALSE(records_in(entry.path()).empty());
            ++accepted;
        }
    }
    CHECK(refused == 22);
    CHECK(accepted == 37);
}

TEST_CASE("input past a limit is refused without being read to its end", "[reads]") {
    std::size_t taken = 0;
    SECTION("a line") {
        CHECK_REFUSED(records_in(endless(">a\n", "A", taken)), "file:2: the line is longer than the limit");
    }
    SECTION("a wrapped record") {
        CHECK_REFUSED(records_in(endless(">a\n", std::string(999, 'A') + "\n", taken)),
                      "(\"a\") is longer than the limit");
    }
    SECTION("a header") {
        CHECK_REFUSED(records_in(text_file(">" + std::string(io::max_header_length + 1, 'a'))),
                      "header is longer");
    }
    CHECK(taken < 11'000'000);
}

TEST_CASE("a record at the limit is read", "[reads]") {
    const std::string text = ">a\r\n" + std::string(io::max_record_length, 'A') + "\r\n";
    CHECK(records_in(text_file(text)).at(0).size() == io::max_record_length + 3);
}

TEST_CASE("abundance comes from a size annotation", "[reads]") {
    const io::sequence_reader reader(text_file(""));
    const auto size_in = [&](const char* header) { return reader.abundance({header, "", "", 7}); };
    CHECK(size_in("otu1;size=120;") == 120);
    CHECK(size_in("size=3;otu1") == 3);
    CHECK(size_in("otu1;fragsize=9;size=5000000000 note") == 5'000'000'000);
    CHECK(size_in("otu1 insertsize=300") == 1);
    for (const char* header : {"a;size=", "a;size=-1", "a;size=1.5;", "a;size=99999999999999999999"})
        CHECK_REFUSED(size_in(header), "file:7: the size in");
}

TEST_CASE("mates must be in step", "[reads]") {
    CHECK(count_pairs(">a 1:N\nA\n>b/1\nA\n>SRR1.7.1\nA\n", ">a 2:N\nA\n>b/2\nA\n>SRR1.7.2\nA\n") == 3);
    CHECK(count_pairs("", "") == 0);
    CHECK_REFUSED(count_pairs(">a\nA\n>b\nA\n", ">a\nA\n>c\nA\n"),
                  "R2:3: record 2 (\"c\") is not the mate of \"b\" in R1");
    CHECK_REFUSED(count_pairs(">read1\nA\n", ">read2\nA\n"), "out of step");
    CHECK_REFUSED(count_pairs(">SRR1.1\nA\n>SRR1.2\nA\n", ">SRR1.2\nA\n>SRR1.3\nA\n"), "out of step");
    CHECK_REFUSED(count_pairs(">a\nA\n>b\nA\n", ">a\nA\n"), "R1:3: record 2 (\"b\") has no mate, as R2 ends");
    CHECK_REFUSED(count_pairs("", ">a\nA\n"), "R2:1: record 1 (\"a\") has no mate, as R1 ends");

    std::string joined = "AAC";
    io::join_mates(joined, "GGu", joined);
    CHECK(joined == "AACNACC");
}

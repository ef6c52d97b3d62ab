// SPDX-License-Identifier: MIT
/// \file
/// Reads as people really have them, through the tool.
#include "faults/runs.hpp"

#include <algorithm>

namespace linnet::test {
namespace {

call_rows calls_for(const records& reads, const std::string& method) {
    return rows_of(classify_with(toy::fasta(), toy::fasta(reads), method));
}

}  // namespace

TEST_CASE("case, U, gaps, wrapping, line ends and gzip members change no row") {
    const std::string method = GENERATE(from_range(main_methods));
    std::string fastq, packed;
    for (toy::record read : toy::reads(4)) {
        read.bases = replaced(replaced(replaced(read.bases, "T", "u"), "AC", "a-c"), "GG", "G..G");
        const std::string qualities(read.bases.size(), '@');
        fastq += "@" + read.id + "\r\n" + read.bases.insert(70, "\r\n") + "\r\n+\r\n" +
                 qualities.substr(0, 70) + "\r\n" + qualities.substr(70) + "\r\n";
    }
    for (const std::string& part : {fastq.substr(0, 1000), fastq.substr(1000)})
        packed += run_shell("gzip", part).out;
    records reference = toy::records;
    for (toy::record& next : reference) next.bases = replaced(replaced(next.bases, "T", "U"), "CA", "c.-a");
    CHECK(
        (rows_of(classify_with(toy::fasta(reference), packed, method)) == calls_for(toy::reads(4), method)));
}

TEST_CASE("the strand is decided for each read, however many came first on the other") {
    const std::string method = GENERATE(from_range(main_methods));
    records reads = toy::reads(2);
    for (const toy::record& read : toy::reads(4)) reads.push_back(read);
    const std::size_t half = reads.size();
    for (std::size_t r = 0; r < half; ++r)
        reads.push_back({reads[r].id, 0, "", reverse_complement(reads[r].bases)});
    call_rows rows = calls_for(reads, method);
    for (std::size_t r = 0; r < half; ++r) {
        CHECK(rows.at(r)[strand_column] + rows.at(half + r)[strand_column] == "+-");
        rows[half + r][strand_column] = "+";
        CHECK(rows[r] == rows[half + r]);
    }
}

TEST_CASE("a read that is too short or all N gets a row and a reason, and disturbs no other") {
    const std::string method = GENERATE(from_range(main_methods));
    const toy::record good = toy::reads(1)[60];
    records reads{good, {"n", 0, "", std::string(250, 'N')}};
    for (const std::size_t length : {0U, 4U, 7U, 8U, 31U, 32U})
        reads.push_back({"short", 0, "", good.bases.substr(0, length)});
    reads.push_back(good);
    const call_rows rows = calls_for(reads, method);
    CAPTURE(method);
    REQUIRE(rows.size() == reads.size());
    for (const auto& row : rows)
        CHECK((row[taxon_column] == "Unassigned") == (row[status_column] != "classified"));
    for (std::size_t r = 1; r <= 4; ++r) CHECK(rows[r][status_column] == "too_short");
    CHECK(rows.front() == calls_for({good}, method).at(0));
    CHECK(rows.back() == rows.front());
}

TEST_CASE("reads from fifty bases to a whole operon are named") {
    std::mt19937 random(1);
    const toy::record& source = toy::records[70];
    const call_rows rows = calls_for({{"short", 0, "", source.bases.substr(100, 50)},
                                      {"operon", 0, "", source.bases + random_dna(900, random)}},
                                     "calibrated");
    CAPTURE(rows);
    for (const auto& row : rows) {
        CHECK(row[status_column] == "classified");
        CHECK(source.lineage.starts_with(row[taxon_column]));
    }
}

TEST_CASE("mates give one call, whether or not they overlap, as they do when joined by N") {
    const std::string method = GENERATE(from_range(main_methods));
    const auto length = GENERATE(100U, 170U);
    records first = toy::reads(1), second = first, joined = first;
    for (std::size_t r = 0; r < first.size(); ++r) {
        const std::string end = first[r].bases.substr(250 - length);
        first[r].bases.resize(length);
        second[r].bases = reverse_complement(end);
        joined[r].bases = first[r].bases + std::string(10, 'N') + end;
    }
    const scratch_folder folder;
    const call_rows rows = rows_of(classify_with(toy::fasta(), toy::fasta(first), method,
                                                 {"--mates", folder.write("r2", toy::fasta(second))}));
    CAPTURE(method, length);
    CHECK((rows == calls_for(joined, method)));
    CHECK(rows.back()[taxon_column] == first.back().lineage);
}

TEST_CASE("DNA that is no 16S gets no name by default") {
    std::mt19937 random(2);
    records reads{{"poly-g", 0, "", std::string(250, 'G')},
                  {"telomere", 0, "", replaced(std::string(40, 'x'), "x", "TTAGGG")}};
    while (reads.size() < 50) reads.push_back({"random", 0, "", random_dna(250, random)});
    for (const auto& row : calls_for(reads, "calibrated"))
        CHECK(row[taxon_column] + ' ' + row[status_column] == "Unassigned no_match");
}

TEST_CASE("long reads with one error in ten get the right genus or an ancestor") {
    std::mt19937 random(3);
    records reads = toy::records;
    for (toy::record& read : reads) {
        read.bases = redrawn(read.bases, 8, random);
        for (int i = 0; i < 8; ++i)
            read.bases.erase(random() % read.bases.size(), 1).insert(random() % 390, "G");
    }
    const call_rows rows = calls_for(reads, "calibrated");
    for (std::size_t r = 0; r < reads.size(); ++r) {
        CAPTURE(rows.at(r));
        CHECK((reads[r].lineage + ";").starts_with(rows[r][taxon_column] + ";"));
    }
}

TEST_CASE("mates out of step, and input past a limit, end the run and leave no output") {
    const scratch_folder folder, outputs;
    const auto line = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"-o", outputs / "calls"});
        return tool_line(toy::classify(arguments));
    };
    records mates = toy::reads(1);
    const std::string first = folder.write("r1", toy::fasta(mates));
    mates.erase(mates.begin() + 40);
    toy::check_refusal(run_shell(line({first, "--mates", folder.write("r2", toy::fasta(mates))})), 1,
                       "r2:81: record 41");
    toy::check_refusal(run_shell("(echo '>a'; yes ACGTACGTACGTACGTACGTACGTACGTACGT) 2>&- | " + line({"-"})),
                       1, "limit");
    toy::check_refusal(run_shell(line({"/dev/zero"})), 1, "limit");
    CHECK(std::filesystem::is_empty(outputs.path()));
}

}  // namespace linnet::test

// SPDX-License-Identifier: MIT
/// \file
/// `linnet evaluate`, against training afresh without each record.
#include "cli/toy.hpp"

#include <cstdio>

namespace linnet::test {
namespace {

/// The words of the report's first line that starts with these two.
std::vector<std::string> report_row(const std::string& report, const std::string& first,
                                    const std::string& second) {
    for (auto words : table_of(report, ' ')) {
        std::erase(words, "");
        if (words.size() > 2 && words[0] == first && words[1] == second)
            return {words.begin() + 2, words.end()};
    }
    return {};
}

std::string as_percent(int part, int whole) {
    std::array<char, 16> text{};
    std::snprintf(text.data(), text.size(), "%.1f%%", whole == 0 ? 0 : 100.0 * part / whole);
    return whole == 0 ? "-" : text.data();
}

}  // namespace

TEST_CASE("the scores are those of training afresh without the record, or without its genus") {
    const bool whole_genus = GENERATE(false, true);
    std::mt19937 random(3);
    std::vector<toy::record> records(toy::records.begin(), toy::records.begin() + 21);
    for (auto& record : records) record.bases = redrawn(record.bases, 9, random);
    records[4].bases = redrawn(records[2].bases, 1, random);

    int known = 0, right = 0, named = 0, over = 0;
    const scratch_folder folder;
    for (const toy::record& query : records) {
        auto rest = records;
        std::erase_if(rest, [&](auto& other) {
            return whole_genus ? other.genus == query.genus : other.id == query.id;
        });
        const auto rows =
            table_of(tool_output({"classify", "--reference", folder.write("rest.fa", toy::fasta(rest)),
                                  "--method", "wang", "--confidence", "0.6", "-"},
                                 ">q\n" + query.bases.substr(0, 300)));
        const bool is_known = !whole_genus && query.genus != 0, is_named = contains(rows[1][1], ";G");
        known += is_known ? 1 : 0;
        named += is_named ? 1 : 0;
        right += rows[1][1] == query.lineage ? 1 : 0;
        over += is_named && !is_known ? 1 : 0;
    }
    REQUIRE(named > right);
    const std::string report =
        tool_output({"evaluate", "-", "--method", "wang", "--confidence", "0.6", "--read-length", "300"},
                    toy::fasta(records));
    INFO(report);
    CHECK(report_row(report, whole_genus ? "genus" : "record", "genus") ==
          std::vector{std::to_string(known), std::to_string(21 - known), as_percent(right, known + over),
                      as_percent(right, known), as_percent(over, 21 - known),
                      as_percent(named - right, named)});
}

TEST_CASE("a mislabelled record is listed, by every method") {
    const std::string method = GENERATE("calibrated", "classifyreads", "wang", "bernoulli");
    auto records = toy::records;
    records[70].lineage = records[20].lineage;
    const std::string report =
        tool_output({"evaluate", "-", "--method", method, "--clades", "Family"}, toy::fasta(records));
    INFO(report);
    const auto row = report_row(report, "ref70", "phylum");
    REQUIRE(row.size() == 4);
    CHECK(row[0] + ' ' + row[1] == "P0 P1");
    // With one confidence for all, classifyreads also accuses the records that this one misleads.
    if (method != "classifyreads")
        CHECK(lines_of(report.substr(report.find("look mislabelled"))).size() == 4);
    CHECK(report_row(report, "family", "family").at(1) == "78");
}

TEST_CASE("the report does not depend on threads, and comes as JSON") {
    const auto report = [](const std::string& threads) {
        return tool_output({"evaluate", toy::on_disk().reference, "--primers", toy::forward_primer,
                            toy::reverse_primer, "--records", "40", "--format", "json", "--threads",
                            threads});
    };
    const std::string json = report("1");
    INFO(json);
    CHECK(json == report("3"));
    CHECK(contains(json, R"({"records": 78, "tested": 40, "median_length": 261,)"));
    CHECK(contains(
        json, R"({"left_out": "nothing", "rank": "domain", "known": 40, "novel": 0, "accuracy": 1.0000,)"));
    CHECK(contains(json, R"({"rank": "domain", "confidence": "90 to 100%", "names": 40,)"));
    CHECK(json.ends_with("\"mislabelled\": []\n}\n"));
}

}  // namespace linnet::test

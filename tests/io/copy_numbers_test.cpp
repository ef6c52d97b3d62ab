// SPDX-License-Identifier: MIT
/// \file
/// Filling a tree from a table of copy numbers.
#include "support/catch.hpp"

#include <linnet/io/copy_numbers.hpp>

namespace linnet::test {
namespace {

std::vector<double> copies_from(const std::string& table, const std::string& unused = {}) {
    const taxonomy tree({"family", "genus"},
                        {{"Root"}, {"F", 0}, {"g__A", 1}, {"\"B\"", 1}, {"C", 1}, {"G", 0}, {"D", 1}},
                        {0, 0, 1, 1, 1, 0, 5});
    std::vector<std::string> notes;
    auto copies = io::read_copy_numbers(io::input_file::from_text("copies.tsv", table), tree, notes);
    CHECK(notes == std::vector{"copy numbers left out, as the reference lacks their taxa: " + unused});
    return copies;
}

}  // namespace

TEST_CASE("a taxon has its own copy number, or its children's mean, or its parent's") {
    CHECK(copies_from("Name,MEAN,rank\na,2,Genus\nB,5,genus\nG,1,family\nZ,9,genus\n", "Z") ==
          std::vector<double>{2.25, 3.5, 2, 5, 3.5, 1, 1});
}

TEST_CASE("rows of ranks that the reference lacks are passed over, and a mistyped rank is not") {
    const std::string table =
        "rank\tname\tmean\ngenus\tB\t5\nsuborder\tF\t9\nno rank\tC\t9\nrootrank\tRoot\t9\n";
    CHECK(copies_from(table, "C, Root, F") == std::vector<double>(7, 5));
    CHECK_THROWS_WITH(copies_from(table + "gneus\tA\t2\n"),
                      "copies.tsv:6: \"gneus\" is not a rank; for \"g__A\", write genus");
    CHECK_THROWS_WITH(copies_from(table + "\tG\t2\n"),
                      "copies.tsv:6: \"\" is not a rank; for \"G\", write family");
}

TEST_CASE("a table of copy numbers that cannot be right is refused") {
    using Catch::Matchers::StartsWith;
    CHECK_THROWS_WITH(copies_from("name\tmean\nA\t2\n"), StartsWith("copies.tsv: a table of copy numbers"));
    CHECK_THROWS_WITH(copies_from("rank\tname\tmean\ngenus\tA\t0\n"), StartsWith("copies.tsv:2: a copy"));
    CHECK_THROWS_WITH(copies_from("rank\tname\tmean\ngenus.\tA\t2\n"),
                      StartsWith("copies.tsv:2: \"genus.\""));
    CHECK_THROWS_WITH(copies_from("rank\tname\tmean\ngenus\tZ\t2\n"), StartsWith("copies.tsv: no row"));
    CHECK_THROWS_WITH(copies_from("rank\tname\tmean\ngenus\tA\t2\ngenus\tA\t3\n"),
                      StartsWith("copies.tsv:3:"));
}

}  // namespace linnet::test

// SPDX-License-Identifier: MIT
/// \file
/// Tables of taxon weights.
#include "io/inputs.hpp"

#include <linnet/io/taxon_weights.hpp>
#include <linnet/reference/reference_builder.hpp>

#include <map>

using namespace linnet;
using namespace linnet::test;

namespace {

using weights_by_name = std::map<std::string, double>;

/// By rank and name; rows that name no taxon are counted under "unknown".
weights_by_name weights_in(const std::string& text) {
    reference_builder builder;
    for (const char* lineage : {"k__Bacteria;p__Actino;c__Actino;g__Mycobacterium",
                                "k__Bacteria;p__Firm;c__;g__Bacillus;s__subtilis",
                                "k__Bacteria;p__Firm;c__;g__Vibrio;s__Vibrio_cholerae"})
        builder.add("id", lineage, "");
    const taxonomy tree = std::move(builder).finish().tree;
    const io::loaded_weights loaded = io::read_weights(text_file(text), tree);
    weights_by_name found;
    for (const auto& [t, weight] : loaded.weights) found[std::string(tree.name(t))] += weight;
    if (!loaded.notes().empty()) found["unknown"] = static_cast<double>(loaded.unknown.size());
    return found;
}

}  // namespace

TEST_CASE("weights are read however taxa and tables are written", "[weights]") {
    const std::string text =
        GENERATE(as<std::string>{}, "Bacillus subtilis\t0.25\nVibrio cholerae\t3\n",
                 "k__Bacteria; p__Firm; c__; g__Bacillus; s__subtilis\t25%\nBacteria;Firm;Vibrio;Vibrio "
                 "cholerae;\t3\n",
                 "Gut\n\nOrganism;Share\n\"Bacillus;subtilis\";0,25\nvibrio_cholerae;3\n",
                 "Bacteria;Firm;Bacillus;subtilis;0.25\nVibrio;Vibrio_cholerae;3\n",
                 "# a note\n0.25,Bacillus subtilis\n1,Vibrio cholerae\n2,Vibrio cholerae\n",
                 "taxid,Abundance,Taxon\r\n1423,0.25,Bacillus subtilis\r\n666,3,Vibrio cholerae\r\n");
    CAPTURE(text);
    CHECK(weights_in(text) == weights_by_name{{"s__subtilis", 0.25}, {"s__Vibrio_cholerae", 3}});
}

TEST_CASE("a weight goes to the taxon that the reference has, or is counted as unknown", "[weights]") {
    CHECK(
        weights_in("Mycobacterium avium\t1\nActino;Mycobacterium;avium\t2\nBacillus sp.\t4\nc__Actino\t5\n"
                   "Bacteria;Actino\t6\nBacillus cereus\t7\nActino;Bacillus\t8\n") ==
        weights_by_name{
            {"g__Mycobacterium", 3}, {"g__Bacillus", 4}, {"c__Actino", 5}, {"p__Actino", 6}, {"unknown", 2}});
}

TEST_CASE("weights that are in doubt are refused", "[weights]") {
    CHECK_REFUSED(weights_in("Actino\t1\n"), "file:1: \"Actino\" fits both");
    CHECK_REFUSED(weights_in("Bacillus\tmuch\nVibrio\t1\n"), "file:1: \"much\" in column 2 is not a number");
    CHECK_REFUSED(weights_in("Vibrio\t1\nBacillus\n"), "file:2:");
    CHECK_REFUSED(weights_in("Bacillus\t-1\n"), "negative");
    CHECK_REFUSED(weights_in("Bacillus\t1\t2\n"), "several numbers");
    for (const char* text : {"", "Zea\t1\n", "Bacillus\t0\n"})
        CHECK_REFUSED(weights_in(text), "no row gives a taxon");
}

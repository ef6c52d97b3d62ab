// SPDX-License-Identifier: MIT
/// \file
/// Statuses, contributions, cross-validation and refusals.
#include "aligned/oracle.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/refusal.hpp"

#include <linnet/io/read_alignment.hpp>

#include <map>

using namespace linnet;
using namespace linnet::test;

TEST_CASE("a marginal answer depends on neither the other queries nor the reference's order", "[aligned]") {
    literal_problem drawn = simulate_populations({4, 3, 20, 90, 4, 10}, 1);
    const auto all = drawn.classify(aligned::marginal{});
    drawn.queries = {drawn.queries[13]};
    for (aligned_rows& rows : drawn.training) std::reverse(rows.begin(), rows.end());
    const auto alone = drawn.classify(aligned::marginal{});
    CHECK(widest_gap(alone.row(0), all.row(13)) == 0);
    CHECK(alone.distances[0] == all.distances[13]);
}

TEST_CASE("constant columns do not favour the larger class", "[aligned]") {
    const std::string same(500, 'A');
    const literal_problem drawn{{aligned_rows(50, "AC" + same), {"GT" + same}}, {"GT" + same}};
    CHECK(drawn.trained().variable_columns() == 2);
    CHECK(drawn.classify(aligned::marginal{}).labels == aligned_labels{1});
}

TEST_CASE("far and blank queries are flagged, and leave the others' answers alone", "[aligned]") {
    const std::size_t members = GENERATE(1U, 2U, 30U);
    literal_problem drawn = simulate_populations({3, members, 30, 600, 12, 1}, 8);
    const auto check = [&](const auto& method) {
        drawn.queries.resize(30);
        const auto before = drawn.classify(method);
        CHECK(before.count(aligned::item_status::classified) == 30);
        std::mt19937 rng(1);
        drawn.queries.push_back(random_dna(600, rng));
        drawn.queries.push_back(redrawn(drawn.queries[0], members == 1 ? 50 : 25, rng));
        drawn.queries.emplace_back(600, '-');
        const auto after = drawn.classify(method);
        CHECK(after.statuses[30] == aligned::item_status::far);
        CHECK(after.distances[30] == Approx(0.75).margin(0.06));
        CHECK(after.statuses[31] == aligned::item_status::far);
        CHECK(after.statuses[32] == aligned::item_status::no_data);
        CHECK(after.counts == before.counts);
        CHECK(after.far_contribution().share == Approx(2.0 / 32));
        CHECK(after.contribution_of(1).share == Approx(10.0 / 32));
    };
    check(aligned::marginal{});
    check(aligned::simultaneous{});
    check(aligned::marginalized{});
}

TEST_CASE("a query that differs only where the reference is constant is far", "[aligned]") {
    const std::string same(200, 'A');
    const literal_problem drawn{{{"AAAA" + same}, {"CCCC" + same}}, {"AAAA" + std::string(200, 'G')}};
    CHECK(drawn.classify(aligned::marginal{}).statuses[0] == aligned::item_status::far);
}

TEST_CASE("a contribution's interval is Wilson's, and wider where labels are in doubt", "[aligned]") {
    literal_problem drawn{{aligned_rows(9, std::string(30, 'A')), aligned_rows(9, std::string(30, 'C'))},
                          aligned_rows(5, std::string(30, 'A'))};
    drawn.queries.resize(10, std::string(30, 'C'));
    const auto sure = drawn.classify(aligned::marginal{}).contribution_of(0);
    CHECK(sure.low == Approx(0.236593).margin(1e-6));
    CHECK(sure.high == Approx(0.763407).margin(1e-6));

    drawn.queries.assign(10, "AC" + std::string(28, '-'));
    const auto unsure = drawn.classify(aligned::marginal{}).contribution_of(0);
    CHECK(unsure.share == Approx(0.5));
    CHECK(unsure.low < sure.low - 0.05);

    drawn.queries.clear();
    CHECK(drawn.classify(aligned::simultaneous{}).contribution_of(0).share == 0);
    CHECK(drawn.classify(aligned::marginalized{}).contribution_of(0).high == 1);
}

TEST_CASE("cross-validation never trains on the row that it tests", "[aligned]") {
    // Unrelated rows: only a leak could beat chance.
    literal_problem drawn = simulate_populations({2, 40, 0, 300, 0, 100}, 3);
    drawn.training.push_back({std::string(300, 'A')});
    const auto chance = aligned::cross_validate(drawn.labelled(), aligned::marginal{});
    CHECK(chance.tested == 80);
    CHECK(chance.accuracy() < 0.7);
    CHECK(chance.untested_classes == std::vector<std::string>{"1002"});

    const auto clear = aligned::cross_validate(simulate_populations({3, 6, 0, 200, 20, 2}, 3).labelled(),
                                               aligned::simultaneous{}, {.folds = 4, .train_per_class = 2});
    CHECK(clear.tested == 4 * 3 * 4);
    CHECK(clear.right == clear.tested);
    CHECK(clear.class_accuracy == Approx(1));
}

TEST_CASE("what cannot be trained on or classified is refused by name", "[aligned]") {
    const auto training = [](const std::vector<aligned_rows>& rows, double alpha = 0.25) {
        return refusal([&] { literal_problem{rows, {}, alpha}.trained(); });
    };
    CHECK(training({{"AC"}, {"GTT"}}).starts_with(R"(sequence "r1" has 3 columns, but "r0" has 2)"));
    CHECK(training({{"AC"}, {""}}).starts_with(R"(sequence "r1" is empty)"));
    CHECK(training({{"AC"}, {"GT"}, {"N-"}}).starts_with(R"(class "1002" is empty)"));
    CHECK(training({{"AC", "GT"}}).starts_with(R"(every reference sequence is in class "1000")"));
    CHECK(training({{"AC"}, {"A-"}}).starts_with("the reference sequences do not differ"));
    CHECK(training({{"AC"}, {"GT"}}, -1).starts_with("the prior"));
    CHECK(refusal([] {
              literal_problem{{{"AC"}, {"GT"}}, {"A"}}.classify(aligned::marginal{});
          }).starts_with(R"(sequence "q0" has 1 columns, but the reference has 2)"));
    CHECK(refusal([] { aligned::cluster(pack({"AC", "GT", "--"})); }).starts_with(R"(sequence "q2")"));
    CHECK(refusal([] {
              aligned::cross_validate(literal_problem{{{"AC"}, {"GT"}}, {}}.labelled(), aligned::marginal{});
          }).starts_with("no class has enough"));
}

TEST_CASE("two sequences a class are enough on real MLST data", "[aligned]") {
    if (!have_data()) return;
    const auto [name, least, least_joint] =
        GENERATE(table<std::string, double, double>({{"cronobacter_species", 0.97, 0.97},
                                                     {"acinetobacter_species", 0.97, 0.97},
                                                     {"neisseria_cc", 0.8, 0.75}}));
    const std::string stem = data_path("aligned/" + name);
    const auto data = io::read_labelled_alignment(stem + ".fasta.gz", stem + ".labels.tsv").content;
    std::map<std::string, int> taken;
    std::vector<std::size_t> first_two;
    std::vector<std::size_t> others;
    for (std::size_t row = 0; row < data.rows.size(); ++row)
        (taken[data.labels[row]]++ < 2 ? first_two : others).push_back(row);
    const aligned::trained_classes classes(data.select(first_two));
    const auto hidden = data.select(others);
    const auto accuracy = [&](const auto& method) {
        const auto result = classes.classify(hidden.rows, method);
        double right = 0;
        double stated = 0;
        for (std::size_t row = 0; row < result.size(); ++row) {
            right += classes.names()[result.labels[row]] == hidden.labels[row] ? 1 : 0;
            stated += result.probability(row);
        }
        CHECK(std::abs(stated - right) / static_cast<double>(result.size()) <= 0.05);
        return right / static_cast<double>(result.size());
    };
    CAPTURE(name);
    CHECK(accuracy(aligned::marginal{}) >= least);
    CHECK(accuracy(aligned::simultaneous{}) >= least_joint);
    CHECK(accuracy(aligned::marginalized{.sweeps = 20}) >= least_joint);
}

// SPDX-License-Identifier: MIT
/// \file
/// Probabilities that are fitted to the reference.
#include "aligned/oracle.hpp"
#include "support/catch.hpp"

using namespace linnet;
using namespace linnet::test;

namespace {

/// Overlapping classes in which every variant is written ten times over, as if wholly linked.
literal_problem linked_populations(std::size_t members, std::size_t queries, unsigned seed) {
    literal_problem drawn = simulate_populations({8, members, queries, 40, 10, 40}, seed);
    const auto link = [](aligned_rows& rows) {
        for (std::string& row : rows) {
            const std::string once = row;
            for (int copy = 1; copy < 10; ++copy) row += once;
        }
    };
    for (aligned_rows& rows : drawn.training) link(rows);
    link(drawn.queries);
    return drawn;
}

double overstatement(const aligned::classification& result) {
    double sum = 0;
    for (std::size_t query = 0; query < result.size(); ++query)
        sum += result.probability(query) - (result.labels[query] == query % result.classes ? 1 : 0);
    return sum / static_cast<double>(result.size());
}

}  // namespace

TEST_CASE("the fitted temperatures have the least loss, as written out", "[aligned]") {
    using fit_type = aligned::detail::temperature_fit;
    std::mt19937 rng(GENERATE(range(0U, 5U)));
    constexpr std::size_t classes = 4, rows = 60;
    constexpr double guess = 7;
    fit_type fit(classes);
    std::vector losses(classes, std::vector<double>(fit_type::steps));
    for (std::size_t row = 0; row < rows; ++row) {
        std::vector<aligned::log_score> gains(classes);
        for (auto& gain : gains) gain = aligned::to_log_score(-static_cast<double>(rng() % 9000) / 100);
        gains[row % classes] += aligned::to_log_score(40);
        fit.add(gains, static_cast<aligned::class_id>(row % classes), 1);
        const auto best =
            static_cast<std::size_t>(std::max_element(gains.begin(), gains.end()) - gains.begin());
        for (std::size_t step = 0; step < fit_type::steps; ++step) {
            double sum = 0;
            for (const auto gain : gains)
                sum += std::exp(aligned::to_nats(gain - gains[best]) / fit_type::temperature(step));
            const double loss = std::pow(1 / sum - (best == row % classes ? 1 : 0), 2);
            const double straying = 0.01 * std::pow(std::log(fit_type::temperature(step) / guess), 2);
            losses[best][step] += loss;
            for (auto& each : losses) each[step] += 3 * (loss + straying / rows) / rows;
        }
    }
    for (std::size_t each = 0; each < classes; ++each) {
        const auto least = std::min_element(losses[each].begin(), losses[each].end()) - losses[each].begin();
        CHECK(fit.temperatures(guess)[each] == fit_type::temperature(static_cast<std::size_t>(least)));
    }
}

TEST_CASE("linked columns are not taken for independent evidence", "[aligned]") {
    const literal_problem drawn = linked_populations(150, 2000, GENERATE(1U, 2U, 3U));
    const auto published = drawn.classify(aligned::marginal{});
    const auto tempered =
        drawn.trained(aligned::tempering::cross_validated).classify(pack(drawn.queries), aligned::marginal{});
    CHECK(overstatement(published) > 0.1);
    CHECK(std::abs(overstatement(tempered)) < 0.05);
    CHECK(tempered.labels == published.labels);
}

TEST_CASE("tempering keeps a joint method's labels and counts", "[aligned]") {
    const literal_problem drawn = linked_populations(GENERATE(1U, 2U, 6U), 40, 4);
    const auto classes = drawn.trained(aligned::tempering::cross_validated);
    const auto alone = classes.classify(pack(drawn.queries), aligned::marginal{});
    const auto check = [&](const auto& method) {
        const auto published = drawn.classify(method);
        const auto tempered = classes.classify(pack(drawn.queries), method);
        CHECK(tempered.labels == published.labels);
        CHECK(tempered.counts == published.counts);
        CHECK(tempered.probabilities == alone.probabilities);
    };
    check(aligned::simultaneous{});
    check(aligned::marginalized{.sweeps = 10});
}

TEST_CASE("temperatures do not depend on the reference's order", "[aligned]") {
    literal_problem drawn = linked_populations(7, 0, 5);
    const auto before = drawn.trained(aligned::tempering::cross_validated).temperatures();
    REQUIRE(before.size() == 8);
    for (aligned_rows& rows : drawn.training) std::reverse(rows.begin(), rows.end());
    CHECK(drawn.trained(aligned::tempering::cross_validated).temperatures() == before);
}

TEST_CASE("a reference trains even if hiding a row leaves nothing to go by", "[aligned]") {
    const auto rows =
        GENERATE(values<std::vector<aligned_rows>>({{{"AC", "AA"}, {"AA"}}, {{"AC", "--"}, {"GT", "--"}}}));
    const auto result = literal_problem{rows, {}}
                            .trained(aligned::tempering::cross_validated)
                            .classify(pack({"AC"}), aligned::marginal{});
    CHECK(result.labels[0] == 0);
    CHECK((result.probability(0) > 0.5 && result.probability(0) < 1));
}

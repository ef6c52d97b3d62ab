// SPDX-License-Identifier: MIT
/// \file
/// Distances and trees, against their definitions.
#include "aligned/oracle.hpp"
#include "support/catch.hpp"

using namespace linnet;
using namespace linnet::test;

using item_groups = std::set<std::set<std::uint32_t>>;

static item_groups as_sets(const std::vector<aligned::detail::item_group>& groups) {
    item_groups sets;
    for (const auto group : groups) sets.emplace(group.begin(), group.end());
    return sets;
}

static std::uint32_t literal_hamming(const std::string& a, const std::string& b) {
    std::uint32_t count = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
        const auto is_base = [](char letter) { return letter != '-' && letter != 'N'; };
        count += is_base(a[at]) && is_base(b[at]) && a[at] != b[at] ? 1U : 0U;
    }
    return count;
}

/// Every column varies in the training rows, so every column is a site.
static literal_problem all_sites(aligned_rows queries) {
    const std::size_t columns = queries.front().size();
    return {{{std::string(columns, 'A')}, {std::string(columns, 'G')}}, std::move(queries)};
}

TEST_CASE("every instruction set counts differences as the definition does", "[aligned]") {
    const std::size_t columns = GENERATE(1U, 64U, 513U, 17'000U);
    aligned_rows rows = simulate_populations({2, 1, 3, columns, 50, 20}, 1).queries;
    rows.insert(rows.end(),
                {std::string(columns, 'A'), std::string(columns, 'T'), std::string(columns, '-')});
    const packed_problem packed(all_sites(rows));
    const std::vector<std::uint32_t> all{0, 1, 2, 3, 4, 5};
    for (const instruction_set isa : supported_instruction_sets()) {
        aligned::problem task = packed.task();
        task.isa = isa;
        const aligned::detail::hamming_distance distance(task);
        for (const std::uint32_t from : all) {
            std::vector<std::uint32_t> found(all.size());
            distance(from, all, found.data());
            for (const std::uint32_t to : all) REQUIRE(found[to] == literal_hamming(rows[from], rows[to]));
        }
    }
}

TEST_CASE("each step of the tree joins two groups whose farthest members are nearest", "[aligned]") {
    const unsigned seed = GENERATE(range(0U, 8U));
    const auto rows = simulate_populations({3, 1, 18, 20 + 30 * seed, 30, 2 + 4 * seed}, seed).queries;
    const packed_problem packed(all_sites(rows));
    const auto farthest = [&](const auto& a, const auto& b) {
        std::uint32_t most = 0;
        for (const auto x : a) {
            for (const auto y : b) most = std::max(most, literal_hamming(rows[x], rows[y]));
        }
        return most;
    };
    const auto tree =
        aligned::detail::link_all(packed.items, aligned::detail::hamming_distance(packed.task()), 1);
    REQUIRE(tree.cut(100).size() == rows.size());
    for (std::size_t parts = rows.size(); parts > 1; --parts) {
        const item_groups finer = as_sets(tree.cut(parts));
        const item_groups coarser = as_sets(tree.cut(parts - 1));
        std::vector<std::set<std::uint32_t>> joined;
        std::uint32_t nearest = 1'000'000;
        for (const auto& a : finer) {
            if (!coarser.contains(a)) joined.push_back(a);
            for (const auto& b : finer) nearest = a == b ? nearest : std::min(nearest, farthest(a, b));
        }
        REQUIRE(joined.size() == 2);
        REQUIRE(farthest(joined[0], joined[1]) == nearest);
    }
}

TEST_CASE("a tree over more items than it has leaves still holds each in its group", "[aligned][threads]") {
    const packed_problem packed(all_sites(simulate_populations({3, 1, 1300, 60, 90, 3}, 1).queries));
    const auto tree =
        aligned::detail::link_all(packed.items, aligned::detail::hamming_distance(packed.task()), 3);
    std::vector<std::set<std::uint32_t>> expected(3);
    for (std::uint32_t item = 0; item < 1300; ++item) expected[item % 3].insert(item);
    CHECK(as_sets(tree.cut(3)) == item_groups(expected.begin(), expected.end()));
}

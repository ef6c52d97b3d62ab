// SPDX-License-Identifier: MIT
/// \file
/// The aligners against the textbook dynamic programmes.
#include <linnet/scorer/nearest_scorer.hpp>

#include "core/random_data.hpp"
#include "core/subjects.hpp"
#include "support/catch.hpp"

#include <numeric>

namespace linnet::test {
namespace {

/// The fewest edits that turn `piece` into any stretch of `window`.
std::size_t infix_distance(const std::string& piece, const std::string& window) {
    std::vector<std::size_t> row(window.size() + 1, 0);
    for (const char base : piece) {
        std::vector<std::size_t> next{row[0] + 1};
        for (std::size_t j = 0; j < window.size(); ++j)
            next.push_back(std::min({row[j] + (base != window[j]), row[j + 1] + 1, next[j] + 1}));
        row = next;
    }
    return *std::min_element(row.begin(), row.end());
}

/// The best local alignment, with each gap tried at every length.
int local_score(const std::string& read, const std::string& record) {
    using scores = detail::gapped_scores;
    std::vector best(read.size() + 1, std::vector<int>(record.size() + 1));
    int highest = 0;
    for (std::size_t i = 1; i <= read.size(); ++i) {
        for (std::size_t j = 1; j <= record.size(); ++j) {
            const bool same = read[i - 1] == record[j - 1] && read[i - 1] != 'N';
            int score = std::max(0, best[i - 1][j - 1] + (same ? scores::match : scores::mismatch));
            for (std::size_t gap = 1; gap <= std::max(i, j); ++gap) {
                const int cost = scores::gap_open + static_cast<int>(gap - 1) * scores::gap_extend;
                score = std::max(
                    {score, gap <= i ? best[i - gap][j] - cost : 0, gap <= j ? best[i][j - gap] - cost : 0});
            }
            highest = std::max(highest, best[i][j] = score);
        }
    }
    return highest;
}

/// The edits and the covered bases of a read against a model's first record.
std::pair<int, int> aligned_to_first(const model& source, const std::string& read) {
    detail::piece_aligner aligner;
    aligner.set_read(read);
    aligner.align(source.records(), std::vector<record_id>{0}, default_instruction_set());
    std::pair<int, int> total;
    for (const auto match : aligner.matches(0))
        total = {total.first + match.edits, total.second + match.covered};
    return total;
}

}  // namespace

TEST_CASE("the piece kernel gives the textbook edit distance", "[neighbours]") {
    dice random(GENERATE(range(0U, 10U)));
    detail::piece_batch batch{};
    std::vector<std::size_t> expected;
    for (std::size_t lane = 0; lane < detail::piece_batch::lanes; ++lane) {
        const std::string window = random.bases(48, lane % 5 == 0 ? "AC" : "ACGT");
        std::string piece = random.misread(window.substr(random.below(16)), 0.02 * static_cast<double>(lane));
        std::erase(piece, 'N');
        piece.resize(std::min(piece.size(), 32 - lane % 3 * random.below(14)));
        for (const char base : piece) {
            const std::uint32_t code = base_code(base);
            batch.high[lane] = batch.high[lane] >> 1 | code / 2 << 31;
            batch.low[lane] = batch.low[lane] >> 1 | code % 2 << 31;
            batch.known[lane] = batch.known[lane] >> 1 | 1U << 31;
        }
        for (std::size_t i = 0; i < window.size(); ++i)
            batch.window[i / 16][lane] |= std::uint32_t{base_code(window[i])} << (i % 16 * 2);
        expected.push_back(infix_distance(piece, window));
    }
    for (const instruction_set isa : supported_instruction_sets()) {
        batch.distance.fill(99);
        LINNET_DISPATCH(isa, align_pieces(&batch, detail::piece_batch::lanes));
        for (std::size_t lane = 0; lane < expected.size(); ++lane) {
            REQUIRE(batch.distance[lane] + static_cast<unsigned>(std::popcount(batch.known[lane])) ==
                    expected[lane]);
        }
    }
}

TEST_CASE("the gapped aligner gives the textbook local score", "[neighbours]") {
    dice random(GENERATE(1U, 2U));
    const std::string source = random.bases(70);
    record_list records;
    for (std::size_t r = 0; r < 13; ++r) {
        std::string bases = random.misread(source, 0.03 * static_cast<double>(r));
        bases.replace(random.below(50), random.below(12), random.bases(random.below(12)));
        records.push_back({"A;B" + std::to_string(r), bases.substr(random.below(10))});
    }
    const model stored = model_of(records, 8);
    std::vector<record_id> ids(records.size());
    std::iota(ids.begin(), ids.end(), 0);
    const std::string read = random.misread(source, 0.05);
    for (detail::gapped_aligner aligner; const instruction_set isa : supported_instruction_sets()) {
        const auto scores = aligner.align(read, stored.records(), ids, isa);
        for (const record_id r : ids)
            REQUIRE(scores.values[r] == local_score(read, stored.records().bases(r)));
    }
}

TEST_CASE("looking first where the last record held a read changes no alignment", "[neighbours]") {
    dice random(GENERATE(range(0U, 5U)));
    const std::string source = random.bases(1500);
    record_list records;
    for (std::size_t r = 0; r < 12; ++r) {
        std::string bases = random.misread(source, 0.02).substr(random.below(r % 3 == 0 ? 700 : 60));
        records.push_back(
            {"A;B" + std::to_string(r), r % 4 == 1 ? bases.insert(700, random.bases(150)) : bases});
    }
    const model stored = model_of(records, 8);
    std::vector<record_id> ids(records.size());
    std::iota(ids.begin(), ids.end(), 0);
    for (const std::string& read :
         {source.substr(600, 250), source.substr(600, 100) + 'N' + source.substr(900, 100)}) {
        detail::piece_aligner together, alone;
        together.set_read(read);
        alone.set_read(read);
        together.align(stored.records(), ids, default_instruction_set());
        for (const record_id r : ids) {
            alone.align(stored.records(), {&r, 1}, default_instruction_set());
            for (std::size_t p = 0; p < alone.pieces().size(); ++p) {
                REQUIRE(std::pair(together.matches(r)[p].edits, together.matches(r)[p].covered) ==
                        std::pair(alone.matches(0)[p].edits, alone.matches(0)[p].covered));
            }
        }
    }
}

TEST_CASE("a piece's edits are the textbook's, or a few changed bases where no gap shows", "[neighbours]") {
    dice random(GENERATE(range(0U, 40U)));
    const std::string whole = random.bases(random.chance(0.5) ? 480 : 1500);
    std::string read = random.mutated(whole.substr(60, 380), 0.01 * static_cast<double>(random.below(10)));
    for (std::size_t gaps = random.below(3); gaps > 0; --gaps)
        read.replace(random.below(360), random.below(3), random.bases(random.below(3)));
    detail::piece_aligner aligner;
    aligner.set_read(read);
    aligner.align(model_of({{"A;B", whole}}, 8).records(), std::vector<record_id>{0},
                  default_instruction_set());
    for (std::size_t p = 0; const auto match : aligner.matches(0)) {
        const auto start = static_cast<std::size_t>(aligner.pieces()[p].start);
        const std::string piece = read.substr(start, static_cast<std::size_t>(aligner.pieces()[p++].size));
        CAPTURE(read, whole, p);
        REQUIRE(match.covered == piece.size());
        if (match.edits == infix_distance(piece, whole.substr(50 + start, 52))) continue;
        REQUIRE(match.seeded);
        REQUIRE(match.edits <= 5);
        REQUIRE(match.edits == std::inner_product(piece.begin(), piece.end(),
                                                  whole.begin() + static_cast<int>(start) + match.offset, 0,
                                                  std::plus(), std::not_equal_to()));
    }
}

TEST_CASE("an ambiguous letter outside the read changes no edits", "[neighbours]") {
    dice random(GENERATE(range(0U, 30U)));
    const std::string whole = random.bases(900, "AACG");
    const std::string read = random.mutated(whole.substr(300, 400), 0.1);
    CHECK(aligned_to_first(model_of({{"A;B", whole}}, 8), read) ==
          aligned_to_first(model_of({{"A;B", whole + "NACGT"}}, 8), read));
}

TEST_CASE("a read is aligned where it belongs in a record", "[neighbours]") {
    const std::size_t length = GENERATE(480U, 1500U);
    dice random(GENERATE(range(0U, 5U)));
    const std::string whole = random.bases(length);
    const model source = model_of({{"A;B", whole}}, 8);
    const std::string read = whole.substr(101, 256);
    CHECK(aligned_to_first(source, read) == std::pair(0, 256));

    std::string changed = read;
    for (const std::size_t place : {10U, 80U, 150U})
        changed.replace(place, 1, random.mutated(read.substr(place, 1), 1));
    CHECK(aligned_to_first(source, changed) == std::pair(3, 256));

    SECTION("a long gap between pieces costs no edits") {
        CHECK(aligned_to_first(source, whole.substr(0, 128) + whole.substr(200, 128)) == std::pair(0, 256));
    }
    SECTION("mates are placed apart, whether or not they overlap") {
        CHECK(aligned_to_first(source, whole.substr(20, 150) + "N" + whole.substr(60, 150)) ==
              std::pair(0, 300));
        CHECK(aligned_to_first(source, whole.substr(20, 250) + "N" + whole.substr(40, 60)) ==
              std::pair(0, 310));
        CHECK(aligned_to_first(source, whole.substr(20, 150) + "N" + whole.substr(300, 150)) ==
              std::pair(0, 300));
    }
    SECTION("bases past a record's ends are not counted") {
        CHECK(aligned_to_first(source, random.bases(64) + whole.substr(0, 192)) == std::pair(0, 192));
        CHECK(aligned_to_first(source, whole.substr(length - 192) + random.bases(64)) == std::pair(0, 192));
    }
    SECTION("nor are a record's ambiguous letters") {
        std::string unsure = whole;
        unsure.replace(170, 3, "NRY");
        CHECK(aligned_to_first(model_of({{"A;B", unsure}}, 8), read) == std::pair(0, 253));
    }
}

}  // namespace linnet::test

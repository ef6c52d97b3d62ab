// SPDX-License-Identifier: MIT
/// \file
/// The table of records and the aligner against sets of strings and the textbook dynamic programme.
#include <linnet/scorer/nearest_scorer.hpp>

#include "core/random_data.hpp"
#include "core/subjects.hpp"
#include "support/catch.hpp"

#include <numeric>
#include <set>

namespace linnet::test {
namespace {

/// Each record's score, and for each word the records that hold it, by searching their text.
struct searched_records {
    std::vector<detail::weighted_word> words;
    std::vector<std::vector<bool>> holds;
    std::vector<std::uint32_t> scores;

    searched_records(const std::vector<std::string>& records, const record_table<kmer_encoder<8>>& table,
                     const std::string& read)
        : scores(records.size()) {
        std::set<std::string> distinct;
        for (std::size_t i = 0; i + 8 <= read.size(); ++i) distinct.insert(read.substr(i, 8));
        for (const std::string& text : distinct) {
            if (text.find('N') != std::string::npos) continue;
            std::vector<list_id> list;
            table.find(std::vector{static_cast<word<8>>(literal::number(text))}, list);
            std::vector<bool> holders(records.size());
            for (std::size_t r = 0; r < records.size(); ++r)
                holders[r] = records[r].find(text) != std::string::npos;
            REQUIRE(table.lists().holders(list[0]) == std::count(holders.begin(), holders.end(), true));
            if (list[0] == empty_list) continue;
            // Mostly one weight, so that its rows overflow a byte.
            words.push_back(
                {list[0], static_cast<std::uint16_t>(words.size() % 8 == 0 ? 1 + words.size() / 8 % 6 : 2)});
            for (std::size_t r = 0; r < records.size(); ++r)
                scores[r] += holders[r] ? words.back().weight : 0U;
            holds.push_back(holders);
        }
    }
};

std::vector<std::string> all_bases(const model& source) {
    std::vector<std::string> records(source.records().size());
    for (record_id r = 0; r < records.size(); ++r) records[r] = source.records().bases(r);
    return records;
}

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

TEST_CASE("the table of records scores and counts as a search of each record does", "[neighbours]") {
    const bool sharded = GENERATE(false, true);
    const auto records =
        random_reference({.classes = 420, .length = 400, .largest_class = 30, .twins = 0.1}, 3);
    model source = model_of(records, 8);
    const auto bases = all_bases(source);
    REQUIRE(bases.size() > 1024);
    const record_table<kmer_encoder<8>> table(source, {}, 2, sharded ? shard_layout{1, 2} : shard_layout{});
    const record_lists& index = table.lists();
    REQUIRE(source.sections().has("index@2.groups.words") == sharded);

    dice random(4);
    record_lists::workspace work;
    std::vector<scored_record> found;
    for (const std::string& read :
         {bases[7], random.misread(bases[600], 0.03), bases.back().substr(90, 60), random.bases(100)}) {
        searched_records expected(bases, table, read);
        const auto first = static_cast<record_id>(random.below(500));
        const record_range range{first, first + 1 + static_cast<record_id>(random.below(520))};
        const record_range left_out = sharded ? record_range{} : record_range{5, 70};
        std::fill(expected.scores.begin() + left_out.first, expected.scores.begin() + left_out.last, 0);
        auto falling = expected.scores;
        std::sort(falling.rbegin(), falling.rend());

        for (const instruction_set isa : supported_instruction_sets()) {
            CAPTURE(sharded, read, to_string(isa));
            // Shards that are not searched may hold some of the best, but never the very best.
            const std::size_t count = sharded ? 1 : 40;
            index.search(expected.words, count, left_out, isa, work, found);
            std::vector<std::pair<record_id, std::uint32_t>> got;
            std::vector<std::pair<record_id, std::uint32_t>> wanted;
            got.reserve(found.size());
            for (const auto next : found) got.emplace_back(next.record, next.score);
            for (record_id r = 0; r < bases.size(); ++r) {
                if (expected.scores[r] >= std::max(falling[count - 1], 1U))
                    wanted.emplace_back(r, expected.scores[r]);
            }
            REQUIRE(got == wanted);

            std::vector<std::uint32_t> counts(expected.words.size());
            index.count(expected.words, range, isa, counts.data());
            for (std::size_t w = 0; w < counts.size(); ++w) {
                REQUIRE(counts[w] == std::count(expected.holds[w].begin() + range.first,
                                                expected.holds[w].begin() + range.last, true));
            }
        }
    }
}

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

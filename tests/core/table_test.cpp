// SPDX-License-Identifier: MIT
/// \file
/// The word-prior tables, against counting the records' words in a map.

#include "core/scenarios.hpp"

namespace linnet::test {
namespace {

/// `found` has the list of each of `words`.
void require_lists(const model& source, const word_lists& lists, const literal::counts& known,
                   const literal::word_list& words, const std::vector<list_id>& found) {
    std::vector<std::size_t> oracle_class;
    REQUIRE(source.classes().size() == known.sizes.size());
    for (class_id c = 0; c < source.classes().size(); ++c) {
        oracle_class.push_back(known.class_of(source.tree().lineage(source.classes().taxon(c))));
        REQUIRE(source.classes().record_count(c) == known.sizes.at(oracle_class[c]));
    }
    const auto is_right = [&](list_id list, const std::string& word) {
        if (!known.holders.contains(word)) return list == empty_list && lists.classes(list).empty();
        const auto owners = lists.classes(list);
        literal::counts::held_by counts;
        unsigned holders = 0;
        for (std::size_t i = 0; i < owners.size(); ++i) {
            counts.emplace_back(oracle_class[owners[i]], lists.counts(list)[i]);
            holders += lists.counts(list)[i];
            if (lists.find_count(list, owners[i]) != &lists.counts(list)[i]) return false;
            const class_id next = (owners[i] + 1) % source.classes().size();
            if ((lists.find_count(list, next) != nullptr) !=
                std::binary_search(owners.begin(), owners.end(), next))
                return false;
        }
        std::sort(counts.begin(), counts.end());
        return counts == known.holders.at(word) && lists[list].holders == holders &&
               std::is_sorted(owners.begin(), owners.end());
    };
    REQUIRE(found.size() == words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (!is_right(found[i], words[i])) FAIL("wrong list for " << words[i]);
    }
    std::size_t distinct_words = 0;
    for (list_id list = 0; list < lists.size(); ++list) distinct_words += lists[list].words;
    REQUIRE(distinct_words == known.holders.size());
}

/// For every word of the reference, and for those of the reads in their order.
template <unsigned K, class Table = default_table<kmer_encoder<K>>>
void require_table(const scenario& given) {
    CAPTURE(given.name, K);
    const counted_model<K, Table> subject(given.records);
    literal::word_list words{std::string(K, 'A'), std::string(K, 'T')};
    for (const auto& [word, owners] : given.counts(K).holders) words.push_back(word);
    for (const std::string& read : given.reads) {
        for (const std::string& word : literal::words(read, K)) words.push_back(word);
    }
    require_lists(subject.model, subject.table.lists(), given.counts(K), words, subject.lists(words));
    REQUIRE(subject.lists({}).empty());
}

TEST_CASE("the direct table counts each word once in a record", "[table]") {
    for (const scenario* given : all_scenarios()) require_table<8>(*given);
    require_table<2>(ragged_scenario());
}

TEST_CASE("the hashed table counts each word once in a record", "[table]") {
    for (const scenario* given : all_scenarios()) require_table<32>(*given);
    require_table<8, hashed_table<kmer_encoder<8>>>(ragged_scenario());
}

TEST_CASE("remembered words have the lists of both strands, whichever table was asked before", "[table]") {
    const scenario first("one", {20, 200}, 1, 8), second("other", {30, 200}, 2, 8);
    const counted_model<32> one(first.records), other(second.records);
    hashed_table<kmer_encoder<32>>::workspace work;
    std::vector<word<32>> words;
    std::vector<list_id> given, turned;
    for (const counted_model<32>* subject : {&one, &one, &other, &one}) {
        for (const std::string& read :
             {first.records[0].bases, literal::turned(second.records[0].bases),
              dice(1).misread(first.records[0].bases, 0.02), std::string(40, 'A')}) {
            kmer_encoder<32>().encode(read, words);
            subject->table.find_on_both_strands(words, given, turned, work);
            REQUIRE(given == subject->lists(literal::words(read, 32)));
            REQUIRE(turned == subject->lists(literal::words(literal::turned(read), 32)));
        }
    }
}

TEST_CASE("the tables hold extreme words, palindromes and both strands apart", "[table]") {
    scenario odd("odd words", {3, 100}, 5, 8);
    const std::string half = dice(9).bases(40);
    odd.records[0].bases += std::string(70, 'A') + "N" + half + literal::turned(half);
    odd.records[1].bases += std::string(70, 'T') + "nn" + literal::turned(odd.records[2].bases);
    odd.records.push_back({odd.records[0].lineage, "acg-u"});
    require_table<8>(odd);
    require_table<32>(odd);
}

}  // namespace
}  // namespace linnet::test

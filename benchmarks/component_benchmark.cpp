// SPDX-License-Identifier: MIT
/// \file
/// What one read costs in each component alone: the encoder, the table, and the scorers' two jobs.
#include <linnet/pruning/java_random.hpp>
#include <linnet/scorer/bernoulli_scorer.hpp>
#include <linnet/scorer/scored_read.hpp>
#include <linnet/scorer/wang_scorer.hpp>
#include <linnet/table/word_table.hpp>

#include "workload.hpp"

namespace {

using namespace linnet;

template <unsigned K>
void encode_read(benchmark::State& state) {
    std::vector<word<K>> words;
    workload::time_each(state, workload::distinct_reads(), [&](const std::string& read) {
        kmer_encoder<K>().encode(read, words);
        return words.data();
    });
}
BENCHMARK(encode_read<8>);
BENCHMARK(encode_read<32>);

template <unsigned K>
void find_words(benchmark::State& state) {
    const default_table<kmer_encoder<K>> table(workload::model_with_words(K), {});
    std::vector<std::vector<word<K>>> reads;
    for (const std::string& read : workload::distinct_reads())
        kmer_encoder<K>().encode(read, reads.emplace_back());
    std::vector<list_id> lists;
    workload::time_each(state, reads, [&](const std::vector<word<K>>& words) {
        table.find(words, lists);
        return lists.data();
    });
}
BENCHMARK(find_words<8>);
BENCHMARK(find_words<32>);

/// A scorer, and the reads as a classifier would hand them to it.
template <unsigned K, class Scorer>
struct scorer_input {
    model& source = workload::model_with_words(K);
    kmer_encoder<K> encoder;
    default_table<kmer_encoder<K>> table{source, encoder};
    Scorer scorer{source.sections(), table.lists()};
    std::vector<std::vector<list_id>> reads;

    scorer_input() {
        using read_type = scored_read<kmer_encoder<K>, decltype(table), Scorer, taxonomy>;
        typename read_type::workspace work;
        for (const std::string& bases : workload::distinct_reads()) {
            const auto lists = read_type(encoder, table, scorer, source.tree(), bases, work).lists();
            if (!lists.empty()) reads.emplace_back(lists.begin(), lists.end());
        }
        if (reads.empty()) throw error(workload::reads_path(), "no read has a word; name another file");
    }
};

template <unsigned K, class Scorer>
void rank_classes(benchmark::State& state) {
    const scorer_input<K, Scorer> input;
    typename Scorer::workspace work;
    workload::time_each(state, input.reads, [&](const std::vector<list_id>& lists) {
        return input.scorer.rank(lists, 1, 0.05, work);
    });
}
BENCHMARK(rank_classes<8, wang_scorer>)->Unit(benchmark::kMicrosecond);
BENCHMARK(rank_classes<32, wang_set_scorer>)->Unit(benchmark::kMicrosecond);
BENCHMARK(rank_classes<8, bernoulli_scorer>)->Unit(benchmark::kMicrosecond);

trial_set hundred_trials(std::size_t words) {
    trial_set trials;
    for (detail::java_random random(1); trials.size() < 100; trials.end_group()) {
        for (std::size_t draw = 0; draw < std::max<std::size_t>(words / 8, 5); ++draw)
            trials.values.push_back(random.below(static_cast<std::uint32_t>(words)));
    }
    return trials;
}

template <class Scorer>
void run_hundred_trials(benchmark::State& state) {
    const instruction_set isa = workload::instruction_set_of(state);
    scorer_input<8, Scorer> input;
    input.scorer.prepare_trials(input.source.sections());
    std::map<std::size_t, trial_set> by_length;
    for (const auto& lists : input.reads) {
        if (!by_length.contains(lists.size())) by_length[lists.size()] = hundred_trials(lists.size());
    }
    typename Scorer::workspace work;
    workload::time_each(state, input.reads, [&](const std::vector<list_id>& lists) {
        return input.scorer.run_trials(lists, by_length.at(lists.size()), isa, work).size();
    });
}
BENCHMARK(run_hundred_trials<wang_scorer>)
    ->Apply(workload::on_each_instruction_set)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(run_hundred_trials<bernoulli_scorer>)
    ->Apply(workload::on_each_instruction_set)
    ->Unit(benchmark::kMicrosecond);

}  // namespace

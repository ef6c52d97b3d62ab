// SPDX-License-Identifier: MIT
/// \file
/// What the default loses by passing over records: its calls beside those of a search that misses none.
///
/// Text after a read's id is taken for its true lineage. The counters are in percent of the reads.
#include "workload.hpp"

#include <linnet/classifier.hpp>

namespace {

using namespace linnet;

void search_loss(benchmark::State& state) {
    const classifier<8, rank::dynamic> usual(workload::model_with_words(8));
    const taxonomy& tree = usual.tree();
    auto work = usual.workspace(), exact_work = usual.workspace();
    exact_work.read.scorer.search.misses_none = true;
    std::map<std::string, double> counts;
    double reads = 0;
    for ([[maybe_unused]] auto round : state) {
        io::sequence_reader reader(workload::reads_path());
        for (io::sequence_record read; reader.next(read); ++reads) {
            const taxon_id taxon = usual.classify(read.bases, work).taxon;
            const taxon_id exact = usual.classify(read.bases, exact_work).taxon;
            counts["changed"] += taxon != exact ? 1 : 0;
            if (read.id() == read.header) continue;
            const std::string truth = read.header.substr(read.id().size() + 1);
            for (const auto& [prefix, found] :
                 {std::pair<std::string, taxon_id>("", taxon), {"exact_", exact}}) {
                if (tree.depth(found) == tree.ranks().size())
                    ++counts[prefix + (tree.lineage(found) == truth ? "right" : "wrong")];
            }
        }
    }
    for (const auto& [name, count] : counts) state.counters[name] = 100 * count / reads;
}
BENCHMARK(search_loss)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace

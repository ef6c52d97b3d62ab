// SPDX-License-Identifier: MIT
/// \file
/// Whole calls of the published methods, against following each method step by step.

#include "core/scenarios.hpp"

namespace linnet::test {
namespace {

TEST_CASE("Wang's method gives the RDP Classifier's calls", "[wang]") {
    for (const scenario* given : all_scenarios()) {
        CAPTURE(given->name);
        require_calls(wang_classifier(model_of(given->records, 8)), given->reads,
                      [&](const std::string& read) { return literal::wang_call(given->counts(8), read); });
    }
}

TEST_CASE("the bootstrap's cutoff and fewest words can be set", "[wang]") {
    const scenario& given = ragged_scenario();
    for (const unsigned min_words : {1U, 40U, 700U}) {
        CAPTURE(min_words);
        require_calls(wang_classifier(model_of(given.records, 8), {0.5, min_words}), given.reads,
                      [&](const auto& read) { return literal::wang_call(given.counts(8), read, min_words); });
    }
}

TEST_CASE("ClassifyReads gives the calls of Illumina's guide", "[classifyreads]") {
    for (const scenario* given : all_scenarios()) {
        CAPTURE(given->name);
        margin_classifier subject(model_of(given->records, 32));
        require_calls(subject, given->reads,
                      [&](const auto& read) { return literal::classifyreads_call(given->counts(32), read); });
        subject.pruning() = {.margin = 60, .species_gain = 25, .cutoff = 0.99};
        require_calls(subject, given->reads, [&](const auto& read) {
            return literal::classifyreads_call(given->counts(32), read, 60, 25);
        });
    }
}

}  // namespace
}  // namespace linnet::test

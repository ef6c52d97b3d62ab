// SPDX-License-Identifier: MIT
/// \file
/// Compiles the classifiers, once.
#include "door.h"

#include <linnet/compiled.hpp>

namespace linnet::r {

model model_of_records(reference source) {
    return build_model(std::move(source), 8);
}

std::vector<std::vector<taxon_id>> exact_matches(const model& source, std::span<const std::string_view> reads,
                                                 const progress_callback& progress) {
    const evidence_finder finder(source);
    evidence_finder::workspace work;
    std::vector<std::vector<taxon_id>> matches;
    for (const std::string_view read : reads) {
        progress(matches.size(), reads.size());
        matches.push_back(finder.explain(read, work).exact_matches);
    }
    return matches;
}

}  // namespace linnet::r

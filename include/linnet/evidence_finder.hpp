// SPDX-License-Identifier: MIT
/// \file
/// Finds the `evidence` on a read, whichever method classifies it.
#pragma once

#include <linnet/neighbours/explain.hpp>

namespace linnet {

class evidence_finder {
public:
    struct workspace {
        instruction_set isa = default_instruction_set();
        std::string bases;
        detail::neighbour_finder::workspace finder;
    };

    /// Builds the index of records if the model lacks it.
    explicit evidence_finder(model source, unsigned threads = 0)
        : model_(with_records(std::move(source))), finder_(model_, threads) {}

    evidence explain(std::string_view bases, workspace& work) const {
        normalize(bases, work.bases);
        return detail::explain(model_, finder_.find(work.bases, {}, work.isa, work.finder));
    }

private:
    static model with_records(model source) {
        if (source.records().empty())
            throw error(
                "the model holds no sequences to give as evidence; train one from the reference itself");
        return source;
    }

    model model_;
    detail::neighbour_finder finder_;
};

}  // namespace linnet

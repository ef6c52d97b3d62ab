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
        detail::neighbourhood near;
    };

    /// Builds the index of records if the model lacks it.
    explicit evidence_finder(model source, unsigned threads = 0)
        : model_(std::move(source)), index_(model_, threads) {}

    evidence explain(std::string_view bases, workspace& work) const {
        normalize(bases, work.bases);
        const bool matches =
            work.near.find(model_, index_, work.bases, {}, work.isa) == call_status::classified;
        return matches ? detail::explain(model_, work.near) : evidence();
    }

private:
    model model_;
    detail::record_index index_;
};

}  // namespace linnet

// SPDX-License-Identifier: MIT
/// \file
/// The best class, however narrow its lead.
#pragma once

#include <linnet/pruning/pruning.hpp>

namespace linnet {

/// Classes that tie give their common ancestor. Every confidence is 1, and means nothing.
struct no_pruning {
    template <class Read>
    call prune(Read& read) const {
        if (read.words().empty()) return unassigned(call_status::too_short);
        if (!read.matches()) return unassigned(call_status::no_match);
        return make_call(read.tree(), shared_taxon(read.tree(), read.hits(1)), read.strand(), 0,
                         [](taxon_id) { return 1.0; });
    }
};

}  // namespace linnet

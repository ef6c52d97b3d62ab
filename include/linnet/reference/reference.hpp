// SPDX-License-Identifier: MIT
/// \file
/// A reference in memory, whatever layout it came from: what training starts with.
#pragma once

#include <linnet/taxonomy/taxonomy.hpp>

#include <string>
#include <vector>

namespace linnet {

struct reference_record {
    std::string id;
    taxon_id taxon = root_taxon;  ///< The end of its lineage: a named node, or the root if it has none.
    std::string bases;
};

struct reference {
    taxonomy tree;
    std::vector<reference_record> records;  ///< In any order.
};

/// Both as they are ordered, 5' to 3', in IUPAC letters.
struct primer_pair {
    std::string forward, reverse;
};

}  // namespace linnet

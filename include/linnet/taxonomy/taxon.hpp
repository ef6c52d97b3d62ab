// SPDX-License-Identifier: MIT
/// \file
/// What the library knows of one node of a taxonomy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace linnet {

/// A node's place in its taxonomy. Parents come before their children, and a subtree's ids are adjacent.
using taxon_id = std::uint32_t;

/// The node above the top rank. A read that gets no name is assigned to it.
inline constexpr taxon_id root_taxon = 0;

/// The most names that a lineage may have.
inline constexpr std::size_t max_lineage_depth = 64;

/// The rank whose taxa are the classes. With `dynamic`, it is named at run time.
enum class rank { genus, species, subtype, dynamic };

struct taxon {
    std::string name;               ///< As the reference spells it, prefix included; may be blank.
    unsigned rank = 0;              ///< Index into the taxonomy's ranks; greater than the parent's.
    std::int64_t external_id = -1;  ///< The taxid that the reference gave, or -1.
    double copy_number = 0;         ///< Gene copies per genome, or 0 if not known.
};

/// How common a taxon is where the samples come from. Only ratios matter.
struct taxon_weight {
    taxon_id taxon;
    double weight;
};

}  // namespace linnet

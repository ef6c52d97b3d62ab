// SPDX-License-Identifier: MIT
/// \file
/// The records nearest to a read.
#pragma once

#include <linnet/call.hpp>
#include <linnet/neighbours/record_index.hpp>

#include <string>

namespace linnet::detail {

struct aligned_record {
    record_id record;
    taxon_id taxon;
    std::uint32_t score;
    float edits;            ///< Over the bases that any aligned record covers.
    float conserved_edits;  ///< The same, counting less where the aligned records differ among themselves.
    float identity;         ///< Over the bases that this record covers.
};

struct neighbourhood {
    call_status status = call_status::too_short;  ///< `classified` if the rest is filled in.
    linnet::strand strand = strand::unknown;
    std::string bases;  ///< On that strand.
    record_range left_out;

    std::uint32_t total_weight = 0;  ///< The score of a record that holds the whole read.
    float unseen_share = 0;          ///< Of the read's words: those that no record holds.
    float rare_share = 0;
    std::vector<scored_record> shortlist;  ///< By rising id, and so in the order of the tree.
    std::vector<aligned_record> aligned;   ///< The best of those, likewise.

    float covered_bases = 0;
    float mosaic_edits = 0;  ///< If each piece of the read could choose its record.
    float start = 0;         ///< Where the read starts in its best record, as a share of that.
    float end = 0;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// The records nearest to a read: a shortlist by shared words, and alignments to the best of those.
#pragma once

#include <linnet/call.hpp>
#include <linnet/scorer/nearest/alignments.hpp>
#include <linnet/scorer/nearest/word_sample.hpp>

namespace linnet {

/// What a `record_scorer` finds. Beyond `status`, it is filled in only if that is `classified`.
struct neighbourhood {
    call_status status = call_status::too_short;
    const record_lists* lists = nullptr;
    record_range left_out;
    instruction_set isa = instruction_set::base;

    std::string_view insert;     ///< The read on the reference's strand, less its primers.
    std::string_view bases;      ///< The part of that on which it is judged.
    std::size_t tail_bases = 0;  ///< Those cut because they are like no record, where one was expected.
    detail::word_sample sample;
    std::vector<scored_record> shortlist;  ///< By rising id, and so in the order of the tree.
    detail::alignments aligned;            ///< Likewise.
};

}  // namespace linnet

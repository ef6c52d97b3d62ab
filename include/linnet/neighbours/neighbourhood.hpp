// SPDX-License-Identifier: MIT
/// \file
/// The records nearest to a read: a shortlist by shared 8-mers, and alignments to the best of those.
#pragma once

#include <linnet/neighbours/alignments.hpp>
#include <linnet/neighbours/record_chooser.hpp>
#include <linnet/neighbours/word_sample.hpp>

namespace linnet::detail {

/// Reuse one across reads: it allocates only to grow.
class neighbourhood {
public:
    static constexpr std::size_t shortlist_size = 128;

    instruction_set isa = instruction_set::base;
    record_range left_out;
    word_sample sample;
    std::vector<scored_record> shortlist;  ///< By rising id, and so in the order of the tree.
    alignments aligned;                    ///< Likewise.

    /// `bases` are in the letters ACGTN. The members are filled in if this returns `classified`.
    call_status find(const model& source, const record_index& index, std::string_view bases,
                     record_range without, instruction_set with_isa) {
        isa = with_isa;
        left_out = without;
        const call_status status = sample.take(bases, index, left_out.size() != 0);
        if (status != call_status::classified) return status;
        index.search(sample.words, shortlist_size, left_out, isa, search_, shortlist);
        const bool matches = !shortlist.empty() && aligned.align(sample.bases, source.records(),
                                                                 chooser_.choose(source, shortlist), isa);
        return matches ? call_status::classified : call_status::no_match;
    }

private:
    record_index::workspace search_;
    record_chooser chooser_;
};

}  // namespace linnet::detail

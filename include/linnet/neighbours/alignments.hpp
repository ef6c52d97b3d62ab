// SPDX-License-Identifier: MIT
/// \file
/// How far a read is from each of a few records, summed over its pieces so that they can be compared.
#pragma once

#include <linnet/neighbours/piece_aligner.hpp>
#include <linnet/neighbours/record_index.hpp>

namespace linnet::detail {

struct aligned_record {
    record_id record;
    taxon_id taxon;
    std::uint32_t score;
    float edits;            ///< Where it stops short, a record is taken to be as far off as the others.
    float conserved_edits;  ///< Counting less where the records differ among themselves.
    float drift;            ///< The length of the gaps between pieces.
    float support;          ///< Grows with each piece that is closer than random DNA would be.
    float identity;         ///< Over the bases that it covers.
};

class alignments {
public:
    std::vector<aligned_record> records;  ///< In the order given.
    float covered_bases = 0;              ///< Of the read, by any of the records.
    float mosaic_edits = 0;               ///< If each piece could choose its record.
    float start = 0;                      ///< Where the read lies in its best record, as shares of that.
    float end = 0;

    /// Returns false if no record is closer than chance allows.
    bool align(std::string_view bases, const record_store& store, std::span<const scored_record> chosen,
               instruction_set isa) {
        ids_.clear();
        for (const scored_record& next : chosen) ids_.push_back(next.record);
        aligner_.set_read(bases);
        aligner_.align(store, ids_, isa);
        compare_pieces();
        records.clear();
        std::size_t best = 0;
        for (std::size_t r = 0; r < chosen.size(); ++r) {
            records.push_back(sum_pieces(r, chosen[r], store.taxon(chosen[r].record)));
            if (records[r].support > records[best].support) best = r;
        }
        const auto length = static_cast<float>(store.length(ids_[best]));
        start = std::clamp(static_cast<float>(aligner_.start_in(best)) / length, 0.0F, 1.0F);
        end = std::min(1.0F, start + covered_bases / length);
        return 2 * records[best].support >= static_cast<float>(24 + pieces_.size());
    }

private:
    struct piece_summary {
        unsigned covered;  ///< By the record that covers most.
        float edit_rate;
        float conservation;
    };

    void compare_pieces() {
        pieces_.resize(aligner_.pieces().size());
        covered_bases = mosaic_edits = 0;
        for (std::size_t p = 0; p < pieces_.size(); ++p) {
            unsigned edits = 0;
            unsigned covered = 0;
            unsigned best = 0;  // The most bases covered, and then the fewest edits.
            for (std::size_t r = 0; r < ids_.size(); ++r) {
                const auto match = aligner_.matches(r)[p];
                edits += match.edits;
                covered += match.covered;
                best = std::max(best, match.covered * 256U + 255 - match.edits);
            }
            const unsigned widest = best / 256;
            const unsigned fewest = 255 - best % 256;
            const auto rate = static_cast<float>(edits / std::max<double>(covered, 1));
            pieces_[p] = {widest, rate,
                          static_cast<float>(1 / (1 + std::max(0.0, double{rate} * widest - fewest)))};
            covered_bases += static_cast<float>(widest);
            mosaic_edits += static_cast<float>(fewest);
        }
    }

    /// Each product of a float and a small integer is exact as a double, fused or not.
    aligned_record sum_pieces(std::size_t index, scored_record scored, taxon_id taxon) const {
        double filled = 0;
        double conserved = 0;
        int edits = 0;
        int covered = 0;
        int support = 0;
        for (std::size_t p = 0; const auto match : aligner_.matches(index)) {
            edits += match.edits;
            covered += match.covered;
            filled += double{pieces_[p].edit_rate} * (pieces_[p].covered - match.covered);
            conserved += double{pieces_[p++].conservation} * match.edits;
            support += std::max(0, match.covered - 3 * match.edits - 8);
        }
        return {scored.record,
                taxon,
                scored.score,
                static_cast<float>(edits + filled),
                static_cast<float>(conserved),
                static_cast<float>(aligner_.drift(index)),
                static_cast<float>(support),
                static_cast<float>(covered - edits) / static_cast<float>(std::max(covered, 1))};
    }

    std::vector<record_id> ids_;
    piece_aligner aligner_;
    std::vector<piece_summary> pieces_;
};

}  // namespace linnet::detail

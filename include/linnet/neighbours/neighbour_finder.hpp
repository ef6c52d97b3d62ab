// SPDX-License-Identifier: MIT
/// \file
/// From a read to its neighbourhood: strand, a shortlist by shared 8-mers, and alignments to the best.
#pragma once

#include <linnet/neighbours/neighbourhood.hpp>
#include <linnet/neighbours/piece_aligner.hpp>
#include <linnet/scorer/log_priors.hpp>

#include <functional>

namespace linnet::detail {

class neighbour_finder {
public:
    static constexpr std::size_t fewest_words = 25;
    static constexpr std::size_t most_words = 768;

    struct workspace {
        neighbourhood found;
        std::vector<record_index::word> words;
        std::vector<std::uint64_t> seen = std::vector<std::uint64_t>(record_index::word_count / 64);
        std::vector<weighted_word> weighted;
        record_index::workspace index;
        std::vector<std::uint64_t> ranked;
        std::vector<record_id> chosen;
        std::vector<std::uint32_t> scores;
        piece_aligner aligner;
        std::vector<float> typical;
        std::vector<unsigned> widest;
        std::vector<float> conservation;
    };

    neighbour_finder(model& source, unsigned threads)
        : index_(source, threads), model_(source), strand_bias_(record_index::word_count) {
        std::vector<std::int32_t> logs(record_index::word_count);
        for (std::size_t w = 0; w < logs.size(); ++w)
            logs[w] = fixed_log(index_.holders(static_cast<record_index::word>(w)) + 0.5) >> 18;
        for (std::size_t w = 0; w < logs.size(); ++w)
            strand_bias_[w] = static_cast<std::int16_t>(logs[w] - logs[reverse_complement_word<8>(w)]);
    }

    const record_index& index() const { return index_; }

    /// `bases` are in the letters ACGTN. The result is valid until `work` is used again.
    const neighbourhood& find(std::string_view bases, record_range left_out, instruction_set isa,
                              workspace& work) const {
        neighbourhood& found = work.found;
        found.left_out = left_out;
        found.status = call_status::too_short;
        orient(bases, work);
        if (work.words.size() < fewest_words) return found;
        found.status = call_status::no_match;
        if (!weigh_words(work)) return found;
        index_.search(work.weighted, std::size_t{128}, left_out, isa, work.index, found.shortlist);
        if (found.shortlist.empty()) return found;
        choose_records(work);
        work.aligner.set_read(found.bases);
        work.aligner.align(model_.records(), work.chosen, isa);
        if (measure(work)) found.status = call_status::classified;
        return found;
    }

private:
    /// The strand with the likelier words; a tie goes to the alphabetically smaller.
    void orient(std::string_view bases, workspace& work) const {
        neighbourhood& found = work.found;
        kmer_encoder<8>().encode(bases, work.words);
        std::int64_t bias = 0;
        for (const auto word : work.words) bias += strand_bias_[word];
        if (bias <= 0) reverse_complement(bases, found.bases);
        found.strand = bias < 0 || (bias == 0 && found.bases < bases) ? strand::reverse : strand::forward;
        if (found.strand == strand::reverse) {
            kmer_encoder<8>().encode(found.bases, work.words);
        } else {
            found.bases = bases;
        }
    }

    /// Returns false for a read that only repeats a few words, such as poly-G.
    bool weigh_words(workspace& work) const {
        std::size_t distinct = 0;
        for (const auto word : work.words) {
            work.words[distinct] = word;
            distinct += ~work.seen[word / 64] >> word % 64 & 1;
            work.seen[word / 64] |= std::uint64_t{1} << word % 64;
        }
        for (const auto word : std::span(work.words).first(distinct)) work.seen[word / 64] = 0;
        if (distinct < std::min<std::size_t>(work.words.size() / 4 + 8, 48)) return false;

        // A read whose own record is left out would otherwise find every one of its words known.
        const std::uint32_t own = work.found.left_out.size() != 0;
        const std::uint64_t records = index_.records();
        const std::size_t step = divide_up(distinct, std::size_t{most_words});
        work.weighted.resize(distinct);
        std::size_t kept = 0;
        std::uint32_t total = 0;
        std::uint32_t unseen = 0;
        std::uint32_t rare = 0;
        const auto t1 = std::uint64_t{4}, t2 = std::uint64_t{16}, t3 = std::uint64_t{128};
        for (std::size_t i = 0; i < distinct; i += step) {
            const std::uint32_t all_holders = index_.holders(work.words[i]);
            const std::uint64_t holders = std::max(all_holders, own) - own;
            const auto weight = static_cast<std::uint16_t>(
                1 + (holders * t1 <= records) + (holders * t2 <= records) + (holders * t3 <= records));
            work.weighted[kept] = {index_.slot(work.words[i]), weight};
            kept += all_holders != 0;
            total += weight;
            unseen += holders * 2048 <= records;
            rare += weight == max_word_weight;
        }
        work.weighted.resize(kept);
        work.found.total_weight = total;
        work.found.unseen_share = static_cast<float>(unseen * step) / static_cast<float>(distinct);
        work.found.rare_share = static_cast<float>(rare * step) / static_cast<float>(distinct);
        return true;
    }

    /// The best records, at most two of a class, and for each clade of the very best, the best outside it.
    void choose_records(workspace& work) const {
        const auto& shortlist = work.found.shortlist;
        const record_store& records = model_.records();
        // Among equal scores, a class with more such records comes first.
        const auto key = [](std::uint64_t score, std::uint64_t equals, std::size_t place) {
            return score << 48 | std::min<std::uint64_t>(equals, 0xFFFF) << 32 | (0xFFFFFFFF - place);
        };
        const auto place_of = [](std::uint64_t ranked) { return 0xFFFFFFFF - (ranked & 0xFFFFFFFF); };
        work.ranked.clear();
        for (std::size_t first = 0, last = 0; first < shortlist.size(); first = last) {
            const taxon_id taxon = records.taxon(shortlist[first].record);
            std::uint64_t best = 0;
            std::uint64_t second = 0;
            for (; last < shortlist.size() && records.taxon(shortlist[last].record) == taxon; ++last) {
                const std::uint64_t next = key(shortlist[last].score, 0, last);
                second = std::max(second, std::min(best, next));
                best = std::max(best, next);
            }
            std::uint64_t equals = 0;
            for (std::size_t i = first; i < last; ++i) equals += shortlist[i].score == best >> 48;
            work.ranked.push_back(key(best >> 48, equals, place_of(best)));
            if (second != 0) work.ranked.push_back(second);
        }
        const auto top =
            work.ranked.begin() + static_cast<std::ptrdiff_t>(std::min(std::size_t{12}, work.ranked.size()));
        std::partial_sort(work.ranked.begin(), top, work.ranked.end(), std::greater<>());

        const taxonomy& tree = model_.tree();
        const taxon_id nearest = records.taxon(shortlist[place_of(work.ranked[0])].record);
        const taxon_path path = tree.path(nearest);
        std::array<std::uint64_t, max_lineage_depth + 1> best_parting{};
        for (const std::uint64_t next : work.ranked) {
            const taxon_id taxon = records.taxon(shortlist[place_of(next)].record);
            std::size_t shared = 0;
            for (const taxon_id clade : path) shared += tree.contains(clade, taxon);
            best_parting[shared] = std::max(best_parting[shared], next);
        }
        work.chosen.clear();
        for (auto next = work.ranked.begin(); next != top; ++next)
            work.chosen.push_back(static_cast<record_id>(place_of(*next)));
        for (std::uint64_t outside = 0;
             const std::uint64_t next : std::span(best_parting).first(path.size())) {
            if (next > outside && next < top[-1])
                work.chosen.push_back(static_cast<record_id>(place_of(next)));
            outside = std::max(outside, next);
        }
        std::sort(work.chosen.begin(), work.chosen.end());
        work.scores.clear();
        for (record_id& place : work.chosen) {
            work.scores.push_back(shortlist[place].score);
            place = shortlist[place].record;
        }
    }

    /// Sums the pieces' edits. Returns false if no record is closer than random DNA would be.
    bool measure(workspace& work) const {
        neighbourhood& found = work.found;
        const piece_aligner& aligner = work.aligner;
        const std::size_t pieces = aligner.pieces().size();
        work.typical.resize(pieces);
        work.widest.resize(pieces);
        work.conservation.resize(pieces);
        unsigned covered_bases = 0;
        double mosaic_edits = 0;
        for (std::size_t p = 0; p < pieces; ++p) {
            unsigned widest = 0, edits = 0, covered = 0, fewest = 32;
            for (std::size_t r = 0; r < work.chosen.size(); ++r)
                widest = std::max<unsigned>(widest, aligner.matches(r)[p].covered);
            for (std::size_t r = 0; r < work.chosen.size(); ++r) {
                const auto match = aligner.matches(r)[p];
                edits += match.edits;
                covered += match.covered;
                fewest = std::min<unsigned>(fewest, match.covered == widest ? match.edits : 32);
            }
            const double rate = edits / std::max<double>(covered, 1);
            work.typical[p] = static_cast<float>(rate);
            work.conservation[p] = static_cast<float>(1 / (1 + std::max(0.0, rate * widest - fewest)));
            covered_bases += widest;
            mosaic_edits += fewest;
            work.widest[p] = widest;
        }
        found.covered_bases = static_cast<float>(covered_bases);
        found.mosaic_edits = static_cast<float>(mosaic_edits);

        found.aligned.clear();
        int most_support = 0;
        for (std::size_t r = 0; r < work.chosen.size(); ++r) {
            double filled = 0, conserved = 0;
            int edits = 0, covered = 0, support = 0;
            for (std::size_t p = 0; p < pieces; ++p) {
                const auto match = aligner.matches(r)[p];
                edits += match.edits;
                covered += match.covered;
                // Where a record stops short, it is taken to be as far off as the others are there.
                filled += static_cast<double>(work.typical[p]) * (work.widest[p] - match.covered);
                conserved += static_cast<double>(work.conservation[p]) * match.edits;
                support += std::max(0, match.covered - 3 * match.edits - 8);
            }
            const record_id record = work.chosen[r];
            found.aligned.push_back(
                {record, model_.records().taxon(record), work.scores[r], static_cast<float>(edits + filled),
                 static_cast<float>(conserved),
                 static_cast<float>(covered - edits) / static_cast<float>(std::max(covered, 1))});
            if (support <= most_support) continue;
            most_support = support;
            const auto length = static_cast<float>(model_.records().length(record));
            found.start = std::clamp(static_cast<float>(aligner.start_in(r)) / length, 0.0F, 1.0F);
            found.end = std::min(1.0F, found.start + found.covered_bases / length);
        }
        return most_support >= 12 + static_cast<int>(pieces) / 2;
    }

    record_index index_;
    model model_;
    std::vector<std::int16_t> strand_bias_;  ///< By word: ln P less that of its reverse complement.
};

}  // namespace linnet::detail

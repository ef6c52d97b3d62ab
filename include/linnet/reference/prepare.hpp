// SPDX-License-Identifier: MIT
/// \file
/// Makes a reference's records fit to train on, and reports what that took.
#pragma once

#include <linnet/detail/parallel.hpp>
#include <linnet/encoder/bases.hpp>
#include <linnet/error.hpp>
#include <linnet/reference/primers.hpp>
#include <linnet/reference/reference.hpp>
#include <linnet/reference/strands.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace linnet {

struct preparation_options {
    std::optional<primer_pair> primers = {};
    unsigned threads = 0;
    unsigned word_length = 8;  ///< A record without one word of this length is too short.
};

/// The lists hold record ids, sorted.
struct preparation_report {
    std::size_t kept = 0;
    std::vector<std::string> no_lineage, empty, mostly_ambiguous, too_short;  ///< Set aside.
    std::vector<std::string> turned;
    std::vector<std::string> strand_unknown;  ///< Listed only where many others were turned.
    std::vector<std::string> lost_taxa;       ///< The lineages whose records were all set aside.
    std::optional<primer_counts> primers;

    std::size_t set_aside() const {
        return no_lineage.size() + empty.size() + mostly_ambiguous.size() + too_short.size();
    }

    /// A line for each thing that a user should be told; none if nothing was changed.
    std::vector<std::string> notes() const {
        std::vector<std::string> lines;
        const auto note = [&](const char* done, const std::vector<std::string>& ids, const char* what) {
            if (ids.empty()) return;
            lines.push_back(done + count_of(ids.size(), "record", "records") + what + examples(ids));
        };
        note("set aside ", no_lineage, " with no named lineage");
        note("set aside ", empty, " with no bases");
        note("set aside ", mostly_ambiguous, " of mostly N");
        note("set aside ", too_short, " shorter than a word");
        if (!lost_taxa.empty())
            lines.push_back("no record is left of " + count_of(lost_taxa.size(), "taxon", "taxa") +
                            examples(lost_taxa));
        note("turned round ", turned, " on the reverse strand");
        note("could not tell the strand of ", strand_unknown, ", kept as given");
        if (primers) {
            lines.push_back("cut " + count_of(primers->both, "record", "records") + " at both primers and " +
                            std::to_string(primers->one) + " at one; kept " +
                            std::to_string(primers->neither) + " whole");
            if (primers->neither > primers->both + primers->one)
                lines.emplace_back(
                    "most records have no primer site; check the primers, and give them without adapters");
        }
        return lines;
    }

    friend bool operator==(const preparation_report&, const preparation_report&) = default;

private:
    static std::string count_of(std::size_t count, const char* one, const char* many) {
        return std::to_string(count) + " " + (count == 1 ? one : many);
    }

    static std::string examples(const std::vector<std::string>& names) {
        constexpr std::size_t shown = 3;
        std::string text;
        for (std::size_t i = 0; i < std::min(shown, names.size()); ++i)
            text += (i == 0 ? ": " : ", ") + detail::in_quotes(names[i]);
        return names.size() > shown ? text + ", ..." : text;
    }
};

namespace detail {

inline bool has_word(std::string_view bases, std::size_t length) {
    for (std::size_t start = 0; start + length <= bases.size();) {
        const std::size_t last_n = bases.substr(start, length).rfind('N');
        if (last_n == std::string_view::npos) return true;
        start += last_n + 1;
    }
    return false;
}

inline bool is_mostly_ambiguous(std::string_view bases) {
    std::size_t count = 0;
    for (std::size_t at = bases.find('N'); at != std::string_view::npos; at = bases.find('N', at + 1))
        ++count;
    return 2 * count > bases.size();
}

inline void normalize_records(std::vector<reference_record>& records, unsigned threads) {
    parallel_for(records.size(), threads, [&](std::size_t r, unsigned) {
        std::string plain;
        normalize(records[r].bases, plain);
        records[r].bases =
            plain;  // In place: moving it would leave the whole reference's first copy as holes.
        records[r].bases.shrink_to_fit();
    });
}

inline void set_aside_unfit(reference& data, unsigned word_length, preparation_report& report) {
    std::vector<bool> lost(data.tree.size());
    std::erase_if(data.records, [&](const reference_record& record) {
        std::vector<std::string>* reason = record.taxon == root_taxon            ? &report.no_lineage
                                           : record.bases.empty()                ? &report.empty
                                           : is_mostly_ambiguous(record.bases)   ? &report.mostly_ambiguous
                                           : has_word(record.bases, word_length) ? nullptr
                                                                                 : &report.too_short;
        if (reason == nullptr) return false;
        reason->push_back(record.id);
        lost[record.taxon] = true;
        return true;
    });
    for (const reference_record& record : data.records) {
        for (taxon_id t = record.taxon; t != root_taxon; t = data.tree.parent(t)) lost[t] = false;
    }
    for (taxon_id t = 1; t < data.tree.size(); ++t) {
        if (lost[t]) report.lost_taxa.push_back(data.tree.lineage(t));
    }
    for (auto* ids : {&report.no_lineage, &report.empty, &report.mostly_ambiguous, &report.too_short})
        std::sort(ids->begin(), ids->end());
}

}  // namespace detail

/// Rewrites the records in the letters ACGTN, removes those that are no use, turns round those on the
/// wrong strand and, given primers, cuts them. The tree and the order of the records stay as they are, and
/// that order does not affect the result. Throws if no record is left. Linear time.
inline preparation_report prepare(reference& data, const preparation_options& options = {}) {
    auto& records = data.records;
    detail::normalize_records(records, options.threads);
    preparation_report report;
    detail::set_aside_unfit(data, options.word_length, report);
    report.kept = records.size();
    if (records.empty()) {
        const auto reasons = report.notes();
        throw error("the reference has no usable record" + (reasons.empty() ? "" : " (" + reasons[0] + ")") +
                    "; give sequences with lineages");
    }

    const detail::strand_finder strands(records, options.threads);
    for (std::size_t r = 0; r < records.size(); ++r) {
        if (!strands.is_reversed(r)) continue;
        records[r].bases = reverse_complement(records[r].bases);
        report.turned.push_back(records[r].id);
    }
    for (const std::size_t r : strands.unsure()) report.strand_unknown.push_back(records[r].id);
    for (auto* ids : {&report.turned, &report.strand_unknown}) std::sort(ids->begin(), ids->end());

    if (options.primers) {
        report.primers =
            cut_to_primers(records, *options.primers, options.threads, [&](std::string_view cut) {
                constexpr std::size_t shortest_region = 32;
                return cut.size() >= shortest_region && !detail::is_mostly_ambiguous(cut) &&
                       detail::has_word(cut, options.word_length);
            });
    }
    return report;
}

}  // namespace linnet

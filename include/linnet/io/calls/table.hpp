// SPDX-License-Identifier: MIT
/// \file
/// linnet's own table of calls, tab-separated. Its first three columns are QIIME 2's taxonomy format.
#pragma once

#include <linnet/detail/text.hpp>
#include <linnet/io/calls/called_read.hpp>
#include <linnet/io/delimited.hpp>

#include <string>

namespace linnet::io {

/// The columns after the seven that every table has, in this order.
struct table_columns {
    bool sample = false;
    std::size_t hits = 0;  ///< Two columns for each: lineage and score.
    bool evidence = false;
};

class table_writer {
public:
    explicit table_writer(const taxonomy& tree, table_columns extra = {}) : tree_(&tree), extra_(extra) {}

    std::string header() const {
        std::string text = "Feature ID\tTaxon\tConfidence\tStrand\tStatus\tBest lineage\tRank confidences";
        if (extra_.sample) text += "\tSample";
        for (std::size_t n = 1; n <= extra_.hits; ++n)
            text += "\tHit " + std::to_string(n) + "\tScore " + std::to_string(n);
        if (extra_.evidence)
            text += "\tNearest record\tIdentity\tRunner-up\tRunner-up identity\tExact matches";
        return text + '\n';
    }

    void append(std::string& text, const called_read& read) const {
        const call& result = read.result;
        const std::size_t start = text.size();
        detail::append_unique_id(text, read);
        make_cell(text, start);
        if (result.taxon == root_taxon) {
            text += "\tUnassigned\t0";
        } else {
            append_lineage_cell(text, result.taxon);
            detail::append_confidence(text += '\t', result.confidence, 2);
        }
        text.append("\t").append(to_string(result.strand)).append("\t").append(to_string(result.status));
        append_lineage_cell(text, result.best);
        text += '\t';
        std::size_t depth = 0;
        for (const taxon_id node : tree_->path(result.best)) {
            if (depth != 0) text += ';';
            if (tree_->may_end_call(node)) detail::append_confidence(text, result.confidences[depth], 2);
            ++depth;
        }
        if (extra_.sample) append_cell(text += '\t', read.sample, '\t');
        append_hits(text, read.hits);
        if (extra_.evidence) append_evidence(text, read);
        text += '\n';
    }

private:
    /// Makes the text from `start` on safe as a cell.
    static void make_cell(std::string& text, std::size_t start) {
        if (start == text.size() || linnet::detail::is_digit(text[start]) ||
            linnet::detail::is_upper(text[start]) || linnet::detail::is_lower(text[start]))
            return;
        const std::string plain = text.substr(start);
        text.resize(start);
        append_cell(text, plain, '\t');
    }

    void append_lineage_cell(std::string& text, taxon_id last) const {
        const std::size_t start = (text += '\t').size();
        detail::append_lineage(text, *tree_, last);
        make_cell(text, start);
    }

    void append_hits(std::string& text, std::span<const hit> hits) const {
        for (std::size_t n = 0; n < extra_.hits; ++n) {
            append_lineage_cell(text, n < hits.size() ? hits[n].taxon : root_taxon);
            text += '\t';
            if (n < hits.size()) detail::append_number(text, hits[n].score);
        }
    }

    void append_evidence(std::string& text, const called_read& read) const {
        if (read.evidence == nullptr || !read.evidence->nearest_record) {
            text += "\t\t\t\t\t";
            return;
        }
        const evidence& found = *read.evidence;
        append_cell(text += '\t', read.nearest_id, '\t');
        detail::append_number(text += '\t', found.identity);
        append_lineage_cell(text, found.runner_up);
        text += '\t';
        if (found.runner_up != root_taxon) detail::append_number(text, found.runner_up_identity);
        const std::size_t start = (text += '\t').size();
        for (const taxon_id match : found.exact_matches)
            detail::append_lineage(text += text.size() == start ? "" : "|", *tree_, match);
        make_cell(text, start);
    }

    const taxonomy* tree_;
    table_columns extra_;
};

static_assert(call_writer<table_writer>);

}  // namespace linnet::io

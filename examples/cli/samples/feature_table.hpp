// SPDX-License-Identifier: MIT
/// \file
/// Reads ASVs or OTUs with their counts: a table from QIIME 2, DADA2, USEARCH or mothur, either way round.
#pragma once

#include <linnet/io/sequence_reader.hpp>
#include <linnet/io/table_reader.hpp>
#include <linnet/study/count_table.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace linnet::io {

struct feature_table {
    study::count_table counts;       ///< In the file's order; no row has a taxon yet.
    std::vector<std::string> bases;  ///< By row.
    std::vector<std::string> notes;
};

namespace detail {

class feature_table_reader {
public:
    feature_table_reader(const std::filesystem::path& counts, const std::filesystem::path& sequences)
        : table_(counts) {
        if (sequences.empty()) return;
        sequence_reader reader(sequences);
        for (sequence_record record; reader.next(record);) {
            if (!sequences_.emplace(without_size(record.id()), std::move(record.bases)).second)
                throw error(
                    reader.name(), record.line,
                    "the id " + linnet::detail::in_quotes(record.id()) + " is used twice; rename one");
        }
    }

    feature_table read() && {
        read_either_way_round();
        if (found_.counts.columns.empty())
            throw error(table_.name(), "the table has no samples; check the file");
        const auto unused = std::count_if(sequences_.begin(), sequences_.end(), [&](const auto& sequence) {
            return !ids_.contains(sequence.first);
        });
        if (unused != 0 && !named_by_bases_)
            found_.notes.push_back("sequences left out, as not in the table: " + std::to_string(unused));
        return std::move(found_);
    }

private:
    static std::string without_size(std::string_view id) {
        return std::string(id.substr(0, id.find(";size=")));
    }

    /// DADA2 names a sequence by its bases.
    static bool is_bases(std::string_view id) {
        return id.size() >= 30 && id.find_first_not_of("ACGTNacgtn") == std::string_view::npos;
    }

    bool is_feature(std::string_view id) const {
        return sequences_.contains(without_size(id)) || is_bases(id);
    }

    /// What a spreadsheet adds; its reads are already counted.
    bool is_total(std::string_view name) const {
        return !is_feature(name) &&
               linnet::detail::is_one_of(heading_key(name), {"total", "grandtotal", "sum"});
    }

    /// Ids may be numbers, and so equal to counts or to samples' names: the rows' first cells decide.
    void read_either_way_round() {
        const auto& rows = table_.preview();
        const auto names_feature = [&](const std::string& cell) { return is_feature(cell); };
        const auto first = std::find_if(rows.begin(), rows.end(), [&](const table_row& row) {
            return std::any_of(row.fields.begin(), row.fields.end(), names_feature);
        });
        if (first == rows.end())
            throw error(table_.name(),
                        "no row or column is named after a sequence; give the FASTA file whose ids it uses");
        std::ptrdiff_t feature_rows = 0;
        std::size_t width = 0;
        for (auto row = first; row != rows.end(); ++row) {
            if (!is_feature((*row)[0]) || row->size() == 1) continue;
            feature_rows += row != first ? 1 : 0;
            width = std::max(width, row->size());
        }
        const bool may_be_header = std::any_of(first->fields.begin() + 1, first->fields.end(), names_feature);
        if (may_be_header && 2 * feature_rows < rows.end() - first - 1) {
            read_sample_rows(skip_to(first->line));
        } else if (width != 0) {
            read_feature_rows(width);
        } else {
            table_.fail(
                *first,
                "expected ids in the first column or the header, and counts beside them; rearrange it");
        }
    }

    table_row skip_to(std::uint64_t line) {
        table_row row;
        while (table_.next(row) && row.line < line) {
        }
        return row;
    }

    void add_feature(const table_row& row, std::string_view given) {
        const std::string id = without_size(given);
        if (!is_feature(id))
            table_.fail(row, linnet::detail::in_quotes(id) +
                                 " is not among the sequences; add it or remove its counts, and keep ids and "
                                 "samples' names in the first row and column");
        if (!ids_.insert(id).second)
            table_.fail(row, linnet::detail::in_quotes(id) + " is listed twice; keep one");
        const auto sequence = sequences_.find(id);
        named_by_bases_ = sequence == sequences_.end();
        found_.bases.push_back(named_by_bases_ ? std::string(id) : std::move(sequence->second));
        found_.counts.rows.push_back({id});
    }

    void add_sample(const table_row& row, std::string_view name) {
        if (name.empty() || std::any_of(name.begin(), name.end(), linnet::detail::is_control) ||
            !names_.emplace(name).second)
            table_.fail(row, "the sample name " + linnet::detail::in_quotes(name) +
                                 " is blank or used twice; rename it");
        found_.counts.columns.push_back({std::string(name), {}});
    }

    void add_count(std::size_t sample, std::size_t feature, std::uint64_t reads) {
        if (reads != 0)
            found_.counts.columns[sample].counts.push_back({static_cast<std::uint32_t>(feature), reads});
    }

    std::uint64_t count_in(const table_row& row, std::size_t column) const {
        const std::string_view cell = row[column];
        const auto plain = linnet::detail::parse_whole<std::uint64_t>(cell);
        if (plain && *plain <= max_abundance) return *plain;
        const double value = table_.number(row, column);
        const std::size_t mark = cell.find_first_of(".,");
        const bool may_be_thousands =
            mark != std::string_view::npos && cell.size() - mark == 4 && cell[0] != '0';
        if (may_be_thousands || value < 0 || value != std::floor(value) ||
            value > static_cast<double>(max_abundance))
            table_.fail(row, linnet::detail::in_quotes(cell) +
                                 " is not plainly a number of reads; write it like 1200");
        return static_cast<std::uint64_t>(value);
    }

    void check_width(const table_row& row, const table_row& header) const {
        if (row.size() > header.size())
            table_.fail(row, "the row has more cells than the header; line them up");
    }

    void read_sample_rows(table_row header) {
        if (is_feature(header[0])) header.fields.insert(header.fields.begin(), "");  // R's row names.
        const std::size_t end = header.size() - (is_total(header.fields.back()) ? 1 : 0);
        for (std::size_t column = 1; column < end; ++column) add_feature(header, header[column]);
        for (table_row row; table_.next(row);) {
            if (is_total(row[0])) {
                found_.notes.push_back("row not taken for a sample: " + row.fields[0]);
                continue;
            }
            check_width(row, header);
            add_sample(row, row[0]);
            for (std::size_t column = 1; column < end; ++column)
                add_count(found_.counts.columns.size() - 1, column - 1, count_in(row, column));
        }
    }

    /// mothur's short form: after the id and the total, cells such as `12,3` give a sample and its reads.
    void read_compressed_counts(const table_row& row) {
        std::map<std::size_t, std::uint64_t> counts;
        std::uint64_t total = 0;
        for (std::size_t column = 2; column < row.size(); ++column) {
            const auto parts = linnet::detail::split(row[column], ',');
            const auto sample = linnet::detail::parse_whole<std::size_t>(parts.front());
            const auto reads = linnet::detail::parse_whole<std::uint32_t>(parts.back());
            if (parts.size() != 2 || !sample || !reads || *sample == 0 || *sample > names_.size())
                table_.fail(row, linnet::detail::in_quotes(row[column]) +
                                     " is not a sample's number and its reads; get the file again");
            counts[*sample - 1] += *reads;
            total += *reads;
        }
        if (total != count_in(row, 1))
            table_.fail(row, "the counts do not add up to the total; get the file again");
        for (const auto& [sample, reads] : counts) add_count(sample, found_.bases.size() - 1, reads);
    }

    table_row take_header(std::size_t row_width) {
        if (table_.find_header({"representative sequence", "otu id", "feature id", "asv id"}))
            return table_.header();
        table_row header;
        while (table_.next(header) && header.size() + 1 < std::max<std::size_t>(row_width, 3)) {
        }
        if (is_feature(header[0]) && header.size() >= row_width)
            table_.fail(header, "there is no header; add a row that names the samples");
        if (header.size() < row_width) header.fields.insert(header.fields.begin(), "");  // R's row names.
        return header;
    }

    void read_feature_rows(std::size_t row_width) {
        const bool is_compressed = table_.preview().front()[0].starts_with("#Compressed Format");
        const table_row header = take_header(row_width);
        std::vector<std::size_t> columns;
        std::vector<std::string> others;
        for (std::size_t column = 1; column < header.size(); ++column) {
            const std::string key = heading_key(header[column]);
            if (linnet::detail::is_one_of(key, {"taxonomy", "taxon", "consensuslineage", "sequence"}) ||
                (is_total(header[column]) && header.size() > 2)) {
                others.emplace_back(header[column]);
                continue;
            }
            columns.push_back(column);
            add_sample(header, header[column]);
        }
        if (!others.empty())
            found_.notes.push_back("columns not taken for samples: " + linnet::detail::some_of(others));

        for (table_row row; table_.next(row);) {
            if (row.fields == header.fields || is_total(row[0]) ||
                (row[0].starts_with('#') && !is_feature(row[0])))
                continue;
            check_width(row, header);
            add_feature(row, row[0]);
            if (is_compressed && header.size() > 2) {
                read_compressed_counts(row);
                continue;
            }
            for (std::size_t s = 0; s < columns.size(); ++s)
                add_count(s, found_.bases.size() - 1, count_in(row, columns[s]));
        }
    }

    table_reader table_;
    std::unordered_map<std::string, std::string> sequences_;
    std::set<std::string> ids_, names_;
    bool named_by_bases_ = false;
    feature_table found_;
};

}  // namespace detail

/// `sequences` is a FASTA file; it may be empty where the table names its features by their bases.
inline feature_table read_feature_table(const std::filesystem::path& counts,
                                        const std::filesystem::path& sequences) {
    if (counts.extension() == ".biom" || counts.extension() == ".qza")
        throw error(counts, "this is not a table of text; export it, and run 'biom convert --to-tsv' on it");
    return detail::feature_table_reader(counts, sequences).read();
}

}  // namespace linnet::io

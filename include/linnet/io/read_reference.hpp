// SPDX-License-Identifier: MIT
/// \file
/// Reads a reference as it was downloaded, whatever its layout. docs/references.md lists the layouts.
#pragma once

#include <linnet/io/blame.hpp>
#include <linnet/io/references/choose_layout.hpp>
#include <linnet/io/references/rdp_taxid_file.hpp>
#include <linnet/io/references/silva_rank_table.hpp>
#include <linnet/io/references/taxonomy_table.hpp>
#include <linnet/io/sequence_reader.hpp>
#include <linnet/reference/reference_builder.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace linnet::io {

struct reference_options {
    std::string layout = {};              ///< A name in `header_layouts`; empty to recognise it.
    std::vector<std::string> ranks = {};  ///< From the top down; empty to work them out.
};

struct loaded_reference {
    reference data;             ///< In the file's order, gaps removed; not yet through `prepare`.
    std::string layout;         ///< In words, for a report.
    std::size_t spare_ids = 0;  ///< Rows of the taxonomy table that belong to no sequence.

    /// A line for each thing that a user should be told.
    std::vector<std::string> notes() const {
        if (spare_ids == 0) return {};
        return {"ignored " + std::to_string(spare_ids) + (spare_ids == 1 ? " row" : " rows") +
                " of the taxonomy table with no sequence"};
    }
};

/// Does the work of `read_reference`.
class reference_loader {
public:
    reference_loader(input_file sequences, const reference_options& options)
        : file_(sequences.name()), lineage_file_(file_), builder_(options.ranks) {
        if (!options.layout.empty()) layout_ = &find_layout(options.layout);
        sequence_reader reader(std::move(sequences));
        for (sequence_record record; reader.next(record);) {
            if (!linnet::detail::is_utf8(record.id())) {
                throw error(file_, record.line,
                            linnet::detail::in_quotes(record.id()) +
                                " is not UTF-8; convert the file, as with iconv -f latin1 -t utf-8");
            }
            // At once, since an alignment may be thirty times the size of its bases.
            for (const char gap : {'-', '.', '~'}) {
                if (record.bases.find(gap) != std::string::npos) std::erase(record.bases, gap);
            }
            records_.push_back({record.header, record.bases, {}, record.line});
        }
        if (records_.empty())
            throw error(file_, "the reference has no sequences; check that this is the right file");
    }

    void use_headers(const silva_rank_table* ranks = nullptr) {
        const header_layout& layout = layout_ != nullptr ? *layout_ : choose_layout(records_, file_);
        check_layout(records_, layout, file_);
        for (sequence_record& record : records_) {
            const header_parts parts = layout.split(record.header).value_or(header_parts{});
            add(record, parts.id, blaming(file_, record.line, [&] {
                    lineage_names names = layout.names(parts.lineage);
                    if (ranks != nullptr) ranks->label(names);
                    return builder_.intern(std::move(names));
                }));
        }
        result_.layout =
            std::string(layout.description) + (ranks != nullptr ? " with SILVA's rank table" : "");
    }

    void use_taxonomy(input_file taxonomy_file) {
        line_reader lines(std::move(taxonomy_file));
        lineage_file_ = lines.name();
        std::string_view first;
        while (linnet::detail::trimmed(first).empty()) {
            if (!lines.next(first))
                throw error(lineage_file_, "the taxonomy is empty; check that this is the right file");
        }
        if (first.starts_with('>'))
            lines.fail(
                "this is FASTA, not a taxonomy table; give the sequences first, and the table as --taxonomy");
        const bool taxids = rdp_taxid_file::starts_with(first);
        lines.put_back();
        if (taxids) return use_taxids(rdp_taxid_file(std::move(lines)));
        table_reader table(std::move(lines), {.split_on_blanks = true});
        if (!silva_rank_table::matches(table)) return use_table(table);
        const silva_rank_table ranks(table);
        use_headers(&ranks);
    }

    loaded_reference finish() && {
        result_.data = blaming(lineage_file_, 0, [&] { return std::move(builder_).finish(); });
        refuse_unsplit_lineages(result_.data.tree);
        return std::move(result_);
    }

private:
    using handle = reference_builder::lineage_handle;

    void add(sequence_record& record, std::string_view id, handle lineage) {
        builder_.add(std::string(id), lineage, std::move(record.bases));
    }

    void use_taxids(const rdp_taxid_file& taxa) {
        if (taxa.root() != nullptr) builder_.set_root(*taxa.root());
        for (sequence_record& record : records_) {
            const auto parts = layouts::id_and_lineage(record.header);
            if (!parts) {
                throw error(file_, record.line,
                            "sequence " + linnet::detail::in_quotes(record.id()) +
                                " has no lineage or taxid after its id; add one");
            }
            add(record, parts->id,
                blaming(file_, record.line, [&] { return builder_.intern(taxa.resolve(parts->lineage)); }));
        }
        result_.layout = "RDP with its taxid file";
    }

    struct table_entry {
        handle lineage = 0;
        std::uint64_t line = 0;  ///< 0 until a row is found.
    };

    /// The names under which a table may list a sequence, the likeliest first.
    static std::array<std::string_view, 3> ids_of(const sequence_record& record) {
        return {record.id(), record.header, record.id().substr(0, record.id().find(';'))};
    }

    /// Keeps only the rows that are needed: Greengenes2 has millions more.
    void use_table(table_reader& table) {
        using linnet::detail::in_quotes;
        std::unordered_map<std::string_view, table_entry> entries(2 * records_.size());
        for (const sequence_record& record : records_) {
            for (const std::string_view id : ids_of(record)) entries.try_emplace(id);
        }
        entries.erase("");
        const taxonomy_columns columns(table, [&](std::string_view id) { return entries.contains(id); });
        std::string first_spare;
        bool above_data = true;
        for (table_row row; table.next(row);) {
            auto entry = entries.find(columns.id(row));
            if (entry == entries.end()) {
                if (!columns.is_data(row, above_data)) continue;
                above_data = false;
                if (result_.spare_ids++ == 0) first_spare = columns.id(row);
                continue;
            }
            const handle lineage =
                blaming(table.name(), row.line, [&] { return builder_.intern(columns.lineage(row)); });
            if (entry->second.line != 0 && entry->second.lineage != lineage) {
                table.fail(row, in_quotes(entry->first) + " has another lineage on line " +
                                    std::to_string(entry->second.line) + "; keep one");
            }
            entry->second = {lineage, row.line};
            above_data = false;
        }
        for (sequence_record& record : records_) {
            const table_entry* found = nullptr;
            for (const std::string_view id : ids_of(record)) {
                if (found == nullptr && !id.empty() && entries.at(id).line != 0) found = &entries.at(id);
            }
            if (found == nullptr) {
                throw error(
                    file_, record.line,
                    "sequence " + in_quotes(record.id()) + " has no lineage in " + table.name() +
                        (first_spare.empty() ? ""
                                             : ", where " + in_quotes(first_spare) + " has no sequence") +
                        "; add a row for it there or remove the sequence");
            }
            add(record, record.id(), found->lineage);
        }
        result_.layout = "FASTA with a taxonomy table";
    }

    void refuse_unsplit_lineages(const taxonomy& tree) const {
        if (tree.ranks().size() != 1) return;
        for (taxon_id t = 1; t < tree.size(); ++t) {
            const std::string_view name = tree.name(t);
            if (std::count_if(name.begin(), name.end(),
                              [](char c) { return c == ',' || c == '|' || c == '>'; }) < 3)
                continue;
            throw error(lineage_file_, "the lineage " + linnet::detail::in_quotes(name) +
                                           " has one name; put ; between its ranks");
        }
    }

    std::string file_;
    std::string lineage_file_;
    const header_layout* layout_ = nullptr;
    std::vector<sequence_record> records_;
    reference_builder builder_;
    loaded_reference result_;
};

/// `taxonomy_file` is a table of ids and lineages, RDP's taxid file or SILVA's rank table; without it the
/// headers hold the lineages. Paths convert to `input_file`. Throws `error` with the file and line at fault.
inline loaded_reference read_reference(input_file sequences,
                                       std::optional<input_file> taxonomy_file = std::nullopt,
                                       const reference_options& options = {}) {
    reference_loader loader(std::move(sequences), options);
    if (taxonomy_file) {
        loader.use_taxonomy(std::move(*taxonomy_file));
    } else {
        loader.use_headers();
    }
    return std::move(loader).finish();
}

}  // namespace linnet::io

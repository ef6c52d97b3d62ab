// SPDX-License-Identifier: MIT
/// \file
/// Reads a list of samples: an Illumina SampleSheet, a QIIME manifest, an ampliseq sheet or mothur's
/// `.files`. The headings tell them apart.
#pragma once

#include "samples/name_finder.hpp"
#include "samples/sample_folder.hpp"

#include <linnet/io/table_reader.hpp>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace linnet::io {
namespace detail {

/// Replaces `$NAME`, `${NAME}` and a leading `~/`, where the variable is set.
inline std::string expand_variables(std::string path) {
    using namespace linnet::detail;
    if (path.starts_with("~/")) path.replace(0, 1, "$HOME");
    for (std::size_t start = 0; (start = path.find('$', start)) != std::string::npos;) {
        const bool braced = path[start + 1] == '{';
        const std::size_t first = start + (braced ? 2 : 1);
        std::size_t end = first;
        while (is_upper(path[end]) || is_lower(path[end]) || is_digit(path[end]) || path[end] == '_') ++end;
        const char* const value = std::getenv(path.substr(first, end - first).c_str());
        if (value != nullptr) path.replace(start, end - start + (braced ? 1 : 0), value);
        start += value != nullptr ? std::string_view(value).size() : 1;
    }
    return path;
}

class sheet_reader {
public:
    sheet_reader(const std::filesystem::path& sheet, const std::filesystem::path& folder)
        : table_(sheet, {.split_on_blanks = true, .skip_comments = true}),
          folder_(!folder.empty()           ? folder
                  : sheet.has_parent_path() ? sheet.parent_path()
                                            : ".") {}

    sample_set read() && {
        const table_reader::headings names = {"sample id", "sample name", "sample", "id", "name", "group"};
        const table_reader::headings paths = {
            "forward absolute filepath", "forward reads", "fastq 1", "forward", "R1", "read 1",
            "absolute filepath",         "filename",      "file",    "fastq"};
        if (!table_.find_header({"sample id", "sample name"}) && !find_header_above_files(paths)) {
            read_mothur_rows();
        } else if (!table_.column(names)) {
            table_.fail(table_.header(), "no column names the samples; head one sample-id");
        } else if (const auto path = table_.column(paths)) {
            read_path_rows(*table_.column(names), *path);
        } else {
            read_illumina_rows();
        }
        if (found_.samples.empty()) {
            throw error(table_.name(),
                        "no samples are listed; give a table headed sample-id, forward and reverse, "
                        "an Illumina SampleSheet, or a folder of FASTQ files");
        }
        return std::move(found_);
    }

private:
    static bool names_reads(const table_row& row) {
        return std::any_of(row.fields.begin(), row.fields.end(),
                           [](const std::string& field) { return parse_read_file_name(field).has_value(); });
    }

    /// A sample called R1, in a sheet with no header, is not a heading.
    bool find_header_above_files(table_reader::headings paths) {
        return !table_.preview().empty() && !names_reads(table_.preview().front()) &&
               table_.find_header(paths);
    }

    /// A relative path starts at the sheet's folder or, failing that, at the current one.
    std::string locate(const table_row& row, std::string_view cell) {
        using linnet::detail::in_quotes;
        if (cell.empty()) table_.fail(row, "the row names no file of reads; add one, or remove the row");
        const std::filesystem::path given = expand_variables(std::string(cell));
        for (const auto& path : {folder_ / given, given}) {
            std::error_code absent;
            const auto real = std::filesystem::canonical(path, absent);
            if (absent) continue;
            if (const auto [earlier, is_new] = used_on_line_.emplace(real, row.line); !is_new)
                table_.fail(row, in_quotes(cell) + " is also on line " + std::to_string(earlier->second) +
                                     "; list each file once");
            return path;
        }
        table_.fail(row, "there is no file " + in_quotes(given.string()) +
                             "; correct the path, or give its folder with --reads");
    }

    read_files locate_lane(const table_row& row, std::string_view reads, std::string_view mates) {
        const bool is_single =
            linnet::detail::is_one_of(linnet::detail::lower_case(mates), {"", "none", "na"});
        return {locate(row, reads), is_single ? std::string() : locate(row, mates)};
    }

    /// Adds the sample if it is new.
    sample& sample_named(const table_row& row, std::string_view name) {
        if (name.empty() || std::any_of(name.begin(), name.end(), linnet::detail::is_control))
            table_.fail(row, "the sample's name is blank or holds a tab; give it a plain one");
        const auto [place, is_new] = index_of_.emplace(name, found_.samples.size());
        if (is_new) {
            found_.samples.push_back({std::string(name), {}});
            if (!other_columns_.empty()) found_.metadata.rows.emplace_back();
            for (const std::size_t column : other_columns_)
                found_.metadata.rows.back().emplace_back(row[column]);
        }
        return found_.samples[place->second];
    }

    /// Throws for a column of files under a heading that is not known: their reads would go missing.
    void keep_as_metadata(std::size_t column) {
        for (const table_row& row : table_.preview()) {
            if (row[0].starts_with('[')) break;  // The next section of a SampleSheet.
            if (!parse_read_file_name(row[column]) || row[0].starts_with('#')) continue;
            table_.fail(table_.header(), "column " + std::to_string(column + 1) +
                                             " holds files; head it forward or reverse, or remove it");
        }
        if (table_.header()[column].empty()) return;
        other_columns_.push_back(column);
        found_.metadata.columns.emplace_back(table_.header()[column]);
    }

    void read_path_rows(std::size_t name, std::size_t path) {
        constexpr std::size_t none = std::string::npos;
        const std::size_t mates =
            table_
                .column({"reverse absolute filepath", "reverse reads", "fastq 2", "reverse", "R2", "read 2"})
                .value_or(none);
        const std::size_t direction = table_.column({"direction"}).value_or(none);
        const std::size_t lane = table_.column({"lane"}).value_or(none);
        for (std::size_t column = 0; column < table_.header().size(); ++column) {
            if (column == name || column == path || column == mates || column == direction || column == lane)
                continue;
            keep_as_metadata(column);
        }

        for (table_row row; table_.next(row);) {
            const std::string way = linnet::detail::lower_case(row[direction]);
            if (direction != none && way != "forward" && way != "reverse")
                table_.fail(row, "the direction is neither forward nor reverse; write one of these");
            std::vector<read_files>& lanes = sample_named(row, row[name]).lanes;
            if (lanes.empty() || (lane != none && direction == none)) lanes.emplace_back();
            std::string& slot = way == "reverse" ? lanes.back().mates : lanes.back().reads;
            if (!slot.empty())
                table_.fail(row,
                            "sample " + linnet::detail::in_quotes(row[name]) +
                                " is listed twice; rename one, or add a column headed lane to join them");
            if (direction != none) {
                slot = locate(row, row[path]);
            } else {
                lanes.back() = locate_lane(row, row[path], row[mates]);
            }
        }
        for (sample& next : found_.samples) {
            if (next.lanes[0].reads.empty()) std::swap(next.lanes[0].reads, next.lanes[0].mates);
        }
    }

    void read_mothur_rows() {
        for (table_row row; table_.next(row);) {
            // mothur splits at any white space, also where tabs and spaces are mixed.
            std::vector<std::string_view> cells;
            for (std::string_view field : row.fields) {
                const bool is_whole = field.empty() || std::filesystem::exists(folder_ / field) ||
                                      (cells.empty() && !parse_read_file_name(field));
                if (is_whole) cells.push_back(field);
                for (; !is_whole && !field.empty(); field = linnet::detail::after_first_word(field))
                    cells.push_back(linnet::detail::first_word(field));
            }
            if (found_.samples.empty() && !names_reads(row)) continue;  // A title.
            const auto first = parse_read_file_name(cells[0]);
            const auto is_none = [](std::string_view cell) {
                return linnet::detail::lower_case(cell) == "none";
            };
            if (first) cells.insert(cells.begin(), first->sample);
            if (cells.size() > 3 && !std::all_of(cells.begin() + 3, cells.end(), is_none))
                table_.fail(row,
                            "expected a name and then one or two files; head the columns sample-id, forward "
                            "and reverse, or, if there are index files, first split the reads by sample");
            cells.resize(3);
            sample_named(row, cells[0]).lanes.push_back(locate_lane(row, cells[1], cells[2]));
        }
    }

    /// These hold no paths: files bear the Sample_Name if there is one, else the Sample_ID.
    void read_illumina_rows() {
        const std::size_t id = *table_.column({"sample id", "sample name"});
        const std::size_t label = table_.column({"sample name"}).value_or(id);
        for (std::size_t column = 0; column < table_.header().size(); ++column) {
            const std::string key = heading_key(table_.header()[column]);
            const bool is_technical = linnet::detail::contains(key, "index") ||
                                      linnet::detail::is_one_of(key, {"lane", "samplewell", "genomefolder"});
            if (column != id && column != label && !is_technical) keep_as_metadata(column);
        }
        std::vector<table_row> rows;
        std::set<std::string> ids;
        std::multiset<std::string> labels;
        for (table_row row; table_.next(row) && !row[0].starts_with('[');) {
            if (!ids.emplace(row[id]).second) continue;  // Another lane.
            labels.emplace(row[label]);
            rows.push_back(row);
        }

        sample_set on_disk = samples_in_folder(folder_);
        std::vector<std::string> names;
        for (const sample& next : on_disk.samples) names.push_back(next.name);
        const name_finder finder(names);
        for (const table_row& row : rows) {
            const std::string name(row[label].empty() ? row[id] : row[label]);
            const std::string numbered = name + "_S" + std::to_string(found_.samples.size() + 1);
            auto match = finder.exactly(name);
            for (const std::string_view other :
                 {std::string_view(name), std::string_view(numbered), row[id]}) {
                if (!match) match = finder.loosely(other);
            }
            if (!match || on_disk.samples[*match].lanes.empty())
                table_.fail(row, "sample " + linnet::detail::in_quotes(name) +
                                     " has no files of its own under " + folder_.string() +
                                     "; give their folder with --reads, or remove the row");
            sample& listed = sample_named(row, labels.count(name) > 1 ? row[id] : name);
            if (!listed.lanes.empty()) table_.fail(row, "another sample has this name; rename one");
            listed.lanes.swap(on_disk.samples[*match].lanes);
        }
        std::erase_if(names,
                      [&](const auto& name) { return on_disk.samples[*finder.exactly(name)].lanes.empty(); });
        found_.notes = std::move(on_disk.notes);
        if (!names.empty())
            found_.notes.push_back("left out, as not in the sheet: " + linnet::detail::some_of(names));
    }

    table_reader table_;
    std::filesystem::path folder_;
    sample_set found_;
    std::vector<std::size_t> other_columns_;
    std::map<std::string, std::size_t> index_of_;
    std::map<std::filesystem::path, std::uint64_t> used_on_line_;
};

}  // namespace detail

/// The samples of a sheet, in its order; at least one. Their files are sought in `folder`, or beside the
/// sheet. Columns with no other meaning become metadata.
inline sample_set samples_in_sheet(const std::filesystem::path& sheet,
                                   const std::filesystem::path& folder = {}) {
    if (sheet.extension() == ".yml" || sheet.extension() == ".yaml")
        throw error(sheet, "YAML is not read; save the sheet as TSV or CSV");
    return detail::sheet_reader(sheet, folder).read();
}

}  // namespace linnet::io

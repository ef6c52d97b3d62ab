// SPDX-License-Identifier: MIT
/// \file
/// What the readers of count tables share: it joins the counts to their sequences, and checks both.
#pragma once

#include "samples/feature_table.hpp"

#include <set>
#include <unordered_map>

namespace linnet::cli {

/// Its errors name no file or line: the reader adds them.
class feature_collector {
public:
    /// Reads a FASTA file, unless the path is empty.
    explicit feature_collector(const std::string& sequences);

    /// DADA2 names a sequence by its bases.
    static bool is_bases(std::string_view id);
    bool is_feature(std::string_view id) const;

    /// `id` finds the sequence. The feature is called `name`, if there is one. Both return their index.
    std::size_t add_feature(std::string_view id, std::string_view name = {});
    std::size_t add_sample(std::string_view name);
    void add_count(std::size_t sample, std::size_t feature, double reads);

    std::size_t samples() const { return found_.counts.columns.size(); }
    remarks& notes() { return found_.notes; }
    feature_table finish() &&;

private:
    std::unordered_map<std::string, std::string> sequences_;
    std::set<std::string> ids_, names_;
    bool named_by_bases_ = false;
    feature_table found_;
};

/// Features in rows or in columns.
void read_text_counts(io::input_file file, feature_collector& into);
/// BIOM 1.0 and 2, from the whole of the file.
void read_json_biom(const std::string& content, feature_collector& into);
void read_hdf5_biom(std::string& content, feature_collector& into);

}  // namespace linnet::cli

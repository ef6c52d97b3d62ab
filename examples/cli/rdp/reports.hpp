// SPDX-License-Identifier: MIT
/// \file
/// The files that `linnet rdp classify` writes beside the assignments.
#pragma once

#include "rdp/files/counts.hpp"
#include "rdp/rdp.hpp"

#include <linnet/io/output_file.hpp>

#include <array>
#include <string>
#include <vector>

namespace linnet::cli {

/// Such a read gets no row, and is listed with the short ones.
inline bool is_passed_over(const call& result) {
    return result.status == call_status::too_short || result.status == call_status::too_long;
}

/// Opens the files that were asked for, in `outputs`.
class rdp_reports {
public:
    rdp_reports(const rdp_classify_settings& settings, const io::rdp_labels& labels,
                const std::vector<std::string>& sample_names, io::output_set& outputs)
        : hierarchy_(labels, sample_names, static_cast<float>(settings.cutoff)),
          bootstraps_(labels, sample_names) {
        const std::vector<std::string> wanted = paths(settings, labels.tree());
        for (std::size_t kind = 0; kind < files_.size(); ++kind)
            files_[kind] = outputs.open_if_named(wanted[kind]);
    }

    /// Blank for those not wanted. With copy numbers, `-h F` gives `cnadjusted_F` too, unless F is a stream.
    static std::vector<std::string> paths(const rdp_classify_settings& settings, const taxonomy& tree) {
        std::filesystem::path adjusted = settings.hierarchy_output;
        const bool is_stream = adjusted == "-" || settings.hierarchy_output.starts_with("/dev/") ||
                               std::filesystem::is_other(adjusted);
        if (is_stream || tree[root_taxon].copy_number == 0) adjusted.clear();
        if (!adjusted.empty()) adjusted.replace_filename("cnadjusted_" + adjusted.filename().string());
        return {settings.hierarchy_output, adjusted, settings.bootstrap_output, settings.short_output};
    }

    void add(std::string_view id, const call& result, std::size_t sample, std::uint64_t reads) {
        if (is_passed_over(result)) {
            if (files_[short_ids]) files_[short_ids]->write(std::string(id) + '\n');
            return;
        }
        if (files_[counts]) hierarchy_.add(result, sample, reads);
        if (files_[confidences]) bootstraps_.add(result, sample, reads);
    }

    /// After the last read.
    void write_counts() {
        if (files_[counts]) files_[counts]->write(hierarchy_.text());
        if (files_[adjusted_counts]) files_[adjusted_counts]->write(hierarchy_.text(true));
        if (files_[confidences]) files_[confidences]->write(bootstraps_.text());
    }

private:
    enum report_kind { counts, adjusted_counts, confidences, short_ids, kind_count };

    io::rdp_hierarchy hierarchy_;
    io::rdp_bootstrap_table bootstraps_;
    std::array<io::output_file*, kind_count> files_{};  ///< Null for those not wanted.
};

}  // namespace linnet::cli

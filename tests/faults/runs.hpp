// SPDX-License-Identifier: MIT
/// \file
/// Short ways to classify with a reference that a test has changed.
#pragma once

#include "cli/toy.hpp"

namespace linnet::test {

using records = std::vector<toy::record>;
using call_rows = std::vector<std::vector<std::string>>;

enum call_column {
    id_column,
    taxon_column,
    confidence_column,
    strand_column,
    status_column,
    best_column,
    ranks_column
};

inline const std::vector<std::string> main_methods{"calibrated", "classifyreads", "wang"};

inline std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
        text.replace(at, old.size(), fresh);
    return text;
}

/// The rows without the header.
inline call_rows rows_of(const outcome& run) {
    INFO(run.err);
    REQUIRE(run.status == 0);
    call_rows rows = table_of(run.out);
    rows.erase(rows.begin());
    return rows;
}

/// Trains on the text `reference`, and classifies the text `reads`.
inline outcome classify_with(const std::string& reference, const std::string& reads,
                             const std::string& method = "wang", std::vector<std::string> options = {}) {
    const scratch_folder folder;
    options.insert(options.begin(),
                   {"classify", "-", "--method", method, "--reference", folder.write("ref", reference)});
    return run_tool(options, reads);
}

}  // namespace linnet::test

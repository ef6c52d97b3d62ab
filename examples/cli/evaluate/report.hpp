// SPDX-License-Identifier: MIT
/// \file
/// A report of several tables, for people or for programs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace linnet::cli {

/// Text, a count, or a share from 0 to 1, which is none where there was nothing to count.
using report_cell = std::variant<std::string, std::uint64_t, std::optional<double>>;

struct report_table {
    std::string key;  ///< Its name in JSON.
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<report_cell>> rows = {};
};

/// Aligned columns, with shares as percentages.
std::string report_as_text(const std::vector<report_table>& tables);

/// One object, in which each table is a list of objects.
std::string report_as_json(const std::vector<report_table>& tables);

}  // namespace linnet::cli

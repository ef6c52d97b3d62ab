// SPDX-License-Identifier: MIT
/// \file
/// Reads a table of facts about samples, such as QIIME 2's metadata or mothur's design file.
#pragma once

#include "samples/sample.hpp"

#include <filesystem>

namespace linnet::cli {

/// A row for each of `names`, blank where the table has none. The samples are named in the column headed
/// `sample id`, or else in the first that names any. Samples without a row and rows without a sample are
/// noted.
sample_metadata read_metadata(const std::filesystem::path& path, const std::vector<std::string>& names,
                              remarks& notes);

}  // namespace linnet::cli

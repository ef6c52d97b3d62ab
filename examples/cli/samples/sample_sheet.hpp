// SPDX-License-Identifier: MIT
/// \file
/// Reads a list of samples: an Illumina or Nanopore sheet, a QIIME manifest, an ampliseq sheet or mothur's
/// `.files`.
#pragma once

#include "samples/sample.hpp"

#include <filesystem>

namespace linnet::cli {

/// The samples of a sheet, in its order; at least one. Their files are sought in `folder`, or beside the
/// sheet. Columns with no other meaning become metadata.
sample_set samples_in_sheet(const std::filesystem::path& sheet, const std::filesystem::path& folder = {});

}  // namespace linnet::cli

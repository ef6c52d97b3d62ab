// SPDX-License-Identifier: MIT
/// \file
/// Finds the samples in a folder.
#pragma once

#include "samples/sample.hpp"

#include <filesystem>

namespace linnet::cli {

/// Subfolders count only where a folder has no FASTQ of its own, and FASTA only where there is no FASTQ
/// or BAM. May find no sample. What is in no sample is in the notes, or lies in a folder that is.
sample_set samples_in_folder(const std::filesystem::path& folder);

}  // namespace linnet::cli

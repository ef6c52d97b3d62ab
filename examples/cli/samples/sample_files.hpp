// SPDX-License-Identifier: MIT
/// \file
/// Makes samples of files of reads, as an instrument or an archive leaves them.
#pragma once

#include "samples/mate_files.hpp"
#include "samples/sample.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace linnet::cli {

/// Pairs mates and joins lanes. Samples are in the natural order of their names. Each file is in a sample
/// or in the notes, which start as `notes` and name it by its path from `root`.
sample_set group_files(std::vector<found_file> files, const std::filesystem::path& root, remarks notes = {});

/// For files that the user listed, whatever they are called.
sample_set samples_in_files(const std::vector<std::string>& paths);

/// Whether a sample or folder is called as instruments call the reads that fit no barcode.
bool names_no_barcode(std::string_view name);

/// 7 for `barcode07`, or for a name that ends in `_barcode07`.
std::optional<unsigned> barcode_number(std::string_view name);

/// By content: whether a regular file starts as FASTA or FASTQ does.
bool holds_sequences(const std::string& path);

}  // namespace linnet::cli

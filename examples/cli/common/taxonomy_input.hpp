// SPDX-License-Identifier: MIT
/// \file
/// Opens what `--taxonomy` names.
#pragma once

#include <linnet/io/input_file.hpp>

#include <string>

namespace linnet::cli {

/// One file or QIIME 2 artifact as it is. NCBI's taxdump, given as its archive, its folder or one of its
/// files, comes as one stream of its nodes, names and merged taxids.
io::input_file open_taxonomy(const std::string& path);

}  // namespace linnet::cli

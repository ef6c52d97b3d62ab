// SPDX-License-Identifier: MIT
/// \file
/// The samples of a run: their names, files and metadata.
#pragma once

#include <linnet/io/read_stream.hpp>

#include <string>
#include <vector>

namespace linnet::io {

struct sample {
    std::string name;
    std::vector<read_files> lanes;
};

struct sample_metadata {
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;  ///< By sample, then column; empty if there are no columns.
};

struct sample_set {
    std::vector<sample> samples;     ///< Names are unique.
    sample_metadata metadata;        ///< A sheet's other columns.
    std::vector<std::string> notes;  ///< What was left out or looks odd, for the user.
};

}  // namespace linnet::io

// SPDX-License-Identifier: MIT
/// \file
/// Compiles the tool's code for finding a run's samples, as one file, and without its archives.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "samples/mate_files.cpp"
#include "samples/read_file_name.cpp"
#include "samples/sample_files.cpp"
#include "samples/sample_folder.cpp"
#include "samples/sample_sheet.cpp"
// NOLINTEND(bugprone-suspicious-include)

linnet::io::input_file linnet::cli::open_input(const std::string& path, artifact /*wanted*/) {
    return path;
}

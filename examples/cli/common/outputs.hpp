// SPDX-License-Identifier: MIT
/// \file
/// Keeps a run from harming its own inputs, and from leaving half-written files when it is stopped.
#pragma once

#include <string>
#include <vector>

namespace linnet::cli {

/// Call before any work, with every file that the run will write and read; blank paths are skipped, and
/// `-` is a standard stream. Refuses an output that is also an input or another output, under any name,
/// and standard input given twice.
void refuse_shared_paths(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

/// The same, and refuses to write over a file of sequences, as `-o *.fastq` would.
void claim_outputs(const std::vector<std::string>& outputs, const std::vector<std::string>& inputs);

/// Throws at once for a file that cannot be opened, so that a run does not find out hours in.
void check_readable(const std::vector<std::string>& paths);

/// Makes the folder, and those above it, or says why not.
void make_folder(const std::string& path);

/// Call once, before any thread starts. From then on a closed pipe or a file size limit is an ordinary
/// write error, and Ctrl-C, SIGTERM and SIGHUP clean up before they end the process.
void handle_signals();

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// Finds the files that hold each other's mates, by their first reads.
#pragma once

#include "samples/read_file_name.hpp"

#include <span>
#include <string>
#include <vector>

namespace linnet::cli {

struct found_file {
    std::filesystem::path path;
    read_file_name name;
};

struct mate_files {
    std::size_t first = 0, second = 0;
    read_file_name name;  ///< Of the two together.
};

/// Files are named by their indices.
struct related_files {
    std::vector<mate_files> pairs;
    std::vector<std::size_t> index_reads;  ///< A few bases for each read of another file.
    std::vector<std::size_t> same_reads;   ///< With another file's ids, and yet not its mates.
};

/// Two files whose reads have the same ids are mates if the headers mark them as first and second, or if
/// the names differ in a word such as `F` and `R`. Failing that they need two of three weaker signs: names
/// that differ in a `1` and a `2`, ids that are no mere serial numbers, and reads of opposite strands.
/// Only regular files are looked into.
related_files find_related_files(std::span<const found_file> files);

/// Whether its reads show that a file named `R2` is a second replicate, and holds no second mates.
bool holds_no_second_mates(const std::filesystem::path& file);

/// Whether the first reads of two files have an id in common.
bool share_reads(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace linnet::cli

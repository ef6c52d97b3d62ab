// SPDX-License-Identifier: MIT
/// \file
/// A finished sample on disk, so that a later run need not read it again.
#pragma once

#include "profile/results.hpp"

#include <linnet/study/variants/sample_variants.hpp>

#include <optional>

namespace linnet::cli {

struct sample_checkpoint {
    std::string key;  ///< Names all that the rest depends on.
    read_fates fates;
    /// Of the sample's `saved_calls_name`; empty if there is no such file. It has a line for each read:
    /// its call, or with variants its number among `homes`, a space and its id.
    std::string calls_checksum;

    std::map<taxon_id, std::uint64_t> reads;  ///< If they were named one by one.

    study::sample_variants found;         ///< If they were not.
    std::vector<study::read_home> homes;  ///< Only with calls.
};

inline std::string saved_calls_name(const std::string& stem) {
    return stem + ".calls";
}

/// A pipe cannot be read twice, nor known again.
void expect_regular_file(const std::string& path);

/// Of a file's content, by XXH3. Throws unless it is a regular file that can be read.
file_digest digest_file(const std::string& path);

/// Of the version, the options and the content of the sample's files, but of no path or date. Where reads
/// are named one by one, of the model and its prior too.
std::string checkpoint_key(const profile_plan& plan, const cli::sample& sample,
                           const std::map<std::string, file_digest>& digests);

/// None if there is no such file, or if it is damaged.
std::optional<sample_checkpoint> load_checkpoint(const profile_folder& folder, const std::string& stem);
void save_checkpoint(const profile_folder& folder, const std::string& stem, const sample_checkpoint& sample);

}  // namespace linnet::cli

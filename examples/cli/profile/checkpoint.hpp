// SPDX-License-Identifier: MIT
/// \file
/// A finished sample on disk, so that a later run need not classify it again.
#pragma once

#include "profile/results.hpp"

#include <optional>

namespace linnet::cli {

struct sample_checkpoint {
    std::string key;  ///< Names all that the counts depend on.
    std::map<taxon_id, std::uint64_t> reads;
    read_fates fates;
    std::string calls_checksum;  ///< Empty if its calls were not written.
};

/// Of a file's content, by XXH3. Throws unless it is a regular file that can be read.
file_digest digest_file(const std::string& path);

/// Of the version, the model, the options and the content of the sample's files, but of no path or date.
std::string checkpoint_key(const profile_plan& plan, const cli::sample& sample,
                           const std::map<std::string, file_digest>& digests);

/// None if there is no such file, or if it is damaged.
std::optional<sample_checkpoint> load_checkpoint(const std::filesystem::path& path);
void save_checkpoint(const std::filesystem::path& path, const sample_checkpoint& sample);

}  // namespace linnet::cli

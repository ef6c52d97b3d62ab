// SPDX-License-Identifier: MIT
/// \file
/// Made-up files, and ways to look at what the readers make of them.
#pragma once

#include "support/files.hpp"
#include "support/random_dna.hpp"
#include "support/refusal.hpp"

#include <linnet/io/input_file.hpp>
#include <linnet/reference/reference.hpp>

#include <random>
#include <string>
#include <vector>

namespace linnet::test {

using strings = std::vector<std::string>;

inline io::input_file text_file(std::string text, std::string name = "file") {
    return io::input_file::from_text(std::move(name), std::move(text));
}

/// Hands out a few bytes at a time, as a slow pipe does.
inline io::input_file trickling(std::string text, std::size_t step) {
    return {"file", [file = text_file(std::move(text)), step](char* bytes, std::size_t size) mutable {
                return file.read(bytes, std::min(size, step));
            }};
}

#define CHECK_REFUSED(action, expected) CHECK_THAT(refusal([&] { (void)(action); }), says(expected))

/// Like "phylum:Bacillota;class:", without prefixes.
inline std::string ranked_lineage(const taxonomy& tree, taxon_id last) {
    std::string text;
    for (const taxon_id t : tree.path(last))
        text.append(text.empty() ? "" : ";").append(tree.rank_name(t)).append(":").append(tree.bare_name(t));
    return text;
}

inline strings lineages_of(const reference& data) {
    strings lineages;
    for (const reference_record& record : data.records) lineages.push_back(data.tree.lineage(record.taxon));
    return lineages;
}

}  // namespace linnet::test

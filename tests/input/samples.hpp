// SPDX-License-Identifier: MIT
/// \file
/// Made-up sequences, and ways to look at what the readers make of them.
#pragma once

#include "support/files.hpp"

#include <linnet/error.hpp>
#include <linnet/io/input_file.hpp>
#include <linnet/reference/reference.hpp>

#include <random>
#include <string>
#include <vector>

namespace linnet::test {

using strings = std::vector<std::string>;

inline std::string random_dna(std::mt19937& random, std::size_t length) {
    std::string bases(length, 'A');
    for (char& base : bases) base = "ACGT"[random() % 4];
    return bases;
}

inline std::string mutated_dna(std::mt19937& random, std::string bases, unsigned percent) {
    for (char& base : bases) base = random() % 100 < percent ? "ACGT"[random() % 4] : base;
    return bases;
}

inline io::input_file text_file(std::string text, std::string name = "file") {
    return io::input_file::from_text(std::move(name), std::move(text));
}

/// Hands out a few bytes at a time, as a slow pipe does.
inline io::input_file trickling(std::string text, std::size_t step) {
    return {"file", [file = text_file(std::move(text)), step](char* bytes, std::size_t size) mutable {
                return file.read(bytes, std::min(size, step));
            }};
}

/// The message of the `linnet::error` that `action` throws, or "no error".
template <class Action>
std::string message_of(const Action& action) {
    try {
        action();
    } catch (const error& failure) {
        return failure.what();
    }
    return "no error";
}

#define CHECK_REFUSED(action, expected)                                  \
    do {                                                                 \
        const std::string message = message_of([&] { (void)(action); }); \
        INFO(message);                                                   \
        CHECK(message.find(expected) != std::string::npos);              \
    } while (false)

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

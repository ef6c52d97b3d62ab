// SPDX-License-Identifier: MIT
/// \file
/// What the four files of an RDP Classifier model hold, as the integer counts behind their floats.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace linnet::io {

struct rdp_model {
    static constexpr std::size_t word_count = 65536;

    struct node {
        std::string name;
        std::string rank;
        std::int64_t taxid = 0;
        std::size_t parent = 0;         ///< Index of an earlier node; the root, which is first, has itself.
        std::uint32_t records = 0;      ///< Under it.
        std::int64_t class_index = -1;  ///< -1 for an inner node.
        double copy_number = 0;         ///< 0 if not known.
    };

    /// How many records of a class hold a word.
    struct holding {
        std::uint32_t class_index;
        std::uint32_t records;
    };

    std::string number = "1";
    std::string version = "null";
    std::string modification = "null";
    std::vector<node> nodes;
    std::vector<std::size_t> class_nodes;  ///< By class index.
    std::vector<std::size_t> word_starts;  ///< Into `holdings`: by RDP's word index, and one past the end.
    std::vector<holding> holdings;

    std::span<const holding> holders(std::size_t word) const {
        return {holdings.data() + word_starts[word], holdings.data() + word_starts[word + 1]};
    }

    /// P_i, and below ln P(w|G), each rounded where the jar rounds it.
    float word_prior(std::size_t word) const {
        std::uint64_t records = 0;
        for (const holding& holder : holders(word)) records += holder.records;
        return (static_cast<float>(records) + 0.5F) / (static_cast<float>(nodes[0].records) + 1);
    }

    float log_probability(const holding& holder, float prior) const {
        const auto class_size = static_cast<float>(nodes[class_nodes[holder.class_index]].records);
        return static_cast<float>(
            std::log(double{(static_cast<float>(holder.records) + prior) / (class_size + 1)}));
    }
};

/// RDP codes the bases A, T, G, C where linnet has A, C, G, T; so this turns a word either way.
constexpr std::size_t swap_rdp_word(std::size_t word) {
    return word ^ (word & 0x5555) << 1;
}

/// The keys of the properties file, and the names that the jar's trainer gives the files.
struct rdp_file_kind {
    const char* key;
    const char* stem;
    const char* extension;
};
inline constexpr rdp_file_kind rdp_tree_file{"bergeyTree", "bergeyTrainingTree", ".xml"};
inline constexpr rdp_file_kind rdp_list_file{"probabilityList", "genus_wordConditionalProbList", ".txt"};
inline constexpr rdp_file_kind rdp_index_file{"probabilityIndex", "wordConditionalProbIndexArr", ".txt"};
inline constexpr rdp_file_kind rdp_prior_file{"wordPrior", "logWordPrior", ".txt"};
inline constexpr std::array rdp_file_kinds{rdp_tree_file, rdp_list_file, rdp_index_file, rdp_prior_file};
inline constexpr const char* rdp_properties_name = "rRNAClassifier.properties";

}  // namespace linnet::io

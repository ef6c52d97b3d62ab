// SPDX-License-Identifier: MIT
/// \file
/// Lays calls out as the columns of a data frame.
#pragma once

#include "bindings/calls.hpp"

#include <linnet/detail/hash.hpp>
#include <linnet/io/calls/called_read.hpp>
#include <linnet/io/rank_heading.hpp>

#include <cmath>
#include <cstring>
#include <unordered_map>

namespace linnet::bindings {

/// Holds each text once, since a million reads have a few hundred lineages. An empty text is a missing one.
struct text_column {
    std::vector<std::string> texts;
    std::vector<std::uint32_t> codes;  ///< For each row, its place in `texts`.
};

/// NaN is missing.
using number_column = std::vector<double>;

using frame = std::vector<std::pair<std::string, std::variant<text_column, number_column>>>;

inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// To four decimals, as the tool prints a confidence.
inline double rounded_down(double confidence) {
    return std::isnan(confidence) ? missing
                                  : io::detail::confidence_steps(static_cast<float>(confidence)) / 1e4;
}

/// Rows with the same `key_of(row)` share one `text_of(key)`.
template <class Key, class Hash = std::hash<Key>>
text_column texts_of(std::size_t rows, const auto& key_of, const auto& text_of) {
    text_column column;
    column.codes.reserve(rows);
    std::unordered_map<Key, std::uint32_t, Hash> codes;
    for (std::size_t row = 0; row < rows; ++row) {
        const auto [entry, is_new] =
            codes.try_emplace(key_of(row), static_cast<std::uint32_t>(column.texts.size()));
        if (is_new) column.texts.emplace_back(text_of(entry->first));
        column.codes.push_back(entry->second);
    }
    return column;
}

number_column numbers_of(std::size_t rows, const auto& number_of) {
    number_column column(rows);
    for (std::size_t row = 0; row < rows; ++row) column[row] = number_of(row);
    return column;
}

/// The columns of `linnet classify`, less the ids.
class call_columns {
public:
    explicit call_columns(const calls& made)
        : made_(made), table_(made.table), tree_(made.classifier.tree()) {}

    frame all() const {
        const auto word = [](auto value) { return to_string(value); };
        frame columns{
            {"Taxon", lineages([&](std::size_t row) { return table_.taxon[row]; }, "Unassigned")},
            {"Confidence", numbers([&](std::size_t row) { return rounded_down(table_.confidence[row]); })},
            {"Strand", texts([&](std::size_t row) { return table_.strand[row]; }, word)},
            {"Status", texts([&](std::size_t row) { return table_.status[row]; }, word)},
            {"Best lineage", lineages([&](std::size_t row) { return table_.best[row]; })},
            {"Rank confidences", rank_confidences()}};
        for (std::size_t n = 0; n < made_.hits; ++n) {
            const auto nth = [&](std::size_t row) {
                return n < table_.hits[row].size() ? table_.hits[row][n] : hit{root_taxon, missing};
            };
            columns.emplace_back("Hit " + std::to_string(n + 1),
                                 lineages([&](std::size_t row) { return nth(row).taxon; }));
            columns.emplace_back("Score " + std::to_string(n + 1),
                                 numbers([&](std::size_t row) { return nth(row).score; }));
        }
        if (made_.has_evidence) add_evidence(columns);
        return columns;
    }

    /// A column for each rank, as in the format `dada2`.
    frame by_rank() const {
        frame columns;
        for (unsigned rank = 0; rank < table_.ranks; ++rank) {
            const auto name = [&](taxon_id taxon) {
                const taxon_id node = tree_.spelled_at(taxon, rank);
                return node == root_taxon ? std::string() : dada2_name(node);
            };
            columns.emplace_back(io::rank_heading(tree_, rank),
                                 texts([&](std::size_t row) { return table_.taxon[row]; }, name));
        }
        return columns;
    }

    /// Of the best lineage; missing where it has no name at that rank.
    double confidence(std::size_t row, unsigned rank) const {
        if (tree_.spelled_at(table_.best[row], rank) == root_taxon) return missing;
        return table_.confidences[row * table_.ranks + rank];
    }

private:
    text_column texts(const auto& key_of, const auto& text_of) const {
        return texts_of<std::decay_t<decltype(key_of(0))>>(table_.size(), key_of, text_of);
    }
    number_column numbers(const auto& number_of) const { return numbers_of(table_.size(), number_of); }
    text_column lineages(const std::function<taxon_id(std::size_t)>& taxon_of, const char* root = "") const {
        return texts(taxon_of,
                     [&](taxon_id taxon) { return taxon == root_taxon ? root : tree_.lineage(taxon); });
    }

    /// DADA2 cuts the genus off UNITE's species.
    std::string dada2_name(taxon_id node) const {
        std::string name(tree_.name(node));
        const std::string genus = "s__" + std::string(tree_.bare_name(tree_.parent(node))) + "_";
        if (tree_.ranks().front() == "kingdom" && name.starts_with(genus))
            name.replace(0, genus.size(), "s__");
        return name;
    }

    /// Reads that repeat are spelled out once.
    text_column rank_confidences() const {
        struct key {
            taxon_id best;
            const float* confidences;
            std::size_t bytes;
            bool operator==(const key& other) const {
                return best == other.best && std::memcmp(confidences, other.confidences, bytes) == 0;
            }
        };
        using hash = decltype([](const key& row) { return detail::hash_bytes(row.confidences, row.bytes); });
        const auto key_of = [&](std::size_t row) {
            return key{table_.best[row], &table_.confidences[row * table_.ranks],
                       table_.ranks * sizeof(float)};
        };
        return texts_of<key, hash>(table_.size(), key_of, [&](const key& row) {
            std::string text;
            for (const taxon_id node : tree_.path(row.best)) {
                if (tree_.depth(node) > 1) text += ';';
                if (tree_.may_end_call(node))
                    io::detail::append_confidence(text, row.confidences[tree_.rank_of(node)], 2);
            }
            return text;
        });
    }

    void add_evidence(frame& columns) const {
        const std::vector<evidence>& found = table_.evidence;
        const auto record_id = [&](std::optional<std::uint32_t> record) {
            return record ? made_.classifier.record_id(*record) : std::string_view();
        };
        const auto exact_matches = [&](std::size_t row) {
            std::string text;
            for (const taxon_id match : found[row].exact_matches)
                text.append(text.empty() ? "" : "|").append(tree_.lineage(match));
            return text;
        };
        columns.emplace_back("Nearest record",
                             texts([&](std::size_t row) { return found[row].nearest_record; }, record_id));
        columns.emplace_back("Identity", numbers([&](std::size_t row) {
                                 return found[row].nearest_record ? found[row].identity : missing;
                             }));
        columns.emplace_back("Runner-up", lineages([&](std::size_t row) { return found[row].runner_up; }));
        columns.emplace_back("Runner-up identity", numbers([&](std::size_t row) {
                                 return found[row].runner_up != root_taxon ? found[row].runner_up_identity
                                                                           : missing;
                             }));
        columns.emplace_back("Exact matches", texts(exact_matches, std::identity()));
    }

    const calls& made_;
    const call_table& table_;
    const taxonomy& tree_;
};

}  // namespace linnet::bindings

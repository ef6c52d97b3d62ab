// SPDX-License-Identifier: MIT
/// \file
/// Reads a table of how abundant taxa are in a habitat, for `train_options::weights`.
#pragma once

#include <linnet/io/blame.hpp>
#include <linnet/io/table_reader.hpp>
#include <linnet/taxonomy/lineage.hpp>
#include <linnet/taxonomy/taxonomy.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace linnet::io {

/// Finds taxa by what a person would write: a name, a binomial, a lineage or the end of one.
/// Prefixes and quotes are ignored, `_` is a space, and case matters only where it tells two taxa apart.
class taxon_finder {
public:
    explicit taxon_finder(const taxonomy& tree) : tree_(&tree) {
        for (taxon_id t = 1; t < tree.size(); ++t) {
            if (!tree.is_named(t)) continue;
            by_name_[key(tree.name(t))].push_back(t);
            const bool epithet =
                tree.rank_name(t) == "species" && linnet::detail::is_lower(tree.bare_name(t)[0]);
            if (epithet) by_name_[key(tree.name(tree.parent(t))) + " " + key(tree.name(t))].push_back(t);
        }
    }

    /// The taxa that fit. A lineage that goes on below a leaf of the tree gives that leaf.
    std::vector<taxon_id> find(lineage_names names) const {
        std::erase_if(names, [](const lineage_name& n) { return linnet::detail::bare(n.name).empty(); });
        bool stopped_short = false;
        for (; !names.empty(); names.pop_back()) {
            std::vector<taxon_id> found = ending_in(names);
            if (stopped_short)
                std::erase_if(found, [&](taxon_id t) { return tree_->subtree_end(t) != t + 1; });
            if (!found.empty()) return narrowed(std::move(found), names);
            stopped_short |= !is_placeholder_species(names.back().name);
            // A species, where the reference stops at genus.
            const std::string_view name = linnet::detail::bare(names.back().name);
            const std::size_t space = name.find_first_of(" _");
            if (names.size() == 1 && space != std::string_view::npos && linnet::detail::is_upper(name[0]))
                names.insert(names.begin(), {std::string(name.substr(0, space)), "genus"});
        }
        return {};
    }

private:
    static std::string key(std::string_view name) {
        std::string plain = linnet::detail::lower_case(linnet::detail::bare(name));
        std::erase(plain, '"');
        std::replace(plain.begin(), plain.end(), '_', ' ');
        return plain;
    }

    std::vector<taxon_id> ending_in(std::span<const lineage_name> names) const {
        const auto named = by_name_.find(key(names.back().name));
        if (named == by_name_.end()) return {};
        std::vector<taxon_id> found = named->second;
        std::erase_if(found, [&](taxon_id t) {
            for (std::size_t i = names.size() - 1; i-- > 0;) {
                const std::string above = key(names[i].name);
                do {
                    t = tree_->parent(t);
                } while (t != root_taxon && key(tree_->name(t)) != above);
                if (t == root_taxon) return true;
            }
            return false;
        });
        return found;
    }

    std::vector<taxon_id> narrowed(std::vector<taxon_id> found, const lineage_names& names) const {
        const auto prefer = [&](const auto& fits) {
            if (std::any_of(found.begin(), found.end(), fits))
                std::erase_if(found, [&](taxon_id t) { return !fits(t); });
        };
        prefer([&](taxon_id t) { return tree_->rank_name(t) == names.back().rank; });
        prefer([&](taxon_id t) { return tree_->bare_name(t) == linnet::detail::bare(names.back().name); });
        if (names.size() > 1) prefer([&](taxon_id t) { return tree_->depth(t) == names.size(); });
        return found;
    }

    const taxonomy* tree_;
    std::unordered_map<std::string, std::vector<taxon_id>> by_name_;
};

struct loaded_weights {
    std::vector<taxon_weight> weights;  ///< One for each row that names a taxon.
    std::vector<std::string> unknown;   ///< What the other rows name.

    /// A line for each thing that a user should be told.
    std::vector<std::string> notes() const {
        if (unknown.empty()) return {};
        return {"ignored " + std::to_string(unknown.size()) + " of " +
                std::to_string(unknown.size() + weights.size()) +
                " weights, for taxa that the reference lacks, such as " +
                linnet::detail::in_quotes(unknown[0])};
    }
};

/// Rows of a taxon or lineage and its abundance, in either order, or under headings among other columns.
/// Throws if a name fits several taxa, or if no taxon of `tree` gets a weight above 0.
inline loaded_weights read_weights(input_file file, const taxonomy& tree) {
    using linnet::detail::in_quotes;
    const table_reader::headings value_headings = {"weight", "abundance", "relative abundance",
                                                   "count",  "reads",     "frequency"};
    table_reader table(std::move(file), {.skip_comments = true});
    table.find_header(value_headings);
    const auto value_column = table.column(value_headings);
    const auto taxon_column = table.column({"lineage", "taxonomy", "taxon", "name"});
    const taxon_finder finder(tree);

    loaded_weights result;
    for (table_row row; table.next(row);) {
        const bool by_headings = value_column && taxon_column && row.size() <= table.header().size();
        const bool value_first = parse_number(row[0]) && !parse_number(row.fields.back());
        const std::size_t value = by_headings   ? *value_column
                                  : value_first ? 0
                                                : std::max<std::size_t>(row.size(), 2) - 1;
        std::string text;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (i == value || (by_headings && i != *taxon_column)) continue;
            if (parse_number(row[i]))
                table.fail(row,
                           "the row has several numbers; keep one, or head the columns taxon and weight");
            text.append(text.empty() ? "" : ";").append(row[i] == "NA" ? "" : row[i]);
        }
        const std::vector<taxon_id> found =
            finder.find(blaming(table.name(), row.line, [&] { return parse_lineage(text); }));
        const bool above_data = result.weights.empty() && result.unknown.empty();
        if (found.empty() && above_data && !parse_number(row[value])) continue;  // A title or a header.
        const double weight = table.number(row, value);
        if (weight < 0) table.fail(row, "the weight is negative; give abundances of 0 or more");
        if (found.size() > 1) {
            table.fail(row, in_quotes(text) + " fits both " + in_quotes(tree.lineage(found[0])) + " and " +
                                in_quotes(tree.lineage(found[1])) + "; write the whole lineage");
        }
        if (found.empty()) {
            result.unknown.push_back(std::move(text));
        } else {
            result.weights.push_back({found[0], weight});
        }
    }
    if (std::none_of(result.weights.begin(), result.weights.end(),
                     [](const taxon_weight& w) { return w.weight > 0; })) {
        throw error(table.name(),
                    "no row gives a taxon of the reference a weight above 0; write a name or "
                    "lineage, a tab and a number on each line");
    }
    return result;
}

}  // namespace linnet::io

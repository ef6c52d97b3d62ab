// SPDX-License-Identifier: MIT
/// \file
/// The variable columns of an alignment, and rows as their few deviations from the usual bases there.
#pragma once

#include <linnet/aligned/alignment.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace linnet::aligned::detail {

/// Four times a site's number, plus 0 if the base is missing, else its code XOR the usual base's.
using deviation = std::uint32_t;

/// Which bases occur in each column.
class column_survey {
public:
    explicit column_survey(const alignment& rows) : columns_(rows.columns()), seen_((columns_ + 63) / 64) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            const packed_row row = rows.row(index);
            for (std::size_t word = 0; word < row.words; ++word) {
                seen_[word][0] |= ~row.high[word] & ~row.low[word] & row.known[word];
                seen_[word][1] |= ~row.high[word] & row.low[word];
                seen_[word][2] |= row.high[word] & ~row.low[word];
                seen_[word][3] |= row.high[word] & row.low[word];
            }
        }
    }

    std::size_t columns() const { return columns_; }

    /// Bit b is set if the base with code b occurs.
    unsigned bases(std::size_t column) const {
        unsigned set = 0;
        for (unsigned code = 0; code < 4; ++code)
            set |= static_cast<unsigned>((seen_[column / 64][code] >> column % 64) & 1) << code;
        return set;
    }

private:
    std::size_t columns_;
    std::vector<std::array<std::uint64_t, 4>> seen_;
};

struct site {
    std::size_t column;
    /// A frequent base. Which one it is affects speed, never a result.
    std::uint8_t usual;
    /// How many different bases occur.
    std::uint8_t seen;
    /// Bit b is set if the base with code b is data here, and not read as missing.
    std::uint8_t allowed;
};

/// The columns in which more than one base occurs. The others tell no class from another; scored, they
/// would only favour the class with the most members.
class site_list {
public:
    /// `seen_only[r]`: whether a column with r bases allows no others.
    site_list(const column_survey& survey, const alignment& rows, const std::array<bool, 5>& seen_only)
        : words_((survey.columns() + 63) / 64) {
        for (std::size_t column = 0; column < survey.columns(); ++column) {
            mask& word = words_[column / 64];
            if (column % 64 == 0) word.first_site = static_cast<std::uint32_t>(sites_.size());
            const unsigned bases = survey.bases(column);
            const auto seen = static_cast<std::uint8_t>(std::popcount(bases));
            if (seen < 2) continue;
            const std::uint8_t usual = frequent_base(rows, column, bases);
            sites_.push_back({column, usual, seen, static_cast<std::uint8_t>(seen_only[seen] ? bases : 15)});
            word.variable |= std::uint64_t{1} << column % 64;
            word.low |= std::uint64_t{usual & 1U} << column % 64;
            word.high |= std::uint64_t{(usual & 2U) >> 1} << column % 64;
        }
    }

    std::size_t size() const { return sites_.size(); }
    const site& operator[](std::size_t index) const { return sites_[index]; }

    /// Appends the row's deviations, in site order. Takes time in proportion to their number.
    void encode(const packed_row& row, std::vector<deviation>& out) const {
        for (std::size_t at = 0; at < row.words; ++at) {
            const mask& word = words_[at];
            std::uint64_t odd = (row.low[at] ^ word.low) | (row.high[at] ^ word.high) | ~row.known[at];
            for (odd &= word.variable; odd != 0; odd &= odd - 1) {
                const std::uint64_t before = (odd - 1) & ~odd;
                const auto index =
                    word.first_site + static_cast<std::uint32_t>(std::popcount(word.variable & before));
                const site& place = sites_[index];
                const unsigned code = row[place.column];
                out.push_back(4 * index + ((place.allowed >> code & 1) != 0 ? code ^ place.usual : 0));
            }
        }
    }

private:
    struct mask {
        std::uint64_t variable = 0, low = 0, high = 0;
        std::uint32_t first_site = 0;
    };

    /// Of the set `bases`, the commonest in a sample of the rows.
    static std::uint8_t frequent_base(const alignment& rows, std::size_t column, unsigned bases) {
        std::array<unsigned, 5> votes{bases & 1, bases >> 1 & 1, bases >> 2 & 1, bases >> 3 & 1};
        for (std::size_t index = 0; index < rows.size(); index += rows.size() / 128 + 1)
            ++votes[rows.row(index)[column]];
        return static_cast<std::uint8_t>(std::max_element(votes.begin(), votes.end() - 1) - votes.begin());
    }

    std::vector<site> sites_;
    std::vector<mask> words_;
};

/// The items to be labelled, as deviations.
class item_set {
public:
    item_set(const site_list& sites, const alignment& rows) : sites_(sites.size()) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            sites.encode(rows.row(index), deviations_);
            starts_.push_back(deviations_.size());
        }
        list_distinct();
    }

    /// Some of the items of another set.
    item_set(const item_set& all, std::span<const std::size_t> chosen) : sites_(all.sites_) {
        for (const std::size_t item : chosen) {
            deviations_.insert(deviations_.end(), all[item].begin(), all[item].end());
            starts_.push_back(deviations_.size());
        }
        list_distinct();
    }

    std::size_t size() const { return starts_.size() - 1; }
    std::size_t sites() const { return sites_; }

    std::span<const deviation> operator[](std::size_t item) const {
        return std::span(deviations_).subspan(starts_[item], starts_[item + 1] - starts_[item]);
    }

    /// Whether the item has no base at any site.
    bool is_blank(std::size_t item) const {
        const auto row = (*this)[item];
        return row.size() == sites_ &&
               std::all_of(row.begin(), row.end(), [](deviation each) { return each % 4 == 0; });
    }

    /// Every deviation that some item has, ascending.
    std::span<const deviation> distinct() const { return distinct_; }

private:
    void list_distinct() {
        std::vector<std::uint8_t> occurs(4 * sites_);
        for (const deviation each : deviations_) occurs[each] = 1;
        for (deviation each = 0; each < occurs.size(); ++each) {
            if (occurs[each] != 0) distinct_.push_back(each);
        }
    }

    std::size_t sites_;
    std::vector<deviation> deviations_;
    std::vector<std::size_t> starts_{0};
    std::vector<deviation> distinct_;
};

/// Classes times sites, up to which tables are built: each cell takes up to 64 bytes.
inline constexpr std::uint64_t most_table_cells = 100'000'000;

inline void check_table_size(std::uint64_t classes, std::uint64_t sites) {
    if (classes * sites <= most_table_cells) return;
    throw error(std::to_string(classes) + " classes by " + std::to_string(sites) +
                " variable columns are more than the limit of 100 million cells; use fewer of either");
}

/// The base counts of a set of rows at every site. Only deviations are stored; the rest follows.
struct tally {
    explicit tally(std::size_t sites) : deviations(4 * sites) {}

    void add(std::span<const deviation> row) {
        ++rows;
        for (const deviation each : row) ++deviations[each];
    }

    void remove(std::span<const deviation> row) {
        --rows;
        for (const deviation each : row) --deviations[each];
    }

    void clear() {
        rows = 0;
        std::fill(deviations.begin(), deviations.end(), 0);
    }

    /// Rows with any base at the site.
    std::uint32_t known(std::size_t site) const { return rows - deviations[4 * site]; }

    /// Rows with the usual base at the site.
    std::uint32_t usual(std::size_t site) const {
        return known(site) - deviations[4 * site + 1] - deviations[4 * site + 2] - deviations[4 * site + 3];
    }

    std::uint32_t rows = 0;
    std::vector<std::uint32_t> deviations;
};

}  // namespace linnet::aligned::detail

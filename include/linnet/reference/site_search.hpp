// SPDX-License-Identifier: MIT
/// \file
/// Finds primers and adapters in a read, allowing for a few edits.
///
/// Many short patterns are tried on every read, so the bits of a word stand for places in the read, not
/// in the pattern: a pattern that is absent is given up after its first few bases.
#pragma once

#include <linnet/encoder/bases.hpp>
#include <linnet/reference/primers.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace linnet::detail {

/// A primer or adapter in IUPAC letters. Of a long one, the last `max_length` bases count.
class site {
public:
    static constexpr std::size_t max_length = 28;

    /// Throws as `primer` does.
    explicit site(std::string_view letters) : sets_(primer(letters).sets()) {
        if (size() > max_length) sets_.erase(sets_.begin(), sets_.end() - max_length);
    }

    /// Per position, a bit for each base code that fits.
    const std::vector<std::uint8_t>& sets() const { return sets_; }
    std::size_t size() const { return sets_.size(); }
    /// Substitutions, insertions and deletions that a match may have.
    unsigned max_edits() const { return size() >= 18 ? 2 : size() >= 15 ? 1 : 0; }

private:
    std::vector<std::uint8_t> sets_;
};

struct site_match {
    unsigned edits;
    std::size_t end;  ///< One past the last base of the match.

    friend bool operator==(const site_match&, const site_match&) = default;
};

/// Up to `width` bases of a read, ready to be searched.
class site_window {
public:
    static constexpr std::size_t width = 63;

    explicit site_window(std::string_view bases) {
        const std::size_t size = std::min(bases.size(), width);
        ends_ = ~std::uint64_t{0} >> (width - size);
        std::uint64_t low = 0, high = 0, other = 0;  // The three bits of each code.
        for (std::size_t i = size; i-- > 0;) {
            const std::uint8_t code = base_code(bases[i]);
            low = 2 * low + (code & 1);
            high = 2 * high + (code & 2);
            other = 2 * other + (code >> 2);
        }
        low *= 2;
        other *= 2;
        const std::array<std::uint64_t, ambiguous_code + 1> places{(ends_ - 1) & ~(low | high | other),
                                                                   low & ~(high | other), high & ~low,
                                                                   high & low, other & ~low};
        for (unsigned set = 1; set < fits_.size(); ++set)
            fits_[set] = fits_[set & (set - 1)] | places[static_cast<unsigned>(std::countr_zero(set))];
        // A sequence may spell out a primer's own degenerate letters.
        for (unsigned set = 1; set < fits_.size(); ++set)
            fits_[set] |= std::has_single_bit(set) ? 0 : places[ambiguous_code];
    }

    /// The match with the fewest edits; of several, the one that ends first.
    std::optional<site_match> find(const site& wanted) const {
        // Bit j of `within[e]`: the pattern so far matches up to place j with at most e edits.
        std::array<std::uint64_t, 3> within{ends_, ends_, ends_};
        for (const std::uint8_t set : wanted.sets()) {
            const std::uint64_t exact = (within[0] << 1) & fits_[set];
            const std::uint64_t one =
                ((within[1] << 1) & fits_[set]) | within[0] | ((within[0] | exact) << 1);
            const std::uint64_t two = ((within[2] << 1) & fits_[set]) | within[1] | ((within[1] | one) << 1);
            within = {exact, one, two};
            if (two == 0) return std::nullopt;
        }
        for (unsigned edits = 0; edits <= wanted.max_edits(); ++edits) {
            if (const std::uint64_t ends = within[edits] & ends_; ends != 0)
                return site_match{edits, static_cast<std::size_t>(std::countr_zero(ends))};
        }
        return std::nullopt;
    }

private:
    std::array<std::uint64_t, 16> fits_{};
    std::uint64_t ends_;
};

/// Up to 32 sites of six bases or more, indexed. One with e edits has one of its first e + 1 6-mers intact.
class site_index {
public:
    explicit site_index(std::vector<site> sites) : sites_(std::move(sites)) {
        for (std::size_t s = 0; s < sites_.size(); ++s) {
            for (std::size_t part = 0; part <= sites_[s].max_edits(); ++part)
                mark(std::span(sites_[s].sets()).subspan(part * word_bases, word_bases), 0, 1U << s);
        }
    }

    /// Calls `visit(site, match)` for each site that a `site_window` of `bases` holds, in their order.
    template <class Visit>
    void for_each_match(std::string_view bases, const Visit& visit) const {
        std::uint32_t possible = 0;
        unsigned word = 0, codes = 0;
        for (const char letter : bases.substr(0, site_window::width)) {
            codes |= base_code(letter);
            word = word * 4 + base_code(letter);
            possible |= holders_[word % holders_.size()];
        }
        if (codes >= ambiguous_code) possible = ~0U >> (32 - sites_.size());
        if (possible == 0) return;
        const site_window window(bases);
        for (; possible != 0; possible &= possible - 1) {
            const site& wanted = sites_[static_cast<std::size_t>(std::countr_zero(possible))];
            if (const auto match = window.find(wanted)) visit(wanted, *match);
        }
    }

private:
    static constexpr std::size_t word_bases = 6;

    void mark(std::span<const std::uint8_t> sets, std::size_t word, std::uint32_t bit) {
        if (sets.empty()) holders_[word] |= bit;
        for (unsigned code = 0; !sets.empty() && code < 4; ++code) {
            if ((sets[0] >> code & 1) != 0) mark(sets.subspan(1), word * 4 + code, bit);
        }
    }

    std::vector<site> sites_;
    std::array<std::uint32_t, 1 << 2 * word_bases> holders_{};  ///< By 6-mer: a bit for each site.
};

/// The match of any of `sites` with the fewest edits, anywhere in `bases`; of several, the one that
/// ends first. Linear time.
inline std::optional<site_match> find_site(std::string_view bases, const std::vector<site>& sites) {
    std::optional<site_match> best;
    std::size_t longest = 0;
    for (const site& wanted : sites) longest = std::max(longest, wanted.size() + wanted.max_edits());
    for (std::size_t start = 0; !sites.empty(); start += site_window::width - longest) {
        const site_window window(bases.substr(start));
        for (const site& wanted : sites) {
            const auto match = window.find(wanted);
            if (match &&
                (!best || std::pair(match->edits, start + match->end) < std::pair(best->edits, best->end)))
                best = {match->edits, start + match->end};
        }
        if (start + site_window::width >= bases.size()) break;
    }
    return best;
}

}  // namespace linnet::detail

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
        std::array<std::uint64_t, gap_code + 1> places{};
        const std::size_t size = std::min(bases.size(), width);
        for (std::size_t i = 0; i < size; ++i) places[base_code(bases[i])] |= std::uint64_t{2} << i;
        for (unsigned set = 1; set < fits_.size(); ++set)
            fits_[set] = fits_[set & (set - 1)] | places[static_cast<unsigned>(std::countr_zero(set))];
        // A sequence may spell out a primer's own degenerate letters.
        for (unsigned set = 1; set < fits_.size(); ++set)
            fits_[set] |= std::has_single_bit(set) ? 0 : places[ambiguous_code];
        ends_ = ~std::uint64_t{0} >> (width - size);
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

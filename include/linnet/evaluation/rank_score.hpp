// SPDX-License-Identifier: MIT
/// \file
/// How calls compare with the truth at one rank. The measures are those of Edgar 2018.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace linnet {

/// None if `whole` is 0.
inline std::optional<double> share_of(double part, std::uint64_t whole) {
    return whole == 0 ? std::nullopt : std::optional(part / static_cast<double>(whole));
}

/// A query is known if the reference, as tested, has its taxon at this rank, and novel if not.
struct rank_score {
    std::uint64_t right = 0;
    std::uint64_t misnamed = 0;
    std::uint64_t known_unnamed = 0;
    std::uint64_t novel_named = 0;
    std::uint64_t novel_unnamed = 0;

    void add(bool is_known, bool is_named, bool is_right) {
        if (is_known) ++(!is_named ? known_unnamed : is_right ? right : misnamed);
        if (!is_known) ++(is_named ? novel_named : novel_unnamed);
    }

    std::uint64_t known() const { return right + misnamed + known_unnamed; }
    std::uint64_t novel() const { return novel_named + novel_unnamed; }

    std::optional<double> accuracy() const { return share_of(double(right), known() + novel_named); }
    std::optional<double> recall() const { return share_of(double(right), known()); }
    std::optional<double> over_classified() const { return share_of(double(novel_named), novel()); }
    /// Of the names given.
    std::optional<double> wrong_names() const {
        return share_of(double(misnamed + novel_named), right + misnamed + novel_named);
    }
};

/// Stated confidence against the share of names that were right, in ten equal bins.
struct calibration_table {
    struct bin {
        std::uint64_t names = 0;
        std::uint64_t right = 0;
        double confidence_sum = 0;

        std::optional<double> stated() const { return share_of(confidence_sum, names); }
        std::optional<double> observed() const { return share_of(double(right), names); }
    };

    std::array<bin, 10> bins{};

    void add(float confidence, bool is_right) {
        bin& own = bins[std::min(static_cast<std::size_t>(confidence * 10), bins.size() - 1)];
        ++own.names;
        own.right += is_right ? 1 : 0;
        own.confidence_sum += confidence;
    }

    /// The mean gap between stated and observed, each bin weighted by its names.
    std::optional<double> error() const {
        double gap = 0;
        std::uint64_t names = 0;
        for (const bin& own : bins) {
            gap += std::abs(own.confidence_sum - double(own.right));
            names += own.names;
        }
        return share_of(gap, names);
    }
};

}  // namespace linnet

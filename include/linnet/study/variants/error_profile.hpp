// SPDX-License-Identifier: MIT
/// \file
/// How often a sample's reads err, measured from the reads, and all that follows from it. This is what
/// tells one sequencing technology from another.
#pragma once

#include <linnet/study/variants/aligner.hpp>
#include <linnet/study/variants/read_pool.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace linnet::study {

/// Rates are per base of a typical read.
struct error_profile {
    double edits = 0;
    double sure_substitutions = 0;  ///< At bases that are not in doubt.
    double sure_indels = 0;
    double stated = 0;  ///< By the qualities.

    /// Qualities seldom state the rate itself, but they do say which reads are worse than others.
    double expected_edits(const distinct_read& read) const {
        const auto length = static_cast<double>(read.bases.size());
        return std::max(edits * length / 2, (edits - stated) * length + read.stated_errors);
    }

    /// The most edits that errors alone may put between a read and its variant.
    std::size_t most_edits(const distinct_read& read) const {
        const double expected = expected_edits(read);
        return static_cast<std::size_t>(1.25 * expected + 3 * std::sqrt(expected) + 2);
    }

    /// Whether a read is as near to a sequence as most of that sequence's own reads would be.
    bool bears_out(const detail::alignment& aligned) const {
        const double expected = (sure_substitutions + sure_indels) * static_cast<double>(aligned.length());
        return static_cast<double>(aligned.sure_differences()) <= expected + std::sqrt(expected);
    }

    /// How many reads must bear a variant out.
    std::uint64_t least_reads() const { return static_cast<std::uint64_t>(3 + 15 * edits); }

    /// The largest share of reads that may have one and the same error. Errors are far from even, and
    /// most of all they change the length of a run of one base; `run` is its length.
    double worst_share(const detail::edit& error, std::size_t run) const {
        constexpr double least_rate = 1e-4;
        const double share =
            1.5 * std::sqrt(least_rate + (error.is_indel() ? sure_indels : sure_substitutions));
        return std::min(0.5, share * static_cast<double>(error.is_indel() ? run : 1));
    }

    /// Differences that lie within so many bases may be one slip of the instrument.
    std::size_t slip_length() const {
        return static_cast<std::size_t>(std::min(5.0, 1 + 2000 * sure_indels));
    }

    std::size_t typical_edits(std::size_t length) const {
        return static_cast<std::size_t>(edits * static_cast<double>(length));
    }
    /// Edits that even a consensus of many reads may keep.
    std::size_t lasting_edits(std::size_t length) const { return typical_edits(length) / 50; }

    /// Whether so many reads share an indel by chance that it tells nothing.
    bool indels_are_noise() const { return sure_indels > 0.01; }

    /// Errors nearby scatter the votes for a base that a centre lacks, so a draft takes it on this share.
    double draft_share() const { return 0.5 - std::min(0.15, 3 * sure_indels); }

    double overhang_cost() const { return std::min(0.3, 2 * edits); }

    friend bool operator==(const error_profile&, const error_profile&) = default;
};

namespace detail {

/// Measures a profile from alignments, of which some are of reads to another organism's sequence.
class error_meter {
public:
    void add(const distinct_read& read, const alignment& aligned, double weight) {
        const auto length = static_cast<double>(aligned.length());
        const auto sure_indels = static_cast<double>(
            std::count_if(aligned.differences.begin(), aligned.differences.end(),
                          [](const difference& d) { return !d.doubtful && d.is_indel(); }));
        edits_.push_back({static_cast<double>(aligned.differences.size()) / length, weight});
        substitutions_.push_back(
            {(static_cast<double>(aligned.sure_differences()) - sure_indels) / length, weight});
        indels_.push_back({sure_indels / length, weight});
        stated_.push_back({read.stated_errors / static_cast<double>(read.bases.size()), weight});
        weight_ += weight;
        bases_ += weight * length;
    }

    bool empty() const { return edits_.empty(); }

    /// Of the read at that `quantile`, with the errors shared among `erring` sequences of each alignment.
    error_profile profile(double quantile, double erring) {
        if (empty()) return {};
        return {rate(edits_, quantile) / erring, rate(substitutions_, quantile) / erring,
                rate(indels_, quantile) / erring, rate(stated_, quantile)};
    }

private:
    using weighed_rates = std::vector<std::pair<double, double>>;

    /// Where many reads have no error, their share tells more than a quantile, by Poisson's law.
    double rate(weighed_rates& rates, double quantile) const {
        std::sort(rates.begin(), rates.end());
        double below = 0;
        auto next = rates.begin();
        for (; next != rates.end() && next->first == 0; ++next) below += next->second;
        if (below > weight_ / 10) return std::max(0.0, std::log(weight_ / below)) * weight_ / bases_;
        while ((below += next->second) < quantile * weight_) ++next;
        return next->first;
    }

    weighed_rates edits_, substitutions_, indels_, stated_;
    double weight_ = 0, bases_ = 0;
};

}  // namespace detail
}  // namespace linnet::study

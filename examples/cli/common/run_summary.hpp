// SPDX-License-Identifier: MIT
/// \file
/// What a run of reads came to, for standard error.
#pragma once

#include <linnet/call.hpp>
#include <linnet/taxonomy/taxonomy.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace linnet::cli {

class run_summary {
public:
    explicit run_summary(const taxonomy& tree) : tree_(&tree), reads_by_taxon_(tree.size()) {}

    /// One sequence, which stands for `reads` reads.
    void add(taxon_id taxon, call_status status, std::uint64_t reads) {
        ++sequences_;
        reads_ += reads;
        reads_by_taxon_[taxon] += reads;
        if (taxon == root_taxon) unassigned_[status] += reads;
    }

    std::uint64_t sequences() const { return sequences_; }

    /// Reads, speed and the share named at each rank; any `finding`; then a warning, if nearly nothing was
    /// named.
    void print(double seconds, const std::string& finding = {}) const;

private:
    void warn_if_few_named() const;

    const taxonomy* tree_;
    std::uint64_t sequences_ = 0;
    std::uint64_t reads_ = 0;
    std::vector<std::uint64_t> reads_by_taxon_;
    std::map<call_status, std::uint64_t> unassigned_;
};

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// The best local alignment, with affine gaps, of a read to each of a few short records (Smith and Waterman
/// 1981, Gotoh 1982). It takes time in proportion to the product of their lengths, but follows the long and
/// many gaps of ITS, where pieces go astray.
#pragma once

#include <linnet/detail/simd.hpp>
#include <linnet/model/record_store.hpp>

namespace linnet::detail {

struct gapped_scores {
    static constexpr std::int16_t match = 2;
    static constexpr std::int16_t mismatch = -3;
    static constexpr std::int16_t gap_open = 5;  ///< For its first base.
    static constexpr std::int16_t gap_extend = 1;
};

/// A value for each record.
struct alignas(32) record_lanes {
    static constexpr std::size_t size = 16;
    std::array<std::int16_t, size> values;
};

}  // namespace linnet::detail

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINNET_KERNEL_FILE <linnet/scorer/nearest/gapped_kernels.inc>
#include <linnet/detail/simd_each.inc>

namespace linnet::detail {

class gapped_aligner {
public:
    /// Of a read or a record. The rest of a record is ignored.
    static constexpr std::uint32_t longest = 400;

    /// A score for each of `records`, which fit the lanes. `bases` are in the letters ACGTN.
    record_lanes align(std::string_view bases, const record_store& store, std::span<const record_id> records,
                       instruction_set isa) {
        codes_.clear();
        for (const char letter : bases) codes_.push_back(base_code(letter));
        transpose(store, records);
        rows_.assign(2 * codes_.size(), {});
        record_lanes best{};
        LINNET_DISPATCH(isa, align_gapped(codes_, columns_, rows_.data(), best));
        return best;
    }

private:
    /// Past its end, and at an ambiguous letter, a record matches nothing.
    void transpose(const record_store& store, std::span<const record_id> batch) {
        record_lanes nothing;
        nothing.values.fill(-1);
        columns_.clear();
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
            const std::size_t length = std::min(store.length(batch[lane]), longest);
            if (columns_.size() < length) columns_.resize(length, nothing);
            const std::uint8_t* packed = store.packed(batch[lane]);
            for (std::size_t at = 0; at < length; ++at)
                columns_[at].values[lane] = static_cast<std::int16_t>(packed[at / 4] >> (at % 4 * 2) & 3);
            for (const std::uint64_t place : store.ambiguous(batch[lane])) {
                if ((place & 0xFFFFFFFF) < length) columns_[place & 0xFFFFFFFF].values[lane] = -1;
            }
        }
    }

    std::vector<std::uint8_t> codes_;
    std::vector<record_lanes> columns_, rows_;
};

}  // namespace linnet::detail

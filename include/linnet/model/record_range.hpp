// SPDX-License-Identifier: MIT
/// \file
/// Records, by their places in a model.
#pragma once

#include <algorithm>
#include <cstdint>

namespace linnet {

using record_id = std::uint32_t;

/// The records from `first` up to, but not including, `last`.
struct record_range {
    record_id first = 0;
    record_id last = 0;

    std::uint32_t size() const { return last - first; }
    /// The part of `other` that lies within this.
    record_range clip(record_range other) const {
        const record_id start = std::clamp(other.first, first, last);
        return {start, std::clamp(other.last, start, last)};
    }
    bool contains(record_id record) const { return first <= record && record < last; }
};

}  // namespace linnet

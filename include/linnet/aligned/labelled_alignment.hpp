// SPDX-License-Identifier: MIT
/// \file
/// Training data: aligned sequences, each in a named class.
#pragma once

#include <linnet/aligned/alignment.hpp>

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace linnet::aligned {

struct labelled_alignment {
    alignment rows;
    /// The name of each row's class.
    std::vector<std::string> labels;

    void add(std::string id, std::string_view letters, std::string label) {
        rows.add(std::move(id), letters);
        labels.push_back(std::move(label));
    }

    labelled_alignment select(std::span<const std::size_t> chosen) const {
        labelled_alignment part{rows.select(chosen), {}};
        for (const std::size_t row : chosen) part.labels.push_back(labels[row]);
        return part;
    }
};

}  // namespace linnet::aligned

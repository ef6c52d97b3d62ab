// SPDX-License-Identifier: MIT
/// \file
/// A sum of many logarithms that takes few.
#pragma once

#include <cmath>
#include <cstddef>
#include <utility>

namespace linnet::detail {

/// For factors from 1 to 10^19.
class log_of_product {
public:
    void multiply(double factor) {
        product_ *= factor;
        if (++factors_ % 16 == 0) sum_ += std::log(std::exchange(product_, 1));
    }
    double value() const { return sum_ + std::log(product_); }

private:
    double sum_ = 0;
    double product_ = 1;
    std::size_t factors_ = 0;
};

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// From the method's options as given, to the library's.
#pragma once

#include "common/source.hpp"

#include <linnet/method.hpp>

#include <array>

namespace linnet::cli {

inline constexpr std::array all_methods{method::calibrated, method::classifyreads, method::wang,
                                        method::bernoulli};

method chosen_method(const method_settings& settings);

/// With the cutoff filled in. Throws `usage_error` for an option of another method.
method_options chosen_options(const method_settings& settings);

}  // namespace linnet::cli

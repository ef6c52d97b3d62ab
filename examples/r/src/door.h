// SPDX-License-Identifier: MIT
/// \file
/// The evidence's exact matches without a classifier, whose training a reference of species does not need.
#pragma once

#include <linnet/light.hpp>
#include <linnet/model/model.hpp>

namespace linnet::r {

model model_of_records(reference source);

std::vector<std::vector<taxon_id>> exact_matches(const model& source, std::span<const std::string_view> reads,
                                                 const progress_callback& progress);

}  // namespace linnet::r

// SPDX-License-Identifier: MIT
/// \file
/// Free text kept with a model.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace linnet {

/// Pairs of key and value.
using model_notes = std::vector<std::pair<std::string, std::string>>;

}  // namespace linnet

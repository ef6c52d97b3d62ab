// SPDX-License-Identifier: MIT
/// \file
/// `linnet info`.
#pragma once

#include <string>

namespace linnet::cli {

void run_info(const std::string& model_path);

}  // namespace linnet::cli

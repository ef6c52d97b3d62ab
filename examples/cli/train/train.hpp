// SPDX-License-Identifier: MIT
/// \file
/// `linnet train`.
#pragma once

#include "common/source.hpp"

#include <string>

namespace linnet::cli {

struct train_settings {
    source_settings source;
    std::vector<std::string> methods;  ///< None: the default, or wang for a model of RDP's.
    bool compact = false;
    std::string output;
    unsigned threads = 0;
};

void run_train(const train_settings& settings);

}  // namespace linnet::cli

// SPDX-License-Identifier: MIT
/// \file
/// `linnet evaluate`.
#pragma once

#include "common/progress.hpp"
#include "common/source.hpp"

#include <optional>
#include <string>
#include <vector>

namespace linnet::cli {

struct evaluate_settings {
    source_settings source;
    method_settings method;
    std::vector<std::string> clade_ranks;  ///< Empty: the two deepest ranks.
    std::optional<std::size_t> records;    ///< The most to test; 0 is all.
    std::size_t read_length = 0;
    std::string format = "text";
    std::string output = "-";
    unsigned threads = 0;
    progress_mode progress = progress_mode::automatic;
};

void run_evaluate(const evaluate_settings& settings);

}  // namespace linnet::cli

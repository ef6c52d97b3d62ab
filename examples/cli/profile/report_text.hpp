// SPDX-License-Identifier: MIT
/// \file
/// What the report says in words about how a run was made. It names no folder of the user's.
#pragma once

#include "profile/results.hpp"

#include <string>
#include <utility>
#include <vector>

namespace linnet::cli {

struct report_text {
    std::string subtitle;
    std::string paragraph;  ///< For a paper's methods.
    std::vector<std::pair<std::string, std::string>> facts;
};

report_text describe_run(const profile_plan& plan, const profile_counts& counts,
                         const profile_figures& figures);

}  // namespace linnet::cli

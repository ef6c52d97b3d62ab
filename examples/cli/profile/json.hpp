// SPDX-License-Identifier: MIT
/// \file
/// The JSON that `linnet profile` writes.
#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace linnet::cli {

using json = nlohmann::json;

/// Bytes that are not UTF-8, as a path may hold, become U+FFFD.
inline std::string json_text(const json& value, int indent = -1) {
    return value.dump(indent, ' ', false, json::error_handler_t::replace);
}

}  // namespace linnet::cli

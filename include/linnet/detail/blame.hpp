// SPDX-License-Identifier: MIT
/// \file
/// Adds a file and a line to the errors of code that knows neither.
#pragma once

#include <linnet/error.hpp>

#include <cstdint>
#include <string>

namespace linnet::detail {

/// Returns `action()`. An `error` that already names a file passes as it is. `line` is 0 for none.
template <class Action>
decltype(auto) blaming(const std::string& file, std::uint64_t line, const Action& action) {
    try {
        return action();
    } catch (const error& fault) {
        if (!fault.file().empty()) throw;
        throw error(file, line, fault.cause());
    }
}

}  // namespace linnet::detail

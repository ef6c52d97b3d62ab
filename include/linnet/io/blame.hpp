// SPDX-License-Identifier: MIT
/// \file
/// Adds a file and a line to the errors of code that knows neither.
#pragma once

#include <linnet/detail/blame.hpp>

namespace linnet::io {

using linnet::detail::blaming;  // NOLINT(misc-unused-using-decls)

}  // namespace linnet::io

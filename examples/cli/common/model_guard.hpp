// SPDX-License-Identifier: MIT
/// \file
/// A model is mapped, not copied, so writing over its file changes it under the run. This turns the wrong
/// calls or the crash that would follow into a plain failure. A file renamed over the model does no harm.
#pragma once

#include <cstdint>
#include <string>

namespace linnet::cli {

/// Call once, just before the model is opened. If its file then changes, the process ends with status 1
/// within a moment, and keeps no unfinished output.
void guard_model(const std::string& path);

/// Does not wait for that moment. Call before committing anything that was worked out from the model.
void stop_if_model_changed();

/// 0 if there is none.
std::uint64_t guarded_model_bytes();

}  // namespace linnet::cli

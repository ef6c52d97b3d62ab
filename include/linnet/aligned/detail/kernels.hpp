// SPDX-License-Identifier: MIT
/// \file
/// Compiles the kernels for aligned sequences. They work in integers, so every instruction set agrees.
#pragma once

#include <linnet/detail/simd.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#define LINNET_KERNEL_FILE <linnet/aligned/detail/kernels.inc>  // NOLINT(bugprone-macro-parentheses)
#include <linnet/detail/simd_each.inc>

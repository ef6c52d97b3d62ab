// SPDX-License-Identifier: MIT
/// \file
/// Compiles the kernels for aligned sequences. They work in integers, so every instruction set agrees.
#pragma once

#include <linnet/detail/simd.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINNET_KERNEL_FILE <linnet/aligned/detail/kernels.inc>
#include <linnet/detail/simd_each.inc>

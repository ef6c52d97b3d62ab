// SPDX-License-Identifier: MIT
/// \file
/// The one place where an instruction set is chosen.
///
/// A kernel is written once, in a `.inc` file, on the vector types of `simd_ops.inc`, with
/// `LINNET_KERNEL` before each function (a lambda does not inherit it). Its header compiles it for every
/// instruction set and calls it like this:
///
///     #define LINNET_KERNEL_FILE <linnet/scorer/trial_kernels.inc>
///     #include <linnet/detail/simd_each.inc>
///     ...
///     LINNET_DISPATCH(isa, scan_tile(job));
#pragma once

#include <linnet/detail/line_vector.hpp>
#include <linnet/error.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace linnet {

/// `base` is 128 bits wide: SSE2 or NEON. All of them give the same results.
enum class instruction_set { base, avx2, avx512 };

constexpr std::string_view to_string(instruction_set isa) {
    return isa == instruction_set::avx512 ? "avx512" : isa == instruction_set::avx2 ? "avx2" : "base";
}

/// Those that this processor has, narrowest first.
inline std::vector<instruction_set> supported_instruction_sets() {
    std::vector<instruction_set> found{instruction_set::base};
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        found.push_back(instruction_set::avx2);
        if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
            found.push_back(instruction_set::avx512);
        }
    }
#endif
    return found;
}

/// The widest that this processor has, or the one that the environment variable LINNET_ISA names.
inline instruction_set default_instruction_set() {
    const auto supported = supported_instruction_sets();
    const char* wanted = std::getenv("LINNET_ISA");
    if (wanted == nullptr || *wanted == '\0') return supported.back();
    std::string names;
    for (const instruction_set isa : supported) {
        if (to_string(isa) == wanted) return isa;
        names.append(" ").append(to_string(isa));
    }
    throw error("LINNET_ISA is \"" + std::string(wanted) +
                "\"; unset it, or use one that this processor has:" + names);
}

}  // namespace linnet

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINNET_KERNEL_FILE <linnet/detail/simd_ops.inc>
#include <linnet/detail/simd_each.inc>

#if defined(__x86_64__)
#define LINNET_DISPATCH(isa, ...)                                                       \
    ((isa) == ::linnet::instruction_set::avx512 ? ::linnet::detail::avx512::__VA_ARGS__ \
     : (isa) == ::linnet::instruction_set::avx2 ? ::linnet::detail::avx2::__VA_ARGS__   \
                                                : ::linnet::detail::base::__VA_ARGS__)
#else
#define LINNET_DISPATCH(isa, ...) (static_cast<void>(isa), ::linnet::detail::base::__VA_ARGS__)
#endif

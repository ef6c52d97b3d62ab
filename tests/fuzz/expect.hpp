// SPDX-License-Identifier: MIT
/// \file
/// How a fuzzer reports a broken promise.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void expect(bool kept, const char* promise) {
    if (kept) return;
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
}

// SPDX-License-Identifier: MIT
/// \file
/// Memory that is laid out in cache lines.
#pragma once

#include <cstddef>

#include <new>
#include <vector>

namespace linnet::detail {

/// The widest vector, and a cache line. Data that kernels read is laid out in multiples of it.
inline constexpr std::size_t line_bytes = 64;

constexpr std::size_t divide_up(std::size_t value, std::size_t step) {
    return (value + step - 1) / step;
}

constexpr std::size_t round_up(std::size_t value, std::size_t step) {
    return divide_up(value, step) * step;
}

template <class T>
struct line_allocator {
    using value_type = T;
    line_allocator() = default;
    template <class U>
    explicit line_allocator(const line_allocator<U>&) {}
    T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new (count * sizeof(T), std::align_val_t{line_bytes}));
    }
    void deallocate(T* place, std::size_t) { ::operator delete (place, std::align_val_t{line_bytes}); }
    friend bool operator==(const line_allocator&, const line_allocator&) = default;
};

/// Starts on a cache line, so that no vector load straddles two.
template <class T>
using line_vector = std::vector<T, line_allocator<T>>;

}  // namespace linnet::detail

// SPDX-License-Identifier: MIT
/// \file
/// xxHash, inlined, so that nothing needs linking.
#pragma once

#ifndef XXH_INLINE_ALL
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

#include <cstddef>
#include <cstdint>

namespace linnet::detail {

inline std::uint64_t hash_bytes(const void* bytes, std::size_t size) {
    return XXH3_64bits(bytes, size);
}

[[gnu::flatten]] inline std::uint64_t hash_word(std::uint64_t word) {
    return XXH3_64bits(&word, sizeof word);
}

/// The hash of bytes that come in pieces; equal to `hash_bytes` of the whole.
class running_hash {
public:
    running_hash() { XXH3_64bits_reset(&state_); }
    void add(const void* bytes, std::size_t size) { XXH3_64bits_update(&state_, bytes, size); }
    std::uint64_t value() const { return XXH3_64bits_digest(&state_); }

private:
    XXH3_state_t state_{};
};

}  // namespace linnet::detail

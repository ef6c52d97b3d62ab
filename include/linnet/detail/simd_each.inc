// SPDX-License-Identifier: MIT
/// \file
/// Compiles LINNET_KERNEL_FILE once per instruction set, each in a namespace of its own. See simd.hpp.

#define LINNET_VECTOR_BYTES 16
#define LINNET_KERNEL inline
namespace linnet::detail::base {
#include LINNET_KERNEL_FILE
}
#undef LINNET_KERNEL
#undef LINNET_VECTOR_BYTES

#if defined(__x86_64__)
#define LINNET_VECTOR_BYTES 32
#define LINNET_KERNEL __attribute__((target("avx2,bmi,bmi2,popcnt"))) inline
namespace linnet::detail::avx2 {
#include LINNET_KERNEL_FILE
}
#undef LINNET_KERNEL
#undef LINNET_VECTOR_BYTES

#define LINNET_VECTOR_BYTES 64
#define LINNET_KERNEL __attribute__((target("avx512f,avx512bw,avx512vl,bmi,bmi2,popcnt"))) inline
namespace linnet::detail::avx512 {
#include LINNET_KERNEL_FILE
}
#undef LINNET_KERNEL
#undef LINNET_VECTOR_BYTES
#endif

#undef LINNET_KERNEL_FILE

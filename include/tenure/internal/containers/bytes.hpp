// `memmove` and `memcmp` for short, unaligned runs. They go by the word, and newlib-nano's by the
// byte.

#ifndef TENURE_INTERNAL_CONTAINERS_BYTES_HPP_
#define TENURE_INTERNAL_CONTAINERS_BYTES_HPP_

#include <cstddef>

namespace tenure::internal {

void MoveBytes(void* to, const void* from, std::size_t count) noexcept;
bool EqualBytes(const void* a, const void* b, std::size_t count) noexcept;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_BYTES_HPP_

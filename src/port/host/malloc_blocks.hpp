// The blocks that a sanitizer's `malloc` has given out.

#ifndef TENURE_SRC_PORT_HOST_MALLOC_BLOCKS_HPP_
#define TENURE_SRC_PORT_HOST_MALLOC_BLOCKS_HPP_

#include <cstdint>

#include "../stack.hpp"

namespace tenure::internal::port {

/// An address in the code of the sanitizer that has replaced `malloc`, or zero if none has.
std::uintptr_t SanitizerAddress();

/// Calls `visit` on each live block, and gives whether it knew them all. Meanwhile other threads
/// wait in `malloc` and `free`.
bool ForEachMallocBlock(Visitor visit, std::uintptr_t context);

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_HOST_MALLOC_BLOCKS_HPP_

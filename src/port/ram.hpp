// Where a program may keep raw pointers, apart from the stacks that are using the heap.

#ifndef TENURE_SRC_PORT_RAM_HPP_
#define TENURE_SRC_PORT_RAM_HPP_

#include <cstdint>

#include "stack.hpp"

namespace tenure::internal::port {

/// Calls `visit` on static data and on `malloc`'s memory, and gives whether it found all of both.
/// An area may be empty or unaligned. `visit` must not call `malloc` or `free`.
bool ForEachRamArea(Visitor visit, std::uintptr_t context);

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_RAM_HPP_

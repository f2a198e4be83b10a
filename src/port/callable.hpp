// A spare bit in a function pointer. A Cortex-M runs only Thumb code, whose addresses have bit 0
// set, so a pointer without it is marked and loses nothing. A host has no such bit, and marks none.

#ifndef TENURE_SRC_PORT_CALLABLE_HPP_
#define TENURE_SRC_PORT_CALLABLE_HPP_

#include <cstdint>

#include "tenure/internal/port.hpp"

namespace tenure::internal::port {

#ifdef TENURE_INTERNAL_PORT_CORTEX_M_HPP_
inline constexpr std::uintptr_t kCallableBit = 1;
#else
inline constexpr std::uintptr_t kCallableBit = 0;
#endif

/// False for null, and for what `MakeUncallable` gives.
template <typename Function>
bool IsCallable(Function* function) {
  const auto address = reinterpret_cast<std::uintptr_t>(function);
  return (kCallableBit != 0 ? address & kCallableBit : address) != 0;
}

template <typename Function>
Function* MakeUncallable(Function* function) {
  return reinterpret_cast<Function*>(reinterpret_cast<std::uintptr_t>(function) & ~kCallableBit);
}

template <typename Function>
Function* MakeCallable(Function* function) {
  return reinterpret_cast<Function*>(reinterpret_cast<std::uintptr_t>(function) | kCallableBit);
}

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_CALLABLE_HPP_

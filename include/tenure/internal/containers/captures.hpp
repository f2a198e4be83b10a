// A lambda's captures have no names that a library could see, so its words are searched once, as
// it is stored. Each raw address of a collected object gets a hidden hold, which keeps that object
// alive and in place for as long as the closure lives.

#ifndef TENURE_INTERNAL_CONTAINERS_CAPTURES_HPP_
#define TENURE_INTERNAL_CONTAINERS_CAPTURES_HPP_

#include <cstddef>

#include "tenure/internal/slot.hpp"

namespace tenure::internal {

/// The words of a callable object.
struct Captures {
  const void* begin;
  std::size_t words;
};

/// False only if none of these words lies in the arena, which the barrier's guard always covers.
template <std::size_t kWords>
TENURE_INTERNAL_FAST bool MayLeadIntoHeap(const void* begin) noexcept {
  const auto [base, bytes] = port::LoadPair(fast_path.guard_base, fast_path.guard_bytes);
#pragma GCC unroll 4
  for (std::size_t i = 0; i != kWords; ++i) {
    // Volatile, because it may be padding, which has no value that the compiler knows of.
    if (static_cast<const volatile AnyWord*>(begin)[i] - base < bytes) return true;
  }
  return false;
}

/// Adds a hold to the list for each raw address in `captures` that has none. False if there is no
/// room.
bool HoldCaptured(Slot& holds, Captures captures) noexcept;

/// Moves the holds whose address is in `captures` from one list to another.
void KeepCaptured(Slot& from, Slot& to, Captures captures) noexcept;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_CAPTURES_HPP_

// A lambda's captures have no names that a library could see, so its words are searched once, as
// it is stored. Each raw address of a collected object gets a hidden hold, which keeps that object
// alive for as long as the closure lives.

#ifndef TENURE_INTERNAL_CONTAINERS_CAPTURES_HPP_
#define TENURE_INTERNAL_CONTAINERS_CAPTURES_HPP_

#include <cstddef>

#include "tenure/internal/slot.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

/// The words of a callable object.
struct Captures {
  const void* begin;
  std::size_t words;
};

/// A closure's second word points to its holds.
TENURE_INTERNAL_FAST Slot& HoldsOf(void* closure) noexcept {
  return static_cast<Slot*>(closure)[1];
}

/// Gives a closure that has only its holds so far, or null if there is no room. They are made from
/// the `originals` of its captures, because nothing else may be keeping those objects alive.
void* AllocateClosure(const TypeInfo& type, const void* originals, std::size_t words) noexcept;

/// Gives each raw address that has no hold one. False if there is no room.
bool AddHolds(void* closure, Captures captures) noexcept;

void DropUnusedHolds(void* closure, Captures captures) noexcept;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_CAPTURES_HPP_

// The collector's tuning. No choice here affects what a program may rely on.

#ifndef TENURE_SRC_GC_POLICY_HPP_
#define TENURE_SRC_GC_POLICY_HPP_

#include "arena.hpp"

namespace tenure::internal {

inline std::size_t SmallestNursery() { return ArenaEnd() / 8; }
inline std::size_t LargestNursery() { return ArenaEnd() / 2; }

/// A larger nursery lengthens pauses. It pays only when objects die, but too late: when nearly all
/// die there is little copying to save, and when nearly all survive it saves none.
inline void AdaptNursery(std::size_t allocated, std::size_t survived) {
  std::size_t& target = heap_state.nursery_target;
  if (heap_state.nursery_is_fixed || allocated < target / 2) return;
  if (survived > allocated / 4 && survived < allocated - allocated / 8) {
    if (target + SmallestNursery() <= LargestNursery()) target += SmallestNursery();
  } else if (survived < allocated / 16 || survived > allocated / 2) {
    if (target > SmallestNursery()) target -= SmallestNursery();
  }
}

/// Whether generation 1 can take as many survivors again. If not, a young collection is wasted.
inline bool OldHasRoomFor(std::size_t survivors) {
  return heap_state.nursery - (heap_state.used - heap_state.young_used) >= survivors;
}

/// Copying such an object costs more than its early death could save.
inline bool IsLarge(std::size_t granules) { return granules > heap_state.nursery_target / 2; }

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_POLICY_HPP_

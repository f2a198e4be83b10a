// The collector's tuning. No choice here affects what a program may rely on.

#ifndef TENURE_SRC_GC_POLICY_HPP_
#define TENURE_SRC_GC_POLICY_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// The default nursery is one to five of these, and starts as one.
inline std::size_t NurseryStep() { return ArenaEnd() / 10; }

/// A larger nursery lengthens pauses, so it grows only as far as that saves copying: not at all
/// while everything survives, a little while little does, and most when objects die, but late.
inline void AdaptNursery(std::size_t allocated, std::size_t survived) {
  std::size_t& target = heap_state.nursery_target;
  if (heap_state.nursery_is_fixed || allocated < target / 2) return;
  const std::size_t eighths = 8 * survived / (allocated + 1);
  const std::size_t best = NurseryStep() * (eighths == 7 ? 2 : eighths == 0 ? 5 : 10) / 2;
  target = best < target + NurseryStep() ? best : target + NurseryStep();
}

/// Whether generation 1 can take as many survivors again. If not, a young collection is wasted.
inline bool OldHasRoomFor(std::size_t survivors) {
  return heap_state.nursery - (heap_state.used - heap_state.young_used) >= survivors;
}

/// Copying such an object costs more than its early death could save.
inline bool IsLarge(std::size_t granules) { return granules > heap_state.nursery_target / 2; }

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_POLICY_HPP_

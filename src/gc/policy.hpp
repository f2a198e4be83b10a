// The collector's tuning. No choice here affects what a program may rely on.

#ifndef TENURE_SRC_GC_POLICY_HPP_
#define TENURE_SRC_GC_POLICY_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// The default nursery starts at two of these.
inline std::size_t NurseryStep() { return ArenaEnd() / 32; }

/// The free granules to give the nursery. The rest is for survivors.
inline std::size_t NurseryShare() {
  const std::size_t free = ArenaEnd() - heap_state.used;
  const std::size_t share = free - free / (heap_state.aging ? 16 : 4);
  return share < heap_state.nursery_target ? share : heap_state.nursery_target;
}

/// A larger nursery means less copying, but longer pauses, and an object that is held in it splits
/// more of the free memory. So it is large only while much survives. While everything does, the
/// program may be building something to keep, and it waits for a full collection to show otherwise.
inline void AdaptNursery(std::size_t allocated, std::size_t survived) {
  HeapState& heap = heap_state;
  heap.survived = survived;
  const bool building = survived > allocated - allocated / 16 && heap.collections[1] == 0;
  if (!heap.nursery_is_fixed && allocated >= heap.nursery_target / 2 && !building) {
    const bool large = survived > 2 * NurseryStep() && heap.nursery_target > 2 * NurseryStep();
    heap.nursery_target = (large ? 32 : 7) * NurseryStep();
  }
  heap.aging = survived < NurseryShare() / 3;
}

/// What was allocated last has had no time to die, so it stays young for one more collection. That
/// is wasted when much survives.
inline Granule NewestObjects() {
  const std::size_t size = heap_state.aging ? heap_state.young_used / 8 + 3 * heap_state.survived : 0;
  return size < ArenaEnd() ? ArenaEnd() - size : 0;
}

/// A shorter run of the nursery costs more to start than it saves.
inline std::size_t ShortestRun() { return heap_state.nursery_target < 256 ? 1 : 16; }

/// A young collection is wasted unless generation 1 can take as many survivors as the last one had.
inline bool IsFullDue() {
  const HeapState& heap = heap_state;
  const std::size_t old_used = heap.used - heap.young_used;
  if (NurseryShare() < heap.nursery_target && old_used > 2 * heap.old_after_full) return true;
  return heap.trace.out_of_room || heap.nursery - old_used < heap.trace.promoted;
}

/// Copying such an object costs more than its early death could save.
inline bool IsLarge(std::size_t granules) { return granules > heap_state.nursery_target / 2; }

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_POLICY_HPP_

// The collector's tuning. No choice here affects what a program may rely on.

#ifndef TENURE_SRC_GC_POLICY_HPP_
#define TENURE_SRC_GC_POLICY_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// The default nursery is one to ten of these, and starts as one.
inline std::size_t NurseryStep() { return ArenaEnd() / 16; }

/// A larger nursery means less copying but longer pauses. It saves nothing while everything
/// survives. While little does, it saves little, and every dead object's destructor adds to the
/// pause.
inline void AdaptNursery(std::size_t allocated, std::size_t survived, bool destructors) {
  std::size_t& target = heap_state.nursery_target;
  heap_state.aging = survived < allocated / 3;
  if (heap_state.nursery_is_fixed || allocated < target / 2) return;
  std::size_t steps = 10;
  if (destructors && survived < allocated / 4) steps = 4;
  if (survived > allocated - allocated / 16) steps = 1;
  const std::size_t best = steps * NurseryStep();
  target = best < 2 * target ? best : 2 * target;
}

/// What was allocated last has had no time to die, so it stays young for one more collection. That
/// is wasted when much survives.
inline Range NewestObjects() {
  const std::size_t size = heap_state.aging ? heap_state.young_used / 3 : 0;
  return {heap_state.cursor - size, heap_state.cursor};
}

/// A shorter run of the nursery costs more to start than it saves.
inline std::size_t ShortestRun() { return heap_state.nursery_target < 256 ? 1 : 16; }

/// The free granules to give the nursery. The rest is for survivors.
inline std::size_t NurseryShare() {
  const std::size_t free = ArenaEnd() - heap_state.used;
  const std::size_t share = free - free / (heap_state.aging ? 16 : 4);
  return share < heap_state.nursery_target ? share : heap_state.nursery_target;
}

/// A young collection is wasted unless generation 1 can take as many survivors as the last one had.
inline bool IsFullDue() {
  const HeapState& heap = heap_state;
  const std::size_t old_room = heap.nursery - (heap.used - heap.young_used);
  return heap.trace.out_of_room || old_room < heap.trace.room_cursor - heap.trace.room_begin;
}

/// Copying such an object costs more than its early death could save.
inline bool IsLarge(std::size_t granules) { return granules > heap_state.nursery_target / 2; }

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_POLICY_HPP_

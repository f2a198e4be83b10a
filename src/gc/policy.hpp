// The collector's tuning. No choice here affects what a program may rely on.

#ifndef TENURE_SRC_GC_POLICY_HPP_
#define TENURE_SRC_GC_POLICY_HPP_

#include "arena.hpp"

namespace tenure::internal {

inline constexpr auto& policy = heap_state.policy;

/// The default nursery has three sizes. A larger one means less copying, but longer pauses, and an
/// object that is held in it splits more of the free memory.
inline std::size_t FirstNursery() { return ArenaEnd() * 3 / 64; }
inline std::size_t UsualNursery() { return ArenaEnd() * 7 / 32; }
inline std::size_t LargestNursery() {
  return policy.needs_large_blocks ? UsualNursery() : ArenaEnd();
}

/// The free granules to give the nursery. The rest is for survivors.
inline std::size_t NurseryShare() {
  const std::size_t free = ArenaEnd() - heap_state.used;
  const std::size_t share = free - (free >> (policy.aging != 0 ? 4 : 2));
  return share < policy.nursery_target ? share : policy.nursery_target;
}

/// The nursery is largest only while much survives. While everything does, the program may be
/// building something to keep, so the size waits for a full collection to show otherwise.
inline void AdaptNursery(std::size_t allocated, std::size_t survived) {
  std::size_t& target = policy.nursery_target;
  const bool building = survived > allocated - allocated / 16 && !policy.old_was_garbage;
  if (!policy.nursery_is_fixed && allocated >= target / 2 && !building) {
    const std::size_t best = survived > ArenaEnd() / 16 ? LargestNursery() : UsualNursery();
    target = best < 3 * target ? best : 3 * target;
  }

  // What was allocated last has had no time to die, so it stays young for one more collection. That
  // is wasted when it would fill the nursery.
  policy.aging = survived < NurseryShare() / 2 ? allocated / 8 + 4 * survived : 0;
}

/// After a full collection, given what generation 1 held before it.
inline void NoteFullCollection(std::size_t old_before) {
  policy.old_was_garbage = heap_state.used < old_before / 2;
  policy.old_after_full = heap_state.used;
  policy.full_is_due = false;
}

/// Where the survivors that stay young begin. Allocation has just reached the arena's end.
inline Granule NewestObjects() { return policy.aging < ArenaEnd() ? ArenaEnd() - policy.aging : 0; }

/// A shorter run of the nursery costs more to start than it saves.
inline std::size_t ShortestRun() { return policy.nursery_target < 256 ? 1 : 16; }

/// A young collection is wasted unless generation 1 can take as many survivors as the last one had.
/// And once that generation has doubled at the nursery's expense, it probably holds garbage.
inline bool IsFullDue() {
  const HeapState& heap = heap_state;
  const std::size_t old_used = heap.used - heap.young_used;
  if (NurseryShare() < policy.nursery_target && old_used > 2 * policy.old_after_full) return true;
  return heap.room.ran_out || heap.nursery - old_used < heap.room.taken;
}

/// A program that asks for large blocks must not have its free memory split in the middle.
inline void NoteRequest(std::size_t granules) {
  if (granules > ArenaEnd() / 8) policy.needs_large_blocks = true;
}

/// Copying such an object costs more than its early death could save.
inline bool IsLarge(std::size_t granules) { return granules > policy.nursery_target / 2; }

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_POLICY_HPP_

// The order of a collection's phases.

#include "collector.hpp"

#include "phases.hpp"
#include "policy.hpp"
#include "stacks.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

void DestroyUnreached(bool destructors) {
  if (heap_state.update_weak != nullptr) heap_state.update_weak();
  Sweep(destructors);
  FileRecentSlots();
}

}  // namespace

void Evacuate(std::size_t largest, const Word* stack) {
  const bool destructors = heap_state.young_destructible != nullptr;
  heap_state.young_destructible = nullptr;
  HoldObjectsInUse(largest, stack);
  Trace(Survivors::kMoveToOld);
  DestroyUnreached(destructors);
}

void CollectYoung(const Word* stack) {
  HeapState& heap = heap_state;
  const std::size_t old_used = heap.used -= heap.young_used;
  heap.condemned = Nursery();
  Evacuate(heap.largest_young, stack);
  AdaptNursery(heap.young_used, heap.used - old_used);
  heap.young_used = heap.used - old_used - heap.room.taken;
  PlaceNursery(NurseryShare());
  heap.policy.full_is_due = IsFullDue();
  ++heap.collections[0];
}

void CollectAll(const Word* stack) {
  HeapState& heap = heap_state;
  const std::size_t old_before = heap.used - heap.young_used;
  heap.condemned = WholeArena();
  do {
    heap.used = heap.released = 0;
    Trace(Survivors::kStay);
    DestroyUnreached(true);
  } while (heap.released != 0);

  heap.condemned.begin = heap.old_cursor = Live().NextClear(0, ArenaEnd());
  HoldObjectsInUse(heap.trace.largest, stack);
  heap.packed_end = heap.old_end = Compact();
  RaiseOldEnd(ArenaEnd() - NurseryShare() - Live().Count(heap.old_end, ArenaEnd()));
  heap.young_used = Live().Count(heap.old_end, ArenaEnd());
  heap.nursery = heap.old_end;
  PlaceNursery(NurseryShare());
  RebuildDirtyList(heap.nursery);

  // The nursery may have taken in any object that stayed.
  heap.largest_young = heap.young_used + kSmallGranules;
  heap.young_destructible = heap.young_used != 0 ? &heap : nullptr;
  NoteFullCollection(old_before);
  ++heap.collections[0];
  ++heap.collections[1];
}

}  // namespace tenure::internal

void tenure::GC::Collect(int generation) noexcept {
  using namespace internal;
  CheckCaller();
  if (heap_state.users.no_collect_scopes != 0) Fail(Fault::kCollectForbidden);
  const Collection full = heap_state.stress != nullptr ? heap_state.stress : CollectAll;
  heap_state.newest = ArenaEnd();
  Run(generation <= 0 ? CollectYoung : full);
}

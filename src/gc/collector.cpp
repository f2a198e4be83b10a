// The order of a collection's phases.

#include "collector.hpp"

#include "../port/stack.hpp"
#include "phases.hpp"
#include "policy.hpp"
#include "space.hpp"
#include "stacks.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

void DestroyUnreached(Range condemned, bool destructors) {
  if (heap_state.update_weak != nullptr) heap_state.update_weak(condemned);
  Sweep(condemned, destructors);
  FileRecentSlots();
}

}  // namespace

bool Evacuate(Range condemned, std::size_t largest, const Word* stack) {
  const bool destructors = heap_state.young_destructible != nullptr || condemned.begin == 0;
  heap_state.young_destructible = nullptr;
  HoldObjectsInUse(condemned, largest, stack);
  const bool all_had_room = Trace(condemned, Survivors::kMoveToOld);
  DestroyUnreached(condemned, destructors);
  return all_had_room;
}

void CollectYoung(const Word* stack) {
  HeapState& heap = heap_state;
  const std::size_t allocated = heap.young_used;
  const std::size_t old_used = heap.used -= allocated;
  const bool all_had_room = Evacuate(Nursery(), heap.largest_young, stack);
  AdaptNursery(allocated, heap.used - old_used);
  PlaceNursery();
  heap.full_is_due = !all_had_room || !OldHasRoomFor(heap.used - old_used);
  ++heap.collections[0];
}

void CollectAll(const Word* stack) {
  HeapState& heap = heap_state;
  do {
    heap.used = heap.released = 0;
    Trace(WholeArena(), Survivors::kStay);
    DestroyUnreached(WholeArena(), true);
  } while (heap.released != 0);

  const Granule first_gap = Live().NextClear(0, ArenaEnd());
  HoldObjectsInUse({first_gap, ArenaEnd()}, ArenaEnd(), stack);
  heap.nursery = heap.old_end = Compact(first_gap);
  heap.old_cursor = first_gap;
  PlaceNursery();
  heap.largest_young = heap.young_used > kSmallGranules ? heap.young_used : kSmallGranules;
  RebuildDirtyList(Nursery());
  heap.young_destructible = heap.young_used != 0 ? &heap : nullptr;
  heap.full_is_due = false;
  ++heap.collections[0];
  ++heap.collections[1];
}

void Run(Collection collection) {
  CloseRun();
  FileRecentSlots();
  heap_state.collecting = true;
  port::CallWithRegistersOnStack(collection);
  heap_state.collecting = false;
}

}  // namespace tenure::internal

void tenure::GC::Collect() noexcept { Collect(GetMaxGeneration()); }

void tenure::GC::Collect(int generation) noexcept {
  using namespace internal;
  CheckCaller();
  if (heap_state.users.no_collect_scopes != 0) Fail(Fault::kCollectForbidden);
  const Collection full = heap_state.stress != nullptr ? heap_state.stress : CollectAll;
  Run(generation <= 0 ? CollectYoung : full);
}

// Stress mode. Compaction alone leaves most objects where they are, so every other collection also
// lifts them into the free space above, and the next slides them back.

#include "collector.hpp"
#include "space.hpp"
#include "tenure/gc/control.hpp"

namespace tenure::internal {
namespace {

constexpr Word kPoison = ~Word{0} / 0xFF * 0xDB;

void PoisonFreeSpace(Range within) {
  for (Granule at = within.begin; (at = Live().NextClear(at, within.end)) != within.end;) {
    for (const Granule end = Live().NextSet(at, within.end); at != end; ++at) {
      *WordAt(2 * at) = *WordAt(2 * at + 1) = kPoison;
    }
  }
}

// Moves the compacted objects up, as far as there is room: above `floor` if they all fit there.
void Lift(Granule floor, const Word* stack) {
  HeapState& heap = heap_state;
  const Granule end = heap.packed_end;
  heap.condemned = {0, end};
  heap.newest = ArenaEnd();
  heap.old_cursor = floor > end && floor + end <= heap.nursery ? floor : end;
  heap.used -= Live().Count(0, end);
  RebuildDirtyList(0);
  Evacuate(ArenaEnd(), stack);
  heap.young_destructible = &heap;  // That forgot the objects that stayed in the nursery.
  RebuildDirtyList(heap.nursery);
}

void CollectUnderStress(const Word* stack) {
  const Range old{0, heap_state.old_end};
  const Range young{heap_state.nursery, ArenaEnd()};
  CollectAll(stack);
  if (heap_state.collections[1] % 2 != 0) Lift(old.end, stack);
  PoisonFreeSpace({0, old.end > heap_state.old_end ? old.end : heap_state.old_end});
  PoisonFreeSpace(young);
}

}  // namespace
}  // namespace tenure::internal

void tenure::GC::SetStress(bool on) noexcept {
  using namespace internal;
  if (on && heap_state.words == 0) Fail(Fault::kNoHeap);
  CloseRun();
  heap_state.stress = on ? CollectUnderStress : nullptr;
}

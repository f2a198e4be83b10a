// Stress mode. Compaction alone leaves most objects where they are, so every other collection also
// lifts them into the free space above, and the next slides them back.

#include "collector.hpp"
#include "space.hpp"
#include "tenure/gc/control.hpp"

namespace tenure::internal {
namespace {

constexpr Word kPoison = ~Word{0} / 0xFF * 0xDB;

void PoisonFreeSpace(Range within) {
  for (Range run; (run = FindRun(within, 1)).size() != 0; within.begin = run.end) {
    for (std::size_t index = 2 * run.begin; index != 2 * run.end; ++index) *WordAt(index) = kPoison;
  }
}

// Moves the objects below `old_end` to `floor` or above, as far as there is room.
void Lift(Granule floor, const Word* stack) {
  HeapState& heap = heap_state;
  const Range condemned{0, heap.old_end};
  heap.old_cursor = floor > condemned.end ? floor : condemned.end;
  heap.used -= Live().Count(condemned.begin, condemned.end);
  RebuildDirtyList(condemned);
  Evacuate(condemned, ArenaEnd(), stack);
  heap.young_destructible = &heap;  // That forgot the objects that stayed in the nursery.
  RebuildDirtyList(Nursery());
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

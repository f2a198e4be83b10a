#include "space.hpp"

namespace tenure::internal {

Range FindRun(Range within, std::size_t granules) {
  for (Range run{0, within.begin}; run.end < within.end;) {
    run.begin = Live().NextClear(run.end, within.end);
    run.end = Live().NextSet(run.begin, within.end);
    if (run.size() >= granules) return run;
  }
  return {0, 0};
}

void RecordAllocations() {
  HeapState& heap = heap_state;
  Live().Set(heap.run_begin, heap.cursor);
  heap.used += heap.cursor - heap.run_begin;
  heap.young_used += heap.cursor - heap.run_begin;
  heap.run_begin = heap.cursor;
  if (heap.used > heap.peak) heap.peak = heap.used;
}

void CloseRun() {
  RecordAllocations();
  heap_state.limit = heap_state.cursor;
}

void OccupyOld(Range range) {
  Live().Set(range.begin, range.end);
  heap_state.used += range.size();
  heap_state.old_cursor = range.end;
  if (range.end > heap_state.old_end) heap_state.old_end = range.end;
}

void PlaceNursery() {
  HeapState& heap = heap_state;
  // The rest is for the survivors.
  std::size_t wanted = (ArenaEnd() - heap.used) / 4 * 3;
  if (wanted > heap.nursery_target) wanted = heap.nursery_target;

  // Each step makes up for the objects that the last one took in.
  Granule boundary = ArenaEnd();
  heap.young_used = 0;
  while (wanted != 0 && boundary > heap.old_end) {
    const Granule end = boundary;
    boundary = end - heap.old_end > wanted ? end - wanted : heap.old_end;
    wanted = Live().Count(boundary, end);
    heap.young_used += wanted;
  }

  // Objects that stayed in place and are now below the boundary have become old.
  Granule at = heap.nursery > heap.old_end ? heap.nursery : heap.old_end;
  while ((at = Live().NextSet(at, boundary)) != boundary) {
    at = heap.old_end = Live().NextClear(at, boundary);
  }
  heap.nursery = heap.run_begin = heap.cursor = heap.limit = boundary;
}

void RebuildDirtyList(Range targets) {
  heap_state.first_dirty = kEndOfList;
  for (BlockNote* note = heap_state.notes + BlocksFor(ArenaEnd()); note != heap_state.notes;) {
    (--note)->next = {0, 0};
    KeepLoop(note);
  }
  if (Live().NextSet(targets.begin, targets.end) == targets.end) return;
  Slots().ForEach(0, heap_state.words, [targets](std::size_t index) {
    if (targets.Contains(TargetOf(*WordAt(index)))) MarkDirty(index);
  });
}

}  // namespace tenure::internal

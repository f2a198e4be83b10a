#include "space.hpp"

namespace tenure::internal {

Granule FindFree(Granule begin, Granule end, std::size_t size) {
  for (;;) {
    const Granule free = Live().NextClear(begin, end);
    if (end - free < size) return kNowhere;
    begin = Live().NextSet(free, free + size);
    if (begin == free + size) return free;
  }
}

void RecordAllocations() {
  HeapState& heap = heap_state;
  if (heap.words == 0) return;  // There are no maps, and even an empty range touches one.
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

void OccupyOld(Granule begin, Granule end) {
  heap_state.used += end - begin;
  heap_state.old_cursor = end;
  if (end > heap_state.old_end) heap_state.old_end = end;
  Live().Set(begin, end);
}

void PlaceNursery(std::size_t wanted) {
  HeapState& heap = heap_state;
  // Each step makes up for the objects that the last one took in.
  Granule begin = ArenaEnd();
  heap.young_used = 0;
  while (wanted != 0 && begin > heap.old_end) {
    const Granule end = begin;
    begin = end - heap.old_end > wanted ? end - wanted : heap.old_end;
    wanted = Live().Count(begin, end);
    heap.young_used += wanted;
  }

  // What is young stays young, or it would stop the nursery from growing back.
  const Granule boundary = Live().NextSet(heap.nursery, begin);
  heap.young_used += Live().Count(boundary, begin);
  SetNursery(boundary);
  heap.run_begin = heap.cursor = heap.limit = begin;
}

void RaiseOldEnd() {
  HeapState& heap = heap_state;
  for (Granule at = heap.old_end; (at = Live().NextSet(at, heap.nursery)) != heap.nursery;) {
    at = heap.old_end = Live().NextClear(at, heap.nursery);
  }
}

void SetNursery(Granule boundary) {
  HeapState& heap = heap_state;
  heap.nursery = heap.run_begin = heap.cursor = heap.limit = boundary;
  const std::size_t unit = (2 * boundary + kBitsPerUnit - 1) / kBitsPerUnit;
  const std::size_t word = unit * kBitsPerUnit;
  heap.young_base = heap.base + word * kWordBytes;
  heap.young_words = word < heap.words ? heap.words - word : 0;
  heap.young_slots = heap.slots + unit;
}

void RebuildDirtyList(Granule begin, Granule end) {
  heap_state.first_dirty = kEndOfList;
  for (BlockNote* note = heap_state.notes + BlocksFor(ArenaEnd()); note != heap_state.notes;) {
    (--note)->next = {0, 0};
    KeepLoop(note);
  }
  if (Live().NextSet(begin, end) == end) return;
  Slots().ForEach(0, heap_state.words, [targets = Range{begin, end}](std::size_t index) {
    if (targets.Contains(TargetOf(*WordAt(index)))) MarkDirty(index);
  });
}

}  // namespace tenure::internal

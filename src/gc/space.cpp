#include "space.hpp"

namespace tenure::internal {

Granule FindFree(Granule begin, Granule end, std::size_t size) {
  for (;;) {
    const Granule free = Live().NextClear(begin, end);
    if (end - free < size) return kNowhere;
    begin = Live().NextSet(free, free + size);
    if (begin == free + size) return free;
    if (kFavourSpeed) begin = Live().PreviousSet(free + size - 1);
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

void RecordCopies() {
  auto& room = heap_state.room;
  if (room.begin != room.cursor) OccupyOld(room.begin, room.cursor);
  room.taken += room.cursor - room.begin;
  room.begin = room.cursor;
}

bool FindRoom(std::size_t size) {
  HeapState& heap = heap_state;
  auto& room = heap.room;
  if (room.ran_out) return false;
  RecordCopies();
  const Granule at = FindFree(room.end, heap.nursery, size);
  room.ran_out = at == kNowhere;
  room.end = room.cursor;
  if (room.ran_out) return false;
  room.begin = room.cursor = at;
  room.end = at < heap.old_end ? Live().NextSet(at, heap.nursery) : heap.nursery;
  return true;
}

void PlaceNursery(std::size_t wanted) {
  HeapState& heap = heap_state;
  const std::size_t size = wanted + heap.young_used;
  const Granule begin = ArenaEnd() - heap.old_end > size ? ArenaEnd() - size : heap.old_end;

  // What is young stays young, or it would stop the nursery from growing back.
  SetNursery(Live().NextSet(heap.nursery, begin));
  heap.run_begin = heap.cursor = heap.limit = begin;
}

void RaiseOldEnd(Granule limit) {
  Granule& end = heap_state.old_end;
  for (Granule at = 0; (at = Live().NextSet(end, limit)) != limit;) {
    end = Live().NextClear(at, ArenaEnd());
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

void RebuildDirtyList(Granule begin) {
  heap_state.first_dirty = kEndOfList;
  for (BlockNote* note = heap_state.notes + BlocksFor(ArenaEnd()); note != heap_state.notes;) {
    (--note)->next = {0, 0};
    KeepLoop(note);
  }
  if (Live().NextSet(begin, ArenaEnd()) == ArenaEnd()) return;
  Slots().ForEach(0, heap_state.words, [begin](std::size_t index) {
    if (GranuleOf(*WordAt(index)) >= begin) MarkDirty(index);
  });
}

}  // namespace tenure::internal

// One check for each of the heap's structures. None of them trusts what another has yet to check.

#include "roots.hpp"
#include "space.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {
namespace {

bool CountsAreSound() {
  const HeapState& heap = heap_state;
  return heap.old_end <= heap.nursery && heap.nursery <= heap.cursor && heap.cursor <= heap.limit &&
         heap.limit <= ArenaEnd() && Live().NextSet(heap.cursor, heap.limit) == heap.limit &&
         Live().Count(0, ArenaEnd()) == heap.used &&
         Live().Count(heap.nursery, ArenaEnd()) == heap.young_used;
}

// The objects tile the occupied granules exactly, and none straddles the generations.
bool ObjectsAreSound() {
  constexpr Word kLongest = ~Word{0} / 2;  // In bytes. More could wrap round to a plausible size.
  Granule end = 0;
  for (Granule start; (start = Starts().NextSet(end, ArenaEnd())) != ArenaEnd();) {
    const Object object(start);
    if (Live().NextSet(end, ArenaEnd()) != start) return false;
    if ((object.header() & Object::kHeld) != 0 || object.is_forwarded()) return false;
    if (object.header() <= Object::kFlags || Slots().Test(2 * start)) return false;
    const TypeInfo& type = object.type();
    if (type.elements_offset != 0 && *object.payload() > kLongest / type.size) return false;
    if (object.granules() > ArenaEnd() - start) return false;
    end = start + object.granules();
    if (Live().NextClear(start, end) != end || Starts().NextSet(start + 1, end) != end)
      return false;
    if (start < heap_state.nursery && heap_state.nursery < end) return false;
    if (start >= heap_state.nursery && object.granules() > heap_state.largest_young) return false;
  }
  return Live().NextSet(end, ArenaEnd()) == ArenaEnd();
}

bool RefersToObject(Word value) {
  if (GranuleOf(value) >= ArenaEnd()) value -= WeakBias();
  const Granule target = GranuleOf(value);
  if (target >= ArenaEnd() || !Live().Test(target)) return false;
  const Object object = Object::Around(target);
  return value - reinterpret_cast<Word>(object.payload()) < object.payload_bytes();
}

bool DirtyListIsSound() {
  std::size_t listed = 0;
  for (std::size_t block = 0; block != BlocksFor(ArenaEnd()); ++block) {
    if (heap_state.notes[block].next.pending != 0) return false;
    if (heap_state.notes[block].next.dirty != 0) ++listed;
  }
  BlockLink link = heap_state.first_dirty;
  for (; listed != 0 && link - 1U < BlocksFor(ArenaEnd()); --listed) {
    link = heap_state.notes[link - 1].next.dirty;
  }
  return listed == 0 && link == kEndOfList;
}

bool FieldsAreSound() {
  bool sound = true;
  Slots().ForEach(0, heap_state.words, [&sound](std::size_t index) {
    const Word value = *WordAt(index);
    const bool old_to_young = !Nursery().Contains(index / 2) && Nursery().Contains(TargetOf(value));
    sound = sound && Live().Test(index / 2) && RefersToObject(value) &&
            (!old_to_young || heap_state.notes[index / kBlockWords].next.dirty != 0);
  });
  return sound;
}

bool RootsAreSound() {
  bool sound = *RecentBottom() == kNoSlot;
  for (const RootPage* page = heap_state.pages; page != heap_state.pages_end; ++page) {
    sound =
        sound && page->slots != 0 && (page == heap_state.pages || page[-1].address < page->address);
  }
  if (!sound) return false;
  ForEachRoot([&sound](const AnyWord* slot) { sound = sound && RefersToObject(*slot); });
  for (const SlotAddress* recent = heap_state.recent_top; *recent != kNoSlot; --recent) {
    sound = sound && RefersToObject(*reinterpret_cast<const AnyWord*>(*recent));
  }
  for (const Anchor* pin = heap_state.users.pins; pin != nullptr; pin = pin->next()) {
    sound = sound && RefersToObject(pin->target());
  }
  return sound;
}

}  // namespace
}  // namespace tenure::internal

bool tenure::GC::Verify() noexcept {
  using namespace internal;
  if (heap_state.words == 0) return true;
  if (heap_state.collecting) Fail(Fault::kHeapInDestructor);
  RecordAllocations();
  return CountsAreSound() && ObjectsAreSound() && DirtyListIsSound() && FieldsAreSound() &&
         RootsAreSound();
}

// Follows slots depth first, without recursion. The slots still to follow wait in the spare part of
// the root area. When that is full, their block goes on a list and is searched again later, so the
// time stays linear and the memory constant.
//
// The steps are small functions on purpose: merged, they need more registers than the core has.

#include "phases.hpp"
#include "roots.hpp"
#include "space.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {
namespace {

constexpr auto& trace = heap_state.trace;

// Up to this size, reading every word is quicker than asking the map whether any is a slot.
constexpr std::size_t kScanOutright = 4;

TENURE_INTERNAL_FAST bool IsCondemned(Word address) { return address - trace.low < trace.bytes; }

[[gnu::noinline]] void Remember(const AnyWord* slot) {
  const std::size_t index = WordIndex(slot);
  if (index < heap_state.words) MarkDirty(index);
}

TENURE_INTERNAL_FAST bool RefersToCondemned(const AnyWord* slot, Word value) {
  if (IsCondemned(value)) return true;
  if (IsCondemned(value - WeakBias())) Remember(slot);
  return false;
}

[[gnu::noinline]] void Postpone(const AnyWord* slot) {
  const std::size_t block = WordIndex(slot) / kBlockWords;
  BlockLink& next = heap_state.notes[block].next.pending;
  if (next != 0) return;
  next = trace.first_pending;
  trace.first_pending = static_cast<BlockLink>(block + 1);
}

TENURE_INTERNAL_FAST void Queue(AnyWord* slot, Word value) {
  if (!RefersToCondemned(slot, value)) return;
  if (static_cast<void*>(trace.top + 1) == heap_state.pages) return Postpone(slot);
  *++trace.top = SlotAddress{reinterpret_cast<Word>(slot)};
}

// Most words are plainly no slot, which spares looking in the map.
TENURE_INTERNAL_FAST bool MayBeSlot(Word value) { return value - heap_state.base < 2 * WeakBias(); }

TENURE_INTERNAL_FAST bool HasNoSlots(Granule start, std::size_t size) {
  return size > kScanOutright &&
         Slots().NextSet(2 * start, 2 * (start + size)) == 2 * (start + size);
}

[[gnu::noinline]] void Keep(Granule start) {
  const Object object(start);
  const std::size_t size = object.granules();
  Live().SetFew(start, size);
  heap_state.used += size;
  if (trace.evacuating) {
    object.header() = (object.header() & ~Object::kHeld) | Object::kAged;
    if (MayHaveDestructor(object.type())) heap_state.young_destructible = &object.type();
  }
  if (HasNoSlots(start, size)) return;
  for (std::size_t index = 2 * (start + size); --index != 2 * start;) {
    const Word value = *WordAt(index);
    if (value != 0 && Slots().Test(index)) Queue(WordAt(index), value);
  }
}

void CloseRoom() {
  if (trace.room_begin != trace.room_cursor) OccupyOld(trace.room_begin, trace.room_cursor);
}

[[gnu::noinline]] bool FindRoom(std::size_t size) {
  if (trace.out_of_room) return false;
  CloseRoom();
  const Granule at = FindFree(trace.room_end, heap_state.nursery, size);
  trace.out_of_room = at == kNowhere;
  if (trace.out_of_room) {
    trace.room_begin = trace.room_end = trace.room_cursor;
    return false;
  }
  trace.room_begin = trace.room_cursor = at;
  trace.room_end =
      at < heap_state.old_end ? Live().NextSet(at, heap_state.nursery) : heap_state.nursery;
  return true;
}

// Maps and queues the slots of a copy. The original's are left for the sweep.
[[gnu::noinline]] void QueueCopiedSlots(std::size_t from, std::size_t to, std::size_t words) {
  for (std::size_t offset = words; --offset != 0;) {
    AnyWord* const word = WordAt(to + offset);
    const Word value = *word;
    if (!MayBeSlot(value) || !Slots().Test(from + offset)) continue;
    Slots().Set(to + offset);
    Queue(word, value);
  }
}

// Gives false if the object has to stay.
[[gnu::noinline]] bool Move(Granule start) {
  const Object object(start);
  if ((object.header() & Object::kAged) == 0 && heap_state.newest.Contains(start)) return false;
  if (object.MustStay()) return false;
  const std::size_t size = object.granules();
  if (!TENURE_INTERNAL_LIKELY(trace.room_cursor + size <= trace.room_end) && !FindRoom(size)) {
    return false;
  }
  const Granule place = trace.room_cursor;
  trace.room_cursor += size;
  Starts().Set(place);
  CopyGranules(start, place, size);
  object.Forward((place - start) * kGranuleBytes);
  if (!HasNoSlots(start, size)) QueueCopiedSlots(2 * start, 2 * place, 2 * size);
  return true;
}

// Follows this slot, which refers to a condemned object, and all that it leads to.
[[gnu::noinline]] void Follow(AnyWord* slot) {
  for (;; --trace.top) {
    Granule start = GranuleOf(*slot);
    const bool kept = Live().Test(start);
    // The search for the start is as long as the object, so it is made only until that is kept.
    if (!kept && !TENURE_INTERNAL_LIKELY(Starts().Test(start))) start = Starts().PreviousSet(start);
    const Object object(start);
    if (!trace.evacuating) {
      if (!kept) Keep(start);
    } else if (!kept && (object.is_forwarded() || Move(start))) {
      *slot += object.distance_moved();
    } else {
      if (!kept) Keep(start);
      Remember(slot);
    }
    slot = reinterpret_cast<AnyWord*>(*trace.top);
    if (slot == nullptr) return;
  }
}

TENURE_INTERNAL_FAST void FollowIfCondemned(AnyWord* slot) {
  if (RefersToCondemned(slot, *slot)) Follow(slot);
}

// A condemned slot counts only in an object that has been reached and kept.
[[gnu::noinline]] void FollowPendingBlocks() {
  while (trace.first_pending != kEndOfList) {
    const std::size_t first = (trace.first_pending - 1U) * kBlockWords;
    BlockLink& next = heap_state.notes[first / kBlockWords].next.pending;
    trace.first_pending = next;
    next = 0;
    Slots().ForEach(first, first + kBlockWords, [](std::size_t index) {
      AnyWord* const slot = WordAt(index);
      if (IsCondemned(reinterpret_cast<Word>(slot)) && !Live().Test(index / 2)) return;
      FollowIfCondemned(slot);
    });
  }
}

void FollowHeld(Word address) { FollowIfCondemned(&address); }

[[gnu::noinline]] void FollowRoots() {
  for (const Unfinished* object = heap_state.unfinished; object != nullptr;
       object = object->outer) {
    FollowHeld(reinterpret_cast<Word>(object->payload));
  }
  for (const Anchor* pin = heap_state.users.pins; pin != nullptr; pin = pin->next()) {
    FollowHeld(pin->target());
  }
  ForEachRoot(FollowIfCondemned);
}

// The dirty blocks become pending, except that a wholly condemned one cannot hold a root.
void TakeDirtyList() {
  const Range& condemned = heap_state.condemned;
  trace.first_pending = kEndOfList;
  while (heap_state.first_dirty != kEndOfList) {
    const Granule first = (heap_state.first_dirty - 1U) * kBlockGranules;
    BlockLink& next = heap_state.notes[first / kBlockGranules].next.dirty;
    heap_state.first_dirty = next;
    next = 0;
    if (first < condemned.begin || condemned.end != ArenaEnd()) Postpone(WordAt(2 * first));
  }
}

}  // namespace

void Trace(Survivors survivors) {
  const Range& condemned = heap_state.condemned;
  trace.low = reinterpret_cast<Word>(WordAt(2 * condemned.begin));
  trace.bytes = condemned.size() * kGranuleBytes;
  trace.top = RecentBottom();
  trace.room_begin = trace.room_cursor = trace.room_end = heap_state.old_cursor;
  trace.evacuating = survivors == Survivors::kMoveToOld;
  trace.out_of_room = false;
  TakeDirtyList();
  Live().Clear(condemned.begin, condemned.end);
  FollowRoots();
  FollowPendingBlocks();
  CloseRoom();
}

}  // namespace tenure::internal

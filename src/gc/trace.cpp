// Follows slots depth first, without recursion, in batches of up to 32 neighbouring words. The
// batches still to follow wait in the spare part of the root area. When that is full, their blocks
// go on a list and are searched again later, so the time stays linear and the memory constant.

#include "phases.hpp"
#include "roots.hpp"
#include "space.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure::internal {
namespace {

constexpr auto& trace = heap_state.trace;
constexpr auto& room = heap_state.room;

// It has a root page's shape, but may begin at any word.
using Batch = RootPage;

// The granules that one unit of the slot map describes.
constexpr std::size_t kPerUnit = kBitsPerUnit / 2;

// No object has these slots, because its first word is its header.
constexpr Bits kStays = kAllBits;

// For a weak slot, which must be looked at again wherever in the arena it lies.
[[gnu::noinline]] void RememberIfCondemned(const AnyWord* slot) {
  const std::size_t index = WordIndex(slot);
  if (index < heap_state.words && heap_state.condemned.Contains(GranuleOf(*slot) - ArenaEnd())) {
    MarkDirty(index);
  }
}

// For a slot whose object is kept, and so may still be young.
TENURE_INTERNAL_FAST void RememberIfOld(const AnyWord* slot) {
  const Word offset = reinterpret_cast<Word>(slot) - heap_state.base;
  if (!TENURE_INTERNAL_LIKELY(offset / kGranuleBytes >= heap_state.nursery)) {
    MarkDirty(offset / kWordBytes);
  }
}

void PostponeBlock(std::size_t block) {
  BlockLink& next = heap_state.notes[block].next.pending;
  if (next != 0) return;
  next = trace.first_pending;
  trace.first_pending = static_cast<BlockLink>(block + 1);
}

[[gnu::noinline]] void Postpone(std::size_t first_word, Bits slots) {
  while (slots != 0) PostponeBlock((first_word + TakeFirstBit(slots)) / kBlockWords);
}

// Gives the first batch of the slots of an object that now lies at `to`, and postpones the rest.
// If it has moved, its slots are registered there too.
[[gnu::noinline]] Bits TakeSlots(Granule from, Granule to, std::size_t size) {
  for (std::size_t offset = (size - 1) / kPerUnit * kBitsPerUnit;; offset -= kBitsPerUnit) {
    const Bits slots = Slots().Read(2 * from + offset, 2 * size - offset);
    if (slots != 0 && to != from) Slots().Flip(2 * to + offset, slots);
    if (offset == 0) return slots;
    if (slots != 0) Postpone(2 * to + offset, slots);
  }
}

// Copies an object to the room, unless it must stay. The original keeps its slots, for the sweep.
[[gnu::noinline]] Bits Promote(Granule start, std::size_t size) {
  const Object object(start);
  if (object.MustStay()) return kStays;
  const Granule place = room.cursor;
  room.cursor += size;
  Starts().Set(place);
  object.CopyAndForward((place - start) * kGranuleBytes, size);
  if (!kFavourSpeed || size > kPerUnit) return TakeSlots(start, place, size);
  const Bits slots = Slots().Read(2 * start, 2 * size);
  if (slots != 0) Slots().Flip(2 * place, slots);
  return slots;
}

TENURE_INTERNAL_FAST bool IsToBePromoted(Granule start, Word header, std::size_t size) {
  if (start >= heap_state.newest && (header & Object::kAged) == 0) return false;
  return TENURE_INTERNAL_LIKELY(room.cursor + size <= room.end) ||
         ((header & Object::kHeld) == 0 && FindRoom(size));
}

// For an object that stays in the nursery.
TENURE_INTERNAL_FAST void Age(const Object& object) {
  const TypeInfo& type = object.type();
  object.header() = (object.header() & ~Object::kHeld) | Object::kAged;
  if (type.destroy != nullptr) heap_state.young_destructible = &type;
}

// Marks an object where it is, and gives the first batch of its slots.
TENURE_INTERNAL_FAST Bits Keep(Granule start, std::size_t size) {
  heap_state.used += size;
  if (kFavourSpeed && TENURE_INTERNAL_LIKELY(start % kPerUnit + size <= kPerUnit)) {
    Live().unit(start / kBitsPerUnit) |= port::RotateRight(FirstBits(size), start);
    return (Slots().unit(start / kPerUnit) << (start % kPerUnit * 2)) & FirstBits(2 * size);
  }
  if (size > trace.largest) trace.largest = size;
  Live().Set(start, start + size);
  if (!kFavourSpeed || size > kPerUnit) return TakeSlots(start, start, size);
  return Slots().Read(2 * start, 2 * size);
}

// Copies or keeps the object that this slot refers to, if it is condemned and no other slot has.
// Gives the first batch of its slots.
TENURE_INTERNAL_FAST Batch Reach(AnyWord* slot, bool evacuating) {
  Granule start = GranuleOf(*slot);
  if (evacuating && start < heap_state.condemned.begin) return {};
  if (!TENURE_INTERNAL_LIKELY(start < heap_state.condemned.end)) {
    RememberIfCondemned(slot);
    return {};
  }
  if (Live().Test(start)) {
    if (evacuating) RememberIfOld(slot);
    return {};
  }
  if (!TENURE_INTERNAL_LIKELY(Starts().Test(start))) start = Starts().PreviousSet(start);
  const Object object(start);
  const auto address = reinterpret_cast<Word>(&object.header());
  Bits slots = 0;
  if (!evacuating || !object.is_forwarded()) {
    const std::size_t size = object.granules();
    const bool promote = evacuating && IsToBePromoted(start, object.header(), size);
    slots = promote ? Promote(start, size) : kStays;
    if (slots == kStays) {
      if (evacuating) {
        Age(object);
        RememberIfOld(slot);
      }
      return {address, Keep(start, size)};
    }
  }
  *slot += object.distance_moved();
  return {address + object.distance_moved(), slots};
}

// There is always room for the first batch to wait, so only batches in the arena are postponed.
TENURE_INTERNAL_FAST void FollowAs(bool evacuating, Word address, Bits slots) {
  Batch* top = SpareRoom();
  *top++ = {0, 0};  // Taking this back ends the loop.
  while (slots != 0) {
    const Batch next = Reach(reinterpret_cast<AnyWord*>(address) + TakeFirstBit(slots), evacuating);
    if (next.slots == 0) {
      if (slots != 0) continue;
      --top;
      address = top->address;
      slots = top->slots;
    } else if (TENURE_INTERNAL_LIKELY(slots == 0 || top != heap_state.pages)) {
      if (slots != 0) *top++ = {address, slots};
      address = next.address;
      slots = next.slots;
    } else {
      Postpone(WordsAbove(heap_state.base, next.address), next.slots);
    }
  }
}

// Follows these slots, and all that they lead to. Marking alone is quicker in a loop of its own.
[[gnu::noinline]] void Follow(Word address, Bits slots) {
  if (kFavourSpeed && !trace.evacuating) return FollowAs(false, address, slots);
  FollowAs(trace.evacuating, address, slots);
}

// A condemned slot counts only in an object that has been reached and kept.
void FollowUnit(std::size_t unit, Bits live) {
  Follow(reinterpret_cast<Word>(WordAt(unit * kBitsPerUnit)), Slots().unit(unit) & WordsOf(live));
}

void FollowPendingBlocks() {
  while (trace.first_pending != kEndOfList) {
    const std::size_t block = trace.first_pending - 1U;
    BlockLink& next = heap_state.notes[block].next.pending;
    trace.first_pending = next;
    next = 0;
    RecordCopies();
    const Bits live = Live().unit(block);
    FollowUnit(2 * block, live >> 16);
    FollowUnit(2 * block + 1, live & 0xFFFF);
  }
}

void FollowHeld(Word address) { Follow(reinterpret_cast<Word>(&address), BitFor(0)); }

void FollowRoots() {
  for (const Unfinished* object = heap_state.unfinished; object != nullptr;
       object = object->outer) {
    FollowHeld(reinterpret_cast<Word>(object->payload));
  }
  for (const Anchor* pin = heap_state.users.pins; pin != nullptr; pin = pin->next()) {
    FollowHeld(pin->target());
  }
  for (const RootPage* page = heap_state.pages; page != heap_state.pages_end; ++page) {
    Follow(page->address, page->slots);
  }
}

// The dirty blocks become pending, except that a wholly condemned one cannot hold a root.
void TakeDirtyList() {
  const Range& condemned = heap_state.condemned;
  trace.first_pending = kEndOfList;
  while (heap_state.first_dirty != kEndOfList) {
    const std::size_t block = heap_state.first_dirty - 1U;
    BlockLink& next = heap_state.notes[block].next.dirty;
    heap_state.first_dirty = next;
    next = 0;
    if (block * kBlockGranules < condemned.begin || condemned.end != ArenaEnd()) {
      PostponeBlock(block);
    }
  }
}

}  // namespace

void Trace(Survivors survivors) {
  ResetRoom();
  trace.evacuating = survivors == Survivors::kMoveToOld;
  trace.largest = kPerUnit;
  TakeDirtyList();
  Live().Clear(heap_state.condemned.begin, heap_state.condemned.end);
  FollowRoots();
  FollowPendingBlocks();
  RecordCopies();
}

}  // namespace tenure::internal

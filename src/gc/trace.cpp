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

struct Tracer {
  Word low, bytes;  // The condemned range, as addresses.
  AnyWord* top;     // The last slot that waits. Under the first is a zero.
  Range room;       // What is left of the free run that survivors are copied to.
  Granule room_begin;
  BlockLink first_pending;
  bool evacuating;
  bool moving;  // The same, until generation 1 is full.
};

TENURE_INTERNAL_FAST void Remember(const AnyWord* slot) {
  const std::size_t index = WordIndex(slot);
  if (index < heap_state.words) MarkDirty(index);
}

[[gnu::noinline]] void Postpone(Tracer& tracer, const AnyWord* slot) {
  const std::size_t block = WordIndex(slot) / kBlockWords;
  BlockLink& next = heap_state.notes[block].next.pending;
  if (next != 0) return;
  next = tracer.first_pending;
  tracer.first_pending = static_cast<BlockLink>(block + 1);
}

TENURE_INTERNAL_FAST bool RefersToCondemned(const Tracer& tracer, const AnyWord* slot) {
  const Word offset = *slot - tracer.low;
  if (offset < tracer.bytes) return true;
  if (offset - WeakBias() < tracer.bytes) Remember(slot);
  return false;
}

// Queues the slots that `bits` picks from the 32 words at `words`.
TENURE_INTERNAL_FAST void Queue(Tracer& tracer, AnyWord* words, Bits bits) {
  do {
    AnyWord* const slot = words + TakeFirstBit(bits);
    if (!RefersToCondemned(tracer, slot)) continue;
    if (TENURE_INTERNAL_LIKELY(static_cast<void*>(tracer.top + 1) != heap_state.pages)) {
      *++tracer.top = reinterpret_cast<Word>(slot);
    } else {
      Postpone(tracer, slot);
    }
  } while (bits != 0);
}

// Queues the slots of an object that was at word `from`, and maps them at word `to` if it moved.
[[gnu::noinline]] void QueueFields(Tracer& tracer, std::size_t from, std::size_t to,
                                   std::size_t words) {
  for (;; from += kBitsPerUnit, to += kBitsPerUnit, words -= kBitsPerUnit) {
    if (const Bits bits = Slots().Read(from, words)) {
      if (to != from) Slots().Flip(to, bits);
      Queue(tracer, WordAt(to), bits);
    }
    if (TENURE_INTERNAL_LIKELY(words <= kBitsPerUnit)) return;
    asm("" : "+r"(from), "+r"(to));  // Few objects get here, so nothing is worth hoisting.
  }
}

void CloseRoom(const Tracer& tracer) {
  if (tracer.room_begin != tracer.room.begin) OccupyOld({tracer.room_begin, tracer.room.begin});
}

[[gnu::noinline]] bool FindRoom(Tracer& tracer, std::size_t size) {
  CloseRoom(tracer);
  tracer.room = FindRun({heap_state.old_cursor, heap_state.nursery}, size);
  tracer.room_begin = tracer.room.begin;
  tracer.moving = tracer.room.size() != 0;
  return tracer.moving;
}

[[gnu::noinline]] void Keep(Tracer& tracer, const AnyWord* slot, Granule start) {
  const Object object(start);
  const std::size_t size = object.granules();
  if (size < kBitsPerUnit) {
    Live().Flip(start, ~(kAllBits >> size));
  } else {
    Live().Set(start, start + size);
  }
  heap_state.used += size;
  if (tracer.evacuating) {
    object.header() &= ~Object::kHeld;
    if (MayHaveDestructor(object.type())) heap_state.young_destructible = &object.type();
    Remember(slot);
  }
  QueueFields(tracer, 2 * start, 2 * start, 2 * size);
}

[[gnu::noinline]] void MoveOrKeep(Tracer& tracer, AnyWord* slot, Granule start) {
  const Object object(start);
  const std::size_t size = object.granules();
  if (object.MustStay()) return Keep(tracer, slot, start);
  if (!TENURE_INTERNAL_LIKELY(size <= tracer.room.size()) && !FindRoom(tracer, size)) {
    return Keep(tracer, slot, start);
  }
  const Granule place = tracer.room.begin;
  tracer.room.begin += size;
  Starts().Set(place);
  CopyGranules(start, place, size);
  object.Forward((place - start) * kGranuleBytes);
  *slot += (place - start) * kGranuleBytes;
  QueueFields(tracer, 2 * start, 2 * place, 2 * size);
}

// Follows this slot, and all that it leads to.
[[gnu::noinline]] void Follow(Tracer& tracer, AnyWord* slot) {
  for (;; --tracer.top) {
    if (*slot - tracer.low < tracer.bytes) {  // Unless a pending block led here first.
      Granule start = GranuleOf(*slot);
      // The search for the start is as long as the object, so it is made only the first time.
      if (!TENURE_INTERNAL_LIKELY(Starts().Test(start)) && !Live().Test(start)) {
        start = Starts().PreviousSet(start);
      }
      const Object object(start);
      if (Live().Test(start)) {
        if (tracer.evacuating) Remember(slot);
      } else if (object.is_forwarded()) {
        *slot += object.distance_moved();
      } else if (tracer.moving) {
        MoveOrKeep(tracer, slot, start);
      } else {
        Keep(tracer, slot, start);
      }
    }
    slot = reinterpret_cast<AnyWord*>(*tracer.top);
    if (slot == nullptr) return;
  }
}

TENURE_INTERNAL_FAST void FollowIfCondemned(Tracer& tracer, AnyWord* slot) {
  if (RefersToCondemned(tracer, slot)) Follow(tracer, slot);
}

// A condemned block's slots count only in the objects that have been reached there.
[[gnu::noinline]] void FollowPendingBlocks(Tracer& tracer) {
  while (tracer.first_pending != kEndOfList) {
    const std::size_t block = tracer.first_pending - 1U;
    BlockLink& next = heap_state.notes[block].next.pending;
    tracer.first_pending = next;
    next = 0;
    const auto is_condemned = [&tracer](const AnyWord* word) {
      return reinterpret_cast<Word>(word) - tracer.low < tracer.bytes;
    };
    const AnyWord* const words = WordAt(block * kBlockWords);
    if (Live().unit(block) == 0 && is_condemned(words) && is_condemned(words + kBlockWords - 1)) continue;
    Slots().ForEach(block * kBlockWords, (block + 1) * kBlockWords, [&](std::size_t index) {
      AnyWord* const slot = WordAt(index);
      if (!is_condemned(slot) || Live().Test(index / 2)) FollowIfCondemned(tracer, slot);
    });
  }
}

[[gnu::noinline]] void FollowRoots(Tracer& tracer) {
  const auto follow_fixed = [&tracer](Word address) { Follow(tracer, &address); };
  for (const Unfinished* object = heap_state.unfinished; object != nullptr; object = object->outer) {
    follow_fixed(reinterpret_cast<Word>(object->payload));
  }
  for (const Anchor* pin = heap_state.users.pins; pin != nullptr; pin = pin->next()) {
    follow_fixed(pin->target());
  }
  ForEachRoot([&tracer](AnyWord* slot) { FollowIfCondemned(tracer, slot); });
}

// Makes every dirty block a pending one instead, and gives the first.
BlockLink TakeDirtyList() {
  const BlockLink first = heap_state.first_dirty;
  heap_state.first_dirty = kEndOfList;
  for (BlockLink link = first; link != kEndOfList;) {
    auto& next = heap_state.notes[link - 1].next;
    link = next.dirty;
    next = {0, link};
  }
  return first;
}

}  // namespace

bool Trace(Range condemned, Survivors survivors) {
  const bool moving = survivors == Survivors::kMoveToOld;
  Tracer tracer{reinterpret_cast<Word>(WordAt(2 * condemned.begin)),
                condemned.size() * kGranuleBytes,
                reinterpret_cast<AnyWord*>(RecentBottom()),
                {0, 0},
                0,
                TakeDirtyList(), moving, moving};
  Live().Clear(condemned.begin, condemned.end);
  FollowPendingBlocks(tracer);
  FollowRoots(tracer);
  FollowPendingBlocks(tracer);
  CloseRoom(tracer);
  return tracer.moving == tracer.evacuating;
}

}  // namespace tenure::internal

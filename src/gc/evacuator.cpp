#include "evacuator.hpp"

#include "anchors.hpp"
#include "space.hpp"
#include "uses.hpp"

namespace tenure::internal {

// Copies are marked a stretch at a time. Nothing looks at one's marks until a block is searched.
[[gnu::noinline]] void Evacuator::RecordCopies() {
  if (recorded_ == cursor_) return;
  space.Occupy(recorded_, cursor_);
  space.MakeOld(recorded_, cursor_);
  survivors_.copied += cursor_ - recorded_;
  recorded_ = cursor_;
}

// Moves on to the next free stretch that has `size` granules. Once that fails, it always does.
[[gnu::noinline]] bool Evacuator::FindRoom(std::size_t size) {
  // Looking for the end of a stretch further off would make the cost grow with the heap.
  constexpr std::size_t kLookAhead = 16 * kBlockGranules;
  if (survivors_.found_no_room) return false;
  RecordCopies();
  const Granule at = arena.FindFree(cursor_, plan_.room.end, size);
  limit_ = cursor_;
  survivors_.found_no_room = at == kNowhere;
  if (at == kNowhere) return false;
  recorded_ = cursor_ = at;
  limit_ = arena.occupied().NextSet(at, Min(at + (size + kLookAhead), plan_.room.end));
  return true;
}

// `Copy` and `Keep` give the first batch of the object's slots.
TENURE_INTERNAL_FAST Bits Evacuator::Copy(Granule start, std::size_t size) {
  const Object object(start);
  const Granule place = cursor_;
  cursor_ = place + size;
  arena.starts().Set(place);
  object.header() &= ~Object::kAged;
  object.CopyAndForward((place - start) * kGranuleBytes, size);
  if (!TENURE_INTERNAL_LIKELY(size <= kHalfBlock)) {
    const WordIndex end = FirstWord(start + size);
    if (arena.slots().NextSet(FirstWord(start), end) == end) return 0;
    arena.slots().Move(FirstWord(start), FirstWord(place), 2 * size);
    return worklist.SlotsOf(place, size);
  }
  const Bits slots = arena.slots().Read(FirstWord(start)) & FirstBits(2 * size);
  if (slots != 0) {
    arena.slots().Flip(FirstWord(start), slots);
    arena.slots().Flip(FirstWord(place), slots);
  }
  return slots;
}

[[gnu::noinline]] Bits Evacuator::Keep(Granule start, std::size_t size) {
  const Object object(start);
  const bool can_wait =
      !object.Has(Object::kAged) || (object.Has(Object::kHeld) && survivors_.aged < plan_.patience);
  object.header() &= ~(Object::kHeld | Object::kAged);
  if (plan_.from.Contains(start)) {
    if (!can_wait || plan_.newest == kNowhere) {
      survivors_.settled += size;
    } else {
      object.header() |= Object::kAged;
      survivors_.aged += size;
      aged_.Cover(start, start + size);
      fast_path.young_destructible |= reinterpret_cast<Word>(object.type().destroy);
    }
  }
  if (TENURE_INTERNAL_LIKELY(size <= kHalfBlock)) {
    space.MakeSmallOld(start, size);
    return arena.slots().Read(FirstWord(start)) & FirstBits(2 * size);
  }
  space.MakeOld(start, start + size);
  return worklist.SlotsOf(start, size);
}

// For a slot whose target is weak, or may have been left young.
[[gnu::noinline]] void Evacuator::RememberIfYoung(const AnyWord* slot, Granule target) const {
  const WordIndex word = arena.WordOf(AddressOf(slot));
  if (word >= arena.words_end() || dirty_blocks.Contains(BlockOf(word))) return;
  if (!arena.marks().Test(target) ||
      (aged_.Contains(target) && Object(Object::StartOf(target)).Has(Object::kAged))) {
    dirty_blocks.Add(BlockOf(word));
  }
}

// Copies or keeps the object that this slot refers to, if it is young and no other slot has.
TENURE_INTERNAL_FAST Batch Evacuator::Reach(AnyWord* slot) {
  const Granule target = arena.GranuleOf(*slot);
  if (!TENURE_INTERNAL_LIKELY(target < arena.end())) {
    RememberIfYoung(slot, target - arena.granules());
    return {};
  }
  if (arena.marks().Test(target)) {
    if (aged_.Contains(target)) RememberIfYoung(slot, target);
    return {};
  }
  const Granule start = Object::StartOf(target);
  const Object object(start);
  const Word address = AddressOf(&object.header());
  Bits slots = 0;
  if (!object.is_forwarded()) {
    const std::size_t size = object.granules();
    const bool is_due = start < plan_.newest || object.Has(Object::kAged);
    if (!is_due || !plan_.from.Contains(start) || object.MustStay() ||
        !(TENURE_INTERNAL_LIKELY(cursor_ + size <= limit_) || FindRoom(size))) {
      slots = Keep(start, size);
      if (AddressOf(slot) - arena.base() < arena.bytes()) RememberIfYoung(slot, start);
      return {address, slots};
    }
    slots = Copy(start, size);
  }
  *slot += object.distance_moved();
  return {address + object.distance_moved(), slots};
}

[[gnu::noinline]] void Evacuator::Follow() {
  NoBudget budget;
  worklist.Drain<0>(budget, [this](AnyWord* slot) TENURE_INTERNAL_LAMBDA { return Reach(slot); });
}

// An object that the program knows by its address stays where it is.
[[gnu::noinline]] void Evacuator::FollowAddress(Word address) {
  const Granule at = arena.GranuleOf(address);
  if (!space.IsOccupied(at) || arena.marks().Test(at)) return;
  const Granule start = arena.starts().PreviousSet(at);
  const Object object(start);
  worklist.Add(AddressOf(&object.header()), Keep(start, object.granules()));
}

void Evacuator::Run(const Evacuation& plan) {
  plan_ = plan;
  recorded_ = cursor_ = limit_ = plan.room.begin;
  aged_ = {};
  survivors_.copied = survivors_.aged = survivors_.settled = 0;
  survivors_.found_no_room = false;

  worklist.Begin();
  ForEachUse([this](Word address) { FollowAddress(address); });
  for (const Anchor* pin = anchors.pins(); pin != nullptr; pin = pin->next()) {
    FollowAddress(pin->target());
  }
  do {
    Follow();
    RecordCopies();
  } while (worklist.Refill());
}

void Evacuator::UnmarkAged() const {
  if (survivors_.aged ==
      arena.marks().Count(aged_.begin, aged_.end)) {  // Nothing old lies between.
    return space.MakeYoung(aged_.begin, aged_.end, survivors_.aged);
  }
  arena.starts().ForEach(aged_.begin, aged_.end, [](Granule start) {
    const Object object(start);
    if (!object.Has(Object::kAged)) return;
    const std::size_t size = object.granules();
    space.MakeYoung(start, start + size, size);
  });
}

void Evacuator::ForgetAged() {
  arena.starts().ForEach(aged_.begin, aged_.end,
                         [](Granule start) { Object(start).header() &= ~Object::kAged; });
  aged_ = {};
}

}  // namespace tenure::internal

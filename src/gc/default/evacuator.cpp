#include "evacuator.hpp"

#include "../memory/space.hpp"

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
TENURE_INLINE Bits Evacuator::Copy(Granule start, std::size_t size) {
  const Object object(start);
  const Granule place = cursor_;
  cursor_ = place + size;
  arena.starts().Set(place);
  object.header() &= ~Object::kAged;
  object.CopyAndForward((place - start) * kGranuleBytes, size);
  if (!TENURE_INTERNAL_LIKELY(size <= kHalfBlock)) {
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

TENURE_INLINE Bits Evacuator::Keep(Granule start, std::size_t size, bool is_aged) {
  const Object object(start);
  const Word header = object.header() & ~(Object::kHeld | Object::kAged);
  if (TENURE_INTERNAL_LIKELY(is_aged)) {
    fast_path.young_destructible |= reinterpret_cast<Word>(object.type().destroy);
    object.header() = header | Object::kAged;
    survivors_.aged += size;
    first_aged_ = Min(first_aged_, start);
  } else {
    object.header() = header;
    only_aged_ = Max(only_aged_, start + size);
  }
  return Worklist::Mark(start, size);
}

[[gnu::noinline]] Bits Evacuator::Save(Granule start) {
  const Object object(start);
  const std::size_t size = object.granules();
  bool is_aged = plan_.from.Contains(start);
  if (is_aged && (start < plan_.newest || object.Has(Object::kAged))) {
    if (!object.MustStay() &&
        (TENURE_INTERNAL_LIKELY(cursor_ + size <= limit_) || FindRoom(size))) {
      return Copy(start, size);
    }
    const bool can_wait = !object.Has(Object::kAged) ||
                          (object.Has(Object::kHeld) && survivors_.aged < plan_.patience);
    is_aged = can_wait && plan_.newest != kNowhere;
    if (!is_aged) survivors_.settled += size;
  }
  return Keep(start, size, is_aged);
}

// For a slot whose target is weak, or may be aged.
[[gnu::noinline]] void Evacuator::RememberIfYoung(Block block, Granule target) const {
  if (target >= arena.end()) target = target - arena.granules();
  if (target >= only_aged_ || !arena.marks().Test(target) ||
      (target >= first_aged_ && Object::Around(target).Has(Object::kAged))) {
    dirty_blocks.Add(block);
  }
}

// Copies or keeps the object that this slot refers to, if it is young and no other slot has.
TENURE_INLINE Batch Evacuator::Reach(AnyWord* slot) {
  const Granule target = arena.GranuleOf(*slot);
  Word address = 0;
  Bits slots = 0;
  if (TENURE_INTERNAL_LIKELY(target < arena.end()) && !arena.marks().Test(target)) {
    const Granule start = Object::StartOf(target);
    const Object object(start);
    address = AddressOf(&object.header());
    if (!object.is_forwarded()) slots = Save(start);
    if (object.is_forwarded()) {
      const Word distance = object.distance_moved();
      *slot += distance;
      return {address + distance, slots};
    }
  }
  if (target >= first_aged_) {
    // A strong slot in an aged object needs no record.
    const Granule holder = arena.GranuleOf(AddressOf(slot));
    if (holder < (target < arena.end() ? only_aged_ : arena.end()) &&
        !dirty_blocks.Contains(BlockOf(holder))) {
      RememberIfYoung(BlockOf(holder), target);
    }
  }
  return {address, slots};
}

[[gnu::noinline]] void Evacuator::Follow() {
  NoBudget budget;
  worklist.Drain<0>(budget, [this](AnyWord* slot) TENURE_INLINE_LAMBDA { return Reach(slot); });
}

void Evacuator::Run(const Evacuation& plan) {
  plan_ = plan;
  recorded_ = cursor_ = limit_ = plan.room.begin;
  first_aged_ = arena.end();
  const Granule last_old = arena.marks().PreviousSet(arena.end() - 1, plan.from.begin);
  only_aged_ = last_old != kNowhere ? last_old + 1 : plan.from.begin;
  survivors_.copied = survivors_.aged = survivors_.settled = 0;
  survivors_.found_no_room = false;

  worklist.Begin();
  while (worklist.Refill() || worklist.RefillByAddress()) {
    Follow();
    RecordCopies();
  }
}

void Evacuator::UnmarkAged() const {
  space.MakeYoung(only_aged_, arena.end(), survivors_.aged);
  Bits is_aged = 0;  // Every bit, from the start of an aged object to that of another kind.
  for (Block block = BlockOf(first_aged_); FirstGranule(block) < only_aged_; block += 1) {
    const Granule first = FirstGranule(block);
    Bits aged = is_aged;
    for (Bits starts = arena.starts().UnitOf(first); starts != 0;) {
      const std::size_t index = TakeFirstBit(starts);
      is_aged = Object(first + index).Has(Object::kAged) ? kAllBits : 0;
      aged ^= (aged ^ is_aged) & (kAllBits >> index);
    }
    arena.marks().UnitOf(first) &= ~aged;
  }
}

void Evacuator::ForgetAged() {
  arena.starts().ForEach(first_aged_, arena.end(), [](Granule start) TENURE_INLINE_LAMBDA {
    Object(start).header() &= ~Object::kAged;
  });
  first_aged_ = arena.end();
}

}  // namespace tenure::internal

#include "evacuator.hpp"

#include "space.hpp"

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

TENURE_INTERNAL_FAST Bits Evacuator::Keep(Granule start, std::size_t size) {
  const Object object(start);
  const Word header = object.header();
  const bool is_in_from = plan_.from.Contains(start);
  const bool can_wait = (header & Object::kAged) == 0 ||
                        ((header & Object::kHeld) != 0 && survivors_.aged < plan_.patience);
  if (TENURE_INTERNAL_LIKELY(is_in_from && can_wait && plan_.newest != kNowhere)) {
    object.header() = (header & ~Object::kHeld) | Object::kAged;
    survivors_.aged += size;
    if (start < first_aged_) first_aged_ = start;
    fast_path.young_destructible |= reinterpret_cast<Word>(object.type().destroy);
  } else {
    object.header() = header & ~(Object::kHeld | Object::kAged);
    if (is_in_from) survivors_.settled += size;
    only_aged_ = Max(only_aged_, start + size);
  }
  return Worklist::Mark(start, size);
}

[[gnu::noinline]] Bits Evacuator::Save(Granule start) {
  const Object object(start);
  const std::size_t size = object.granules();
  const bool is_due = start < plan_.newest || object.Has(Object::kAged);
  const bool is_copied = is_due && plan_.from.Contains(start) && !object.MustStay() &&
                         (TENURE_INTERNAL_LIKELY(cursor_ + size <= limit_) || FindRoom(size));
  return is_copied ? Copy(start, size) : Keep(start, size);
}

// For a slot whose target is weak, or may be aged. A strong one in an aged object needs no record.
TENURE_INTERNAL_FAST void Evacuator::RememberIfYoung(const AnyWord* slot) const {
  const Granule holder = arena.GranuleOf(AddressOf(slot));
  Granule target = arena.GranuleOf(*slot);
  if (holder >= (target < arena.end() ? only_aged_ : arena.end())) return;
  if (target >= arena.end()) target = target - arena.granules();
  if (target >= only_aged_ || !arena.marks().Test(target) ||
      (target >= first_aged_ && Object::Around(target).Has(Object::kAged))) {
    dirty_blocks.Add(BlockOf(holder));
  }
}

// Copies or keeps the object that this slot refers to, if it is young and no other slot has.
TENURE_INTERNAL_FAST Batch Evacuator::Reach(AnyWord* slot) {
  const Granule target = arena.GranuleOf(*slot);
  Batch batch{};
  if (TENURE_INTERNAL_LIKELY(target < arena.end()) && !arena.marks().Test(target)) {
    const Granule start = Object::StartOf(target);
    const Object object(start);
    batch.address = AddressOf(&object.header());
    if (!object.is_forwarded()) batch.slots = Save(start);
    if (object.is_forwarded()) {
      batch.address += object.distance_moved();
      *slot += object.distance_moved();
      return batch;
    }
  }
  if (target >= first_aged_) RememberIfYoung(slot);
  return batch;
}

[[gnu::noinline]] void Evacuator::Follow() {
  NoBudget budget;
  worklist.Drain<0>(budget, [this](AnyWord* slot) TENURE_INTERNAL_LAMBDA { return Reach(slot); });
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
  for (Granule at = first_aged_; (at = arena.starts().NextSet(at, only_aged_)) != only_aged_;) {
    const Object object(at);
    const Granule start = std::exchange(at, at + object.granules());
    if (object.Has(Object::kAged)) space.MakeYoung(start, at, 0);
  }
}

void Evacuator::ForgetAged() {
  const Granule end = arena.end();
  for (Granule at = first_aged_; (at = arena.starts().NextSet(at, end)) != end; at += 1) {
    Object(at).header() &= ~Object::kAged;
  }
  first_aged_ = end;
}

}  // namespace tenure::internal

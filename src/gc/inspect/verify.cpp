// Calls each part's checker, and checks what holds between the parts. No check trusts what a later
// one has yet to check.

#include "../default/generations.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../real_time/cycle.hpp"
#include "../roots/anchors.hpp"
#include "../roots/barrier.hpp"
#include "../roots/roots.hpp"
#include "../trace/sweeper.hpp"
#include "../trace/worklist.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/internal/real_time_checks.hpp"

namespace tenure::internal {

namespace {

bool IsTracing() { return cycle.phase() == Cycle::Phase::kMarking; }
bool IsUnmarking() { return cycle.phase() == Cycle::Phase::kUnmarking; }

// Doomed objects may be marked, in whole or in part, and their slots may hold the search's path.
bool IsOrdering() { return !sweeper.condemned().empty(); }
bool IsDoomed(Granule at) {
  const Granule start = Object::StartOf(at);
  return IsOrdering() && start != kNowhere && Object(start).Has(Object::kDoomed);
}

// The first occupied granule from here on, unless it is only waiting to be swept.
Granule NextUndead(Granule at) {
  while ((at = arena.occupied().NextSet(at, arena.end())) != arena.end() && sweeper.IsDead(at) &&
         !arena.starts().Test(at)) {
    at += 1;
  }
  return at;
}

// The objects tile the occupied granules exactly, and each is wholly marked or wholly not.
bool ObjectsAreSound() {
  constexpr Word kLongest = ~Word{0} / 2;  // In bytes. More could wrap round to a plausible size.
  Granule end{};
  for (Granule start{}; (start = arena.starts().NextSet(end, arena.end())) != arena.end();) {
    const Object object(start);
    if (NextUndead(end) != start || arena.slots().Test(FirstWord(start))) return false;
    if (object.header() <= Object::kFlags || (object.Has(Object::kHeld) && !IsOrdering()))
      return false;
    const TypeInfo& type = object.type();
    if (type.elements_offset != 0 && *object.payload() > kLongest / type.size) return false;
    if (object.granules() > arena.end() - start) return false;
    end = start + object.granules();
    if (arena.occupied().NextClear(start, end) != end) return false;
    if (arena.starts().NextSet(start + 1, end) != end) return false;
    const std::size_t marked = arena.marks().Count(start, end);
    if (marked != 0 && marked != end - start && !IsTracing() && !IsUnmarking() && !IsDoomed(start))
      return false;
  }
  return NextUndead(end) == arena.end();
}

// A weak slot may refer to a dead object until the pass over weak slots has ended.
bool RefersToObject(Word value) {
  if (value == 0) return true;  // It has been moved from.
  const bool is_weak = arena.GranuleOf(value) >= arena.end();
  const Word address = is_weak ? value - arena.bytes() : value;
  const Granule target = arena.GranuleOf(address);
  if (!space.IsOccupied(target)) return false;
  if (sweeper.IsDead(target) || IsDoomed(target))
    return is_weak && cycle.phase() == Cycle::Phase::kClearingWeak;
  const Object object = Object::Around(target);
  return address - AddressOf(object.payload()) < object.payload_bytes();
}

bool FieldIsSound(WordIndex slot) {
  const Granule at = GranuleOf(slot);
  const Word value = *arena.At(slot);
  if (!space.IsOccupied(at)) return false;
  if (sweeper.IsDead(at) || IsDoomed(at)) return true;
  if (cycle.phase() == Cycle::Phase::kDestroying && sweeper.is_putting_off()) return true;
  if (!RefersToObject(value)) return false;
  if (value == 0) return true;
  const bool is_old_to_young = arena.marks().Test(at) && !arena.marks().Test(arena.TargetOf(value));
  return !is_old_to_young || IsUnmarking() || dirty_blocks.Contains(BlockOf(slot)) ||
         worklist.WillFollow(slot);
}

bool FieldsAreSound() {
  bool sound = true;
  arena.slots().ForEach(WordIndex{0}, arena.words_end(),
                        [&sound](WordIndex slot) { sound = sound && FieldIsSound(slot); });
  return sound;
}

bool RootsReferToObjects() {
  for (RootPage* page = roots.top(); page != nullptr; page = Roots::Below(page)) {
    for (Bits slots = page->slots; slots != 0;) {
      if (!RefersToObject(page->words()[TakeFirstBit(slots)])) return false;
    }
  }
  for (Word address = window.begin(); address != window.end(); address += kWordBytes) {
    if (gate.MarkOf(address) != 0 && !RefersToObject(*reinterpret_cast<const AnyWord*>(address)))
      return false;
  }
  for (const Anchor* pin = anchors.pins(); pin != nullptr; pin = pin->next()) {
    if (!RefersToObject(pin->target())) return false;
  }
  return true;
}

bool ModeIsSound() {
  return collector.is_real_time() ? OfferedChecks().is_sound() : generations.IsSound();
}

}  // namespace
}  // namespace tenure::internal

bool tenure::GC::Verify() noexcept {
  using namespace internal;
  if (!arena.exists()) return true;
  if (IsInDestructor()) Fail(Fault::kHeapInDestructor);
  space.Record();
  return space.IsSound(!IsUnmarking()) && ObjectsAreSound() && roots.IsSound() &&
         barrier.IsSound() && worklist.IsSound(IsTracing() || IsOrdering()) && FieldsAreSound() &&
         RootsReferToObjects() && ModeIsSound();
}

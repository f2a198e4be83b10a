#include "revival.hpp"

#include "../../port/stack.hpp"
#include "../memory/mode.hpp"
#include "../memory/object.hpp"
#include "../trace/worklist.hpp"

namespace tenure::internal {
namespace {

enum class Kept : std::uint8_t {
  kAlive,
  kByDeadObject,  // The order took no account of that store, so the target waits for a new one.
  kByGarbage,  // Nothing will call it, so a reference to a destroyed object can simply be dropped.
};

// Marks the object that this slot refers to, unless it is marked, and gives its first batch.
[[gnu::noinline]] Batch Reach(AnyWord* slot, Kept kept) {
  const Granule parent = arena.GranuleOf(AddressOf(slot));
  const Granule target = arena.GranuleOf(*slot);
  if (parent < arena.end()) dirty_blocks.Add(BlockOf(parent));  // The target may be left young.
  if (target >= arena.end() || arena.marks().Test(target)) return {};

  const Granule start = Object::StartOf(target);
  const Object object(start);
  const bool is_destroyed = object.Has(Object::kDestroyed) || collector.dying().Contains(start);
  if (is_destroyed && kept == Kept::kByGarbage) {
    *slot = 0;
    return {};
  }
  if (is_destroyed || (kept == Kept::kAlive && object.Has(Object::kCut))) {
    Fail(Fault::kHeapInDestructor, reinterpret_cast<const void*>(*slot));
  }
  object.header() &= ~(Object::kDoomed | Object::kCut);
  return {AddressOf(&object.header()), Worklist::Mark(start, object.granules())};
}

void Keep(Word value, Kept kept) {
  barrier.NoteChange();
  worklist.Add(AddressOf(&value), BitFor(0));
  NoBudget budget;
  do {
    worklist.Drain<0>(budget,
                      [kept](AnyWord* slot) TENURE_INLINE_LAMBDA { return Reach(slot, kept); });
  } while (worklist.Refill());
}

bool IsDestructorsLocal(Word slot) {
  const Word place = port::PlaceOnStack(slot);
  return AddressOf(__builtin_frame_address(0)) <= place && place < AddressOf(collector.stack());
}

void Stored(Word slot, Word value) {
  const Granule target = arena.GranuleOf(value);
  if (target >= arena.end() || arena.marks().Test(target)) return;
  const Granule parent = arena.GranuleOf(slot);
  if (parent >= arena.end() ? !IsDestructorsLocal(slot) : arena.marks().Test(parent)) {
    Keep(value, Kept::kAlive);
  } else if (parent < arena.end() && !collector.dying().Contains(parent) &&
             Object::Around(parent).Has(Object::kDoomed)) {
    Keep(value, Kept::kByDeadObject);
  }
}

void Anchored(const Anchor& anchor) { Keep(anchor.target(), Kept::kAlive); }

}  // namespace

const Observer kWhileDestroying = {Stored, Anchored};

void KeepForNextCollection(Granule start) {
  Keep(AddressOf(Object(start).payload()), Kept::kByGarbage);
}

}  // namespace tenure::internal

#include "revival.hpp"

#include "../../port/stack.hpp"
#include "../memory/mode.hpp"
#include "../memory/object.hpp"
#include "../trace/worklist.hpp"

namespace tenure::internal {
namespace {

// So that releasing a large buffer takes little time.
constexpr std::size_t kMostWordsSearched = 64;

enum class Kept : std::uint8_t {
  kAlive,
  kByDeadObject,  // The order took no account of that store, so the target waits for a new one.
  kByGarbage,  // Nothing will call it, so a reference to a destroyed object can simply be dropped.
};

bool IsDestroyed(Granule start) {
  return Object(start).Has(Object::kDestroyed) || collector.dying().Contains(start);
}

// Marks the object that this slot refers to, unless it is marked, and gives its first batch.
[[gnu::noinline]] Batch Reach(AnyWord* slot, Kept kept) {
  const Granule parent = arena.GranuleOf(AddressOf(slot));
  const Granule target = arena.GranuleOf(*slot);
  if (parent < arena.end()) dirty_blocks.Add(BlockOf(parent));  // The target may be left young.
  if (target >= arena.end() || arena.marks().Test(target)) return {};

  const Granule start = Object::StartOf(target);
  const Object object(start);
  const bool is_destroyed = IsDestroyed(start);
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

// The pass over weak slots may not come again before the program can lock this one.
void StoredWeakly(Word slot, Word address) {
  const Granule start = Object::StartOf(arena.GranuleOf(address));
  if (IsDestroyed(start)) return LeaveSlot(reinterpret_cast<Word*>(slot));
  Keep(address, Kept::kByGarbage);
}

void Stored(Word slot, Word value) {
  if (value == 0 || arena.marks().Test(arena.TargetOf(value))) return;
  const Granule parent = arena.GranuleOf(slot);
  if (parent >= arena.end() && IsDestructorsLocal(slot)) return;
  if (arena.GranuleOf(value) >= arena.end()) {
    StoredWeakly(slot, value - arena.bytes());
  } else if (parent >= arena.end() || arena.marks().Test(parent)) {
    Keep(value, Kept::kAlive);
  } else if (collector.dying().Contains(parent)) {
    heard.unmarked_is_in_use = true;
  } else if (Object::Around(parent).Has(Object::kDoomed)) {
    Keep(value, Kept::kByDeadObject);
  }
}

// Its slots refer to marked objects, so any other address in it is a raw pointer.
[[gnu::noinline]] void LookForDeadParent(Object child) {
  if (heard.child_is_left_behind) return;
  const AnyWord* const end =
      child.payload() + Min(child.payload_bytes() / kWordBytes, kMostWordsSearched);
  for (const AnyWord* word = child.payload(); word != end; ++word) {
    const Granule at = arena.GranuleOf(*word);
    if (at < arena.end() && !arena.marks().Test(at) && arena.occupied().Test(at)) {
      heard.child_is_left_behind = true;
    }
  }
}

void Dropped(Word value) {
  const Granule target = arena.GranuleOf(value);
  // As the heap ends, a pin's target may have been freed already.
  if (target >= arena.end() || !arena.marks().Test(target)) return;
  const Object object(Object::StartOf(target));
  // A quiet object may own a loud one that goes through it.
  if (object.type().probe != nullptr) LookForDeadParent(object);
}

void Anchored(const Anchor& anchor) { Keep(anchor.target(), Kept::kAlive); }

}  // namespace

const Observer kWhileDestroying = {Stored, Anchored, nullptr, Dropped};

void KeepForNextCollection(Granule start) {
  Keep(AddressOf(Object(start).payload()), Kept::kByGarbage);
}

void PutOff(const Range& object) {
  Object(object.begin).header() &= ~Object::kDoomed;
  const Blocks blocks = BlocksAround(object);
  for (Block block = blocks.begin; block != blocks.end; block += 1) dirty_blocks.Add(block);
}

// A destroyed object's slots may hold anything, because their storage may have been used again.
std::size_t MarkAndPutOff(const Range& object) {
  space.MakeOld(object.begin, object.end);
  PutOff(object);
  std::size_t count = 0;
  const WordIndex end = FirstWord(object.end);
  for (WordIndex slot = FirstWord(object.begin); (slot = arena.slots().NextSet(slot, end)) != end;
       slot += 1, ++count) {
    if (!space.IsOccupied(arena.TargetOf(*arena.At(slot)))) *arena.At(slot) = 0;
  }
  return count;
}

}  // namespace tenure::internal

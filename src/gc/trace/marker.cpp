#include "marker.hpp"

#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "../roots/anchors.hpp"
#include "../roots/uses.hpp"
#include "worklist.hpp"

namespace tenure::internal {
namespace {

// For a slot that is weak or null. The pass over weak slots looks only at the dirty blocks.
[[gnu::noinline]] void RememberWeak(const AnyWord* slot) {
  const Granule parent = arena.GranuleOf(AddressOf(slot));
  if (*slot != 0 && parent < arena.end() && !arena.marks().Test(arena.TargetOf(*slot))) {
    dirty_blocks.Add(BlockOf(parent));
  }
}

// Marks the object that this slot refers to, unless another has, and gives its first batch.
TENURE_INLINE Batch Reach(AnyWord* slot) {
  const Granule target = arena.GranuleOf(*slot);
  if (!TENURE_INTERNAL_LIKELY(target < arena.end())) {
    RememberWeak(slot);
    return {};
  }
  if (arena.marks().Test(target)) return {};
  TENURE_ASSERT(space.IsOccupied(target));
  const Granule start = Object::StartOf(target);
  const Object object(start);
  return {AddressOf(&object.header()), Worklist::Mark(start, object.granules())};
}

[[gnu::noinline]] void Follow() {
  NoBudget budget;
  worklist.Drain<0>(budget, [](AnyWord* slot) TENURE_INLINE_LAMBDA { return Reach(slot); });
}

// The address need not be an object's.
void MarkFrom(Word address, Word /*context*/) {
  if (space.IsOccupied(arena.GranuleOf(address))) worklist.Add(AddressOf(&address), BitFor(0));
  do {
    Follow();
  } while (worklist.Refill());
}

}  // namespace

void Marker::MarkAll() {
  worklist.Begin();
  MarkFrom(0, 0);
  while (const Anchor* const pin = anchors.Walk()) MarkFrom(pin->target(), 0);
  ForEachUse(MarkFrom);
  NoteEnd();
}

void Marker::NoteEnd() { uses_seen_ = SummariseUses(); }

}  // namespace tenure::internal

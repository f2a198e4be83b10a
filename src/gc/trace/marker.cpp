#include "marker.hpp"

#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "../roots/uses.hpp"
#include "worklist.hpp"

namespace tenure::internal {
namespace {

// The pass over weak slots looks only at the dirty blocks.
[[gnu::noinline]] void RememberWeak(const AnyWord* slot) {
  const Granule parent = arena.GranuleOf(AddressOf(slot));
  if (parent < arena.end() && !arena.marks().Test(arena.TargetOf(*slot))) {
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

}  // namespace

void Marker::MarkAll() {
  worklist.Begin();
  while (worklist.Refill() || worklist.RefillByAddress()) Follow();
  NoteEnd();
}

void Marker::NoteEnd() { uses_seen_ = SummariseUses(); }

}  // namespace tenure::internal

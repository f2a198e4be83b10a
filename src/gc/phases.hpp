// The phases of a collection, a source file each. collector.cpp orders them.

#ifndef TENURE_SRC_GC_PHASES_HPP_
#define TENURE_SRC_GC_PHASES_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// Flags as held the objects in `condemned` that an anchor, or a word of the stack from `stack` up,
/// says are in use. None of them has more than `largest` granules.
void HoldObjectsInUse(Range condemned, std::size_t largest, const Word* stack);

enum class Survivors : bool { kStay, kMoveToOld };

/// Finds the objects in `condemned` that the roots, the pins and the dirty blocks reach. Each is
/// either copied to generation 1 and forwarded, or becomes the only kind that is `live` there. The
/// dirty list is left with the slots that refer to the second kind, or weakly to anything there.
/// Gives false if generation 1 ran out of room.
bool Trace(Range condemned, Survivors survivors);

/// Nulls the slots of the objects in `condemned` that are not `live`, then destroys and forgets
/// those objects. Without `destructors`, it need not look at them.
void Sweep(Range condemned, bool destructors);

/// Slides the objects from `first_gap` on down over the gaps, around those that must stay. Gives
/// where the last one that could move now ends. It overwrites the blocks' notes.
Granule Compact(Granule first_gap);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_PHASES_HPP_

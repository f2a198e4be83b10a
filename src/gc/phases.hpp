// The phases of a collection, a source file each. collector.cpp orders them, and sets
// `heap_state.condemned` to the range that they work on.

#ifndef TENURE_SRC_GC_PHASES_HPP_
#define TENURE_SRC_GC_PHASES_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// Flags as held the condemned objects that are being built, that an anchor holds, or that a word
/// of the stack from `stack` up may refer to. None of them has more than `largest` granules.
void HoldObjectsInUse(std::size_t largest, const Word* stack);

enum class Survivors : bool { kStay, kMoveToOld };

/// Finds the condemned objects that the roots, the pins and the dirty blocks reach. Each is either
/// copied to generation 1 and forwarded, or kept; only those kept are then `live`. The dirty list
/// is left with the slots that refer weakly to the range and, with `kMoveToOld`, the old ones that
/// refer to an object kept. A survivor that finds no room is kept, and `room.ran_out` says so.
void Trace(Survivors survivors);

/// Nulls the slots of the condemned objects that are not `live`, then destroys and forgets those
/// objects. Without `destructors`, it need not look at them.
void Sweep(bool destructors);

/// Slides the condemned objects down over the gaps, around those that must stay. The range starts
/// at the arena's first gap. Gives where the last object that could move now ends. It overwrites
/// the blocks' notes.
Granule Compact();

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_PHASES_HPP_

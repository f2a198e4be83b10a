// Free space: finding it, counting it, and dividing it between the generations. A granule is free
// when its `live` bit is clear, so every gap can be used and none needs a record.

#ifndef TENURE_SRC_GC_SPACE_HPP_
#define TENURE_SRC_GC_SPACE_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// The first free run in `within` that has this many granules. Empty if there is none.
Range FindRun(Range within, std::size_t granules);

/// Brings `live` and the counts up to date with what was allocated inline.
void RecordAllocations();

/// The same, and sends the next allocation down the slow path.
void CloseRun();

/// Records that generation 1 now occupies this range, and searches on from its end.
void OccupyOld(Range range);

/// Moves the boundary down from the arena's end until the nursery has its share of the free space,
/// but not below `old_end`.
void PlaceNursery();

/// Puts the boundary here, which must not be inside an object. It leaves `young_used` alone.
void SetNursery(Granule boundary);

/// Makes the dirty list the blocks that have a slot referring to `targets`. It is linear in the
/// heap, and overwrites every block's note.
void RebuildDirtyList(Range targets);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_SPACE_HPP_

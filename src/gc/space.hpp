// Free space: finding it, counting it, and dividing it between the generations. A granule is free
// when its `live` bit is clear, so every gap can be used and none needs a record.

#ifndef TENURE_SRC_GC_SPACE_HPP_
#define TENURE_SRC_GC_SPACE_HPP_

#include "arena.hpp"

namespace tenure::internal {

/// Where the first `size` free granules in a row begin, within [begin, end). Otherwise `kNowhere`.
Granule FindFree(Granule begin, Granule end, std::size_t size);
inline constexpr Granule kNowhere = ~Granule{0};

/// Brings `live` and the counts up to date with what was allocated inline.
void RecordAllocations();

/// The same, and sends the next allocation down the slow path.
void CloseRun();

/// Records that generation 1 now occupies this range, and searches on from its end.
void OccupyOld(Granule begin, Granule end);

/// Starts a collection's search for room in generation 1, to copy survivors to.
inline void ResetRoom() {
  const Granule start = heap_state.old_cursor;
  heap_state.room = {start, start, start, 0, false};
}

/// Makes the survivors copied so far `live`.
void RecordCopies();

/// Moves on to the next free run that has `size` granules. Once that fails, it always does.
[[gnu::noinline]] bool FindRoom(std::size_t size);

/// Moves the boundary so that the nursery has this many free granules, but not below `old_end`, nor
/// above an object that is young. `young_used` must count everything above `old_end`.
void PlaceNursery(std::size_t wanted);

/// Moves `old_end` past every object that begins below `limit`.
void RaiseOldEnd(Granule limit);

/// Puts the boundary here, which must not be inside an object. It leaves `young_used` alone.
void SetNursery(Granule boundary);

/// Makes the dirty list the blocks that have a weak slot, or one that refers to `begin` or above.
/// It is linear in the heap, and overwrites every block's note.
void RebuildDirtyList(Granule begin);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_SPACE_HPP_

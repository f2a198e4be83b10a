// Room for the first destructor that allocates in a full heap. It is held back only while the heap
// is nearly full and loud objects are being made.

#ifndef TENURE_SRC_GC_DESTRUCTORS_RESERVE_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_RESERVE_HPP_

namespace tenure::internal {

void KeepReserve();

/// Frees it, if there is one.
void ReleaseReserve();

/// Whether half a reserve is free in one piece.
bool HasRoomForDestructor();

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_RESERVE_HPP_

#ifndef TENURE_SRC_GC_TRACE_COMPACTOR_HPP_
#define TENURE_SRC_GC_TRACE_COMPACTOR_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

/// Slides the objects down over the gaps, all at once. They keep their order, except that they pass
/// the ones that must stay, and so fill the gaps below those. Linear in the heap.
///
/// Every object must be alive and old, and no slot recent. That leaves no block dirty. `stack` is
/// where the caller's frames begin. Gives where the last object that could move now ends.
Granule Compact(const Word* stack);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_COMPACTOR_HPP_

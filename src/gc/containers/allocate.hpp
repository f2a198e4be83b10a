#ifndef TENURE_SRC_GC_CONTAINERS_ALLOCATE_HPP_
#define TENURE_SRC_GC_CONTAINERS_ALLOCATE_HPP_

#include <cstddef>

#include "../memory/mode.hpp"
#include "tenure/gc/control.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

/// Allocates only if that cannot collect, and so spares the caller its precautions. Otherwise it
/// gives null.
TENURE_INTERNAL_FAST void* AllocateFromRun(const TypeInfo& type, std::size_t granules) {
  Granule at{};
  if (!TENURE_INTERNAL_LIKELY(type.mobility < Mobility::kImmovable &&
                              granules <= fast_path.largest_young && Bump(granules, at))) {
    return nullptr;
  }
  fast_path.young_destructible |= reinterpret_cast<Word>(type.destroy);
  return BeginObject(at, type);
}

/// Allocates a node or a block just after its container has grown. On a real-time heap that growth
/// may have paid for one step of collection and left the next due, and one insertion should not
/// wait for both. So this collects only if it must.
template <typename Allocate>
TENURE_INTERNAL_FAST auto AllocateAfterGrowth(Allocate allocate) {
  if (collector.is_real_time()) {
    const NoCollectScope scope;
    if (const auto made = allocate(); made != decltype(made){}) return made;
  }
  return allocate();
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_CONTAINERS_ALLOCATE_HPP_

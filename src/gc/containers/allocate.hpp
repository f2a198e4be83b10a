#ifndef TENURE_SRC_GC_CONTAINERS_ALLOCATE_HPP_
#define TENURE_SRC_GC_CONTAINERS_ALLOCATE_HPP_

#include <cstddef>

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

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_CONTAINERS_ALLOCATE_HPP_

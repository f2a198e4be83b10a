#ifndef TENURE_SRC_GC_API_HEAP_HPP_
#define TENURE_SRC_GC_API_HEAP_HPP_

#include "../memory/mode.hpp"

namespace tenure::internal {

/// Sets up what every kind of heap has. Faults unless one may begin now, with these options.
void OpenHeap(Storage storage, std::size_t nursery_bytes, std::size_t root_bytes, const Mode& mode);

/// Calls `mark_and_sweep`, a full collection, until no destructor drops a reference in it. The root
/// table first gives back what it can spare.
void CollectAllGarbage(void (*mark_and_sweep)());

/// Nulls every root, unmarks every object and calls `sweep`, until no destructor stores anything.
void DestroyEverything(void (*sweep)());

/// For a region of any alignment.
TENURE_INLINE Storage StorageOf(void* region, std::size_t bytes) {
  const Word begin = (AddressOf(region) + kWordBytes - 1) & (0 - kWordBytes);
  return {begin, begin, AddressOf(region) + bytes};
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_API_HEAP_HPP_

// Which stack may use the heap.

#ifndef TENURE_SRC_GC_STACKS_HPP_
#define TENURE_SRC_GC_STACKS_HPP_

#include "tenure/internal/heap_state.hpp"

namespace tenure::internal {

/// Where the frames that may use the heap end. Zero if the caller's is not among them.
Word StackBase();

/// Faults unless the caller may allocate and collect.
void CheckCaller();

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_STACKS_HPP_

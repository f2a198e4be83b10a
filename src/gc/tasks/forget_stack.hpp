#ifndef TENURE_SRC_GC_TASKS_FORGET_STACK_HPP_
#define TENURE_SRC_GC_TASKS_FORGET_STACK_HPP_

#include "tenure/internal/units.hpp"

namespace tenure::internal {

/// Nulls the roots in [begin, end), and drops its anchors, uses and scopes. Their destructors may
/// still run. There need be no heap, but a `Heap` in the range is `kBadHeapOptions`.
void ForgetStack(Word begin, Word end);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TASKS_FORGET_STACK_HPP_

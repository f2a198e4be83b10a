// The pass over weak slots, which comes between a trace and its sweep. Only a program that makes a
// `WeakPointer` links it.

#ifndef TENURE_SRC_GC_TRACE_WEAK_HPP_
#define TENURE_SRC_GC_TRACE_WEAK_HPP_

#include "../memory/budget.hpp"

namespace tenure::internal {

struct WeakPass {
  /// Each weak root, and each weak slot in a dirty block, is cleared if its object is dead.
  /// `advance` gives true when that is done.
  void (*begin)();
  bool (*advance)(Budget& budget);
};

/// Null until the first weak slot is made.
inline const WeakPass* weak_pass = nullptr;

/// The whole pass at once.
inline void UpdateWeakSlots() {
  if (weak_pass == nullptr) return;
  Budget budget = Budget::Ample();
  weak_pass->begin();
  weak_pass->advance(budget);
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_WEAK_HPP_

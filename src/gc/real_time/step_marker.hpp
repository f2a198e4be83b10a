#ifndef TENURE_SRC_GC_REAL_TIME_STEP_MARKER_HPP_
#define TENURE_SRC_GC_REAL_TIME_STEP_MARKER_HPP_

#include "../memory/budget.hpp"

namespace tenure::internal {

/// Marks as `Marker` does, but lets the program run between its steps.
///
/// The invariant: a marked object's slot refers to a marked object, unless the worklist will still
/// come to it. So each store to a root or to a marked object must `Shade` its value.
class StepMarker {
 public:
  /// Call it after `Worklist::Begin`. Gives true when marking is complete. The window is then
  /// empty, and may be barred.
  static bool Advance(Budget& budget);

  /// Marks the object around this address, if there is one, and leaves its slots to `Advance`.
  /// Gives false if the budget does not allow that.
  static bool Shade(Word address, Budget& budget);
  static void Shade(Word address);

  /// Whether a store to this slot must be shaded. An unmarked object's slots will be followed if it
  /// is ever marked.
  TENURE_INLINE static bool IsTraced(Word slot) {
    const Granule holder = arena.GranuleOf(slot);
    return holder >= arena.end() || arena.marks().Test(holder);
  }
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_REAL_TIME_STEP_MARKER_HPP_

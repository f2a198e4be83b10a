#ifndef TENURE_SRC_GC_MARKER_HPP_
#define TENURE_SRC_GC_MARKER_HPP_

#include "arena.hpp"
#include "budget.hpp"

namespace tenure::internal {

/// Marks, in place, every unmarked object that the roots, pins, uses and dirty blocks reach.
///
/// The invariant: a marked object's slot refers to a marked object, unless the worklist will still
/// come to it. So if the program runs between steps, each store to a root or to a marked object
/// must `Shade` its value. A block with a weak slot whose target was unmarked ends up dirty.
class Marker {
 public:
  void Begin();

  /// Gives true when marking is complete. No slot is recent then.
  bool Advance(Budget& budget);
  void Advance(NoBudget& budget);

  /// Marks the object around this address, if there is one, and leaves its slots to `Advance`.
  /// Gives false if the budget does not allow that.
  static bool Shade(Word address, Budget& budget);

  /// `Barrier::FileNewest` for while marking is under way.
  static bool FileNewest(Budget& budget);

  /// Whether a store to this slot must be shaded. An unmarked object's slots will be followed if it
  /// is ever marked.
  TENURE_INLINE static bool IsTraced(Word slot) {
    const Granule holder = arena.GranuleOf(slot);
    return holder >= arena.end() || arena.marks().Test(holder);
  }

  /// `SummariseUses()` as the last marking ended.
  Word uses_seen() const { return uses_seen_; }

 private:
  Word uses_seen_ = 0;
};

inline Marker marker;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MARKER_HPP_

#ifndef TENURE_SRC_GC_TRACE_MARKER_HPP_
#define TENURE_SRC_GC_TRACE_MARKER_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

/// Marks, in place, every unmarked object that the roots, pins, uses and dirty blocks reach. A
/// block with a weak slot whose target was unmarked ends up dirty.
class Marker {
 public:
  void MarkAll();

  /// Records `SummariseUses()`, as any kind of marking ends.
  void NoteEnd();
  Word uses_seen() const { return uses_seen_; }

 private:
  Word uses_seen_ = 0;
};

inline Marker marker;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_MARKER_HPP_

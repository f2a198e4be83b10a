#ifndef TENURE_SRC_GC_TRACE_COPIER_HPP_
#define TENURE_SRC_GC_TRACE_COPIER_HPP_

#include "../memory/arena.hpp"

namespace tenure::internal {

/// The only part that moves objects: for a young collection, a full one, and stress mode.
///
/// It runs after the sweep, when every object is old and no destructor has yet to run. It first
/// searches all RAM for raw pointers, so its time is linear in that and in the heap.
class Copier {
 public:
  /// Slides the objects from `floor` on down over the gaps. They keep their order, except that they
  /// pass the objects that must stay, and so fill the gaps below those. Gives where the last object
  /// that could move now ends.
  Granule Compact(Granule floor);

  /// Packs the objects that begin in `from`, in order, from `to` on. `to` is free, and is either
  /// the beginning of `from`, or of a gap that can take them all.
  Granule Copy(const Range& from, Granule to);

  /// How many objects the last copy had to leave in place.
  std::size_t held() const { return held_; }

  /// How much memory the last copy had to search.
  std::size_t bytes_searched() const { return bytes_searched_; }

  /// An object *settles* when it is first found to be held by more than a stack, and so probably
  /// for long. This gives how many have, since it was last called.
  std::size_t TakeSettled() { return std::exchange(settled_, 0); }
  void NoteSettled() { ++settled_; }

 private:
  std::size_t held_ = 0, bytes_searched_ = 0, settled_ = 0;
};

inline Copier copier;

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TRACE_COPIER_HPP_

// Keeps alive what a destructor stores.
//
// While destructors run, doomed objects and new ones are unmarked. A store to a root or a marked
// object marks its target, and all that the target reaches, as the trace would have.

#ifndef TENURE_SRC_GC_DESTRUCTORS_REVIVAL_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_REVIVAL_HPP_

#include "../roots/barrier.hpp"

namespace tenure::internal {

extern const Observer kWhileDestroying;

/// What that observer has heard in this round.
struct Heard {
  /// A destructor has stored an unmarked object in its own, where a child's destructor may find it.
  bool unmarked_is_in_use;

  /// A destructor has released a marked object that has a raw pointer to an unmarked one.
  /// That may be a child in a `std::vector`, whose destructor will use its parent after the next
  /// trace.
  bool child_is_left_behind;
};

inline Heard heard;

/// Keeps a loud object that a destructor has made and dropped, with all that it reaches, for the
/// next collection. It is in no order, so it would otherwise outlast what it refers to.
void KeepForNextCollection(Granule start);

/// Leaves a doomed object, which is marked, to the next full collection.
void PutOff(const Range& object);

/// The same for an unmarked object, destroyed or not, when every other is being put off too. Gives
/// how many slots it has.
std::size_t MarkAndPutOff(const Range& object);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_REVIVAL_HPP_

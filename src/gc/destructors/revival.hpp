// Keeps alive what a destructor stores.
//
// While destructors run, doomed objects and new ones are unmarked. A store to a root or a marked
// object marks its target, and all that the target reaches, as the trace would have.

#ifndef TENURE_SRC_GC_DESTRUCTORS_REVIVAL_HPP_
#define TENURE_SRC_GC_DESTRUCTORS_REVIVAL_HPP_

#include "../roots/barrier.hpp"

namespace tenure::internal {

extern const Observer kWhileDestroying;

/// Keeps a loud object that a destructor has made and dropped, with all that it reaches, for the
/// next collection. It is in no order, so it would otherwise outlast what it refers to.
void KeepForNextCollection(Granule start);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_DESTRUCTORS_REVIVAL_HPP_

// The program's list of `Use`s: the objects that an expression or a constructor is working on.

#ifndef TENURE_SRC_GC_ROOTS_USES_HPP_
#define TENURE_SRC_GC_ROOTS_USES_HPP_

#include "../memory/inlining.hpp"
#include "tenure/internal/use.hpp"

namespace tenure::internal {

/// Calls `visit(address)` for each. The address need not be an object's.
template <typename Visit>
TENURE_INLINE void ForEachUse(Visit visit) {
  for (const ScopedLink* link = fast_path.uses; link != nullptr; link = link->outer()) {
    visit(static_cast<const Use*>(link)->address());
  }
}

/// A number that changes, all but certainly, when the objects in use do.
Word SummariseUses();

/// For a `Use` whose expression will never end. If its object is half built, that becomes plain
/// bytes, whose destructor does not run.
void AbandonUse(const Use& use);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_USES_HPP_

// The program's list of `Use`s: the objects that an expression or a constructor is working on.

#ifndef TENURE_SRC_GC_ROOTS_USES_HPP_
#define TENURE_SRC_GC_ROOTS_USES_HPP_

#include "tenure/internal/use.hpp"

namespace tenure::internal {

/// Walks a list of `ScopedLink`s, newest first, for as far as it can be believed. After a `longjmp`
/// the list may be *broken*: it leads to a node that has been overwritten, or round in a circle.
class LinkWalk {
 public:
  constexpr explicit LinkWalk(const ScopedLink* list) : next_(list) {}

  /// The next node, or null. The caller may remove it from the list.
  const ScopedLink* Next();

  /// What `Next` will look at. Once that has given null, this is null unless the list is broken.
  const ScopedLink* rest() const { return next_; }

 private:
  const ScopedLink *next_, *landmark_ = nullptr;
  std::size_t count_ = 0;
};

/// The address in a `Use` that a `LinkWalk` has given.
Word AddressIn(const ScopedLink* use);

/// Calls `visit` on the address of each `Use`, perhaps twice. It need not be an object's. If the
/// list is broken, this also searches the stacks, from `collector.stack()` up, for the nodes
/// beyond.
void ForEachUse(void (*visit)(Word address, Word context), Word context = 0);

/// A number that changes, all but certainly, when the objects of the newest few `Use`s do. It takes
/// constant time.
Word SummariseUses();

/// For a `Use` whose expression will never end. If its object is half built, that becomes plain
/// bytes, whose destructor does not run.
void AbandonUse(const Use& use);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_USES_HPP_

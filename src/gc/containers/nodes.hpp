// What table.cpp and tree.cpp share besides the header of the same name.

#ifndef TENURE_SRC_GC_CONTAINERS_NODES_HPP_
#define TENURE_SRC_GC_CONTAINERS_NODES_HPP_

#include <cstddef>

#include "tenure/internal/containers/nodes.hpp"

namespace tenure::internal {

/// Whether the owner's head can take `count` elements without growing.
TENURE_INTERNAL_FAST bool HasRoomFor(const Slot& owner, std::size_t count) {
  return owner.value() != 0 && TargetOf<Head>(owner)->word >= count;
}

/// Destroys the element of a node that is not linked, and keeps the node if it is reserved.
void DestroyElement(Head* head, Link* node);

/// Stocks nodes for `count` elements. If the head has no room for them, `new_head` makes an empty
/// one, or null, and `move_in` puts it in place. If this gives false, nothing has changed.
bool ReserveNodes(Slot& owner, const HeadType& type, std::size_t count,
                  Head* (*new_head)(const HeadType&, std::size_t count),
                  void (*move_in)(Slot& owner, Head*));

/// Drops the spare nodes, and the head too if nothing is left in it.
void DropSpares(Slot& owner);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_CONTAINERS_NODES_HPP_

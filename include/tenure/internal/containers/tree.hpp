// The red-black tree behind a `TreeMap`, a `TreeMultiMap` or a `TreeSet`, whatever its elements.
//
// No red node has a red parent, and every path down from the root has equally many black nodes. So
// no path is more than twice as long as another, and a change takes at most three rotations. Each
// node knows its parent, so nothing recurses.

#ifndef TENURE_INTERNAL_CONTAINERS_TREE_HPP_
#define TENURE_INTERNAL_CONTAINERS_TREE_HPP_

#include <cstddef>

#include "tenure/internal/containers/nodes.hpp"

namespace tenure::internal {

/// The `word` of a node, and that of the head, which is never full.
inline constexpr std::size_t kRed = 1;
inline constexpr std::size_t kBlack = 2;
inline constexpr std::size_t kHeadOfTree = ~std::size_t{0};

enum Side : std::size_t { kLeft, kRight };

/// A node's `next` is its parent. The root's parent is the head, whose `next` is the root.
struct Branch : Link {
  Slot children[2];
};

TENURE_INTERNAL_FAST Branch* ChildOf(const Branch* node, std::size_t side) noexcept {
  return TargetOf<Branch>(node->children[side]);
}

/// Where a new node goes: below `parent`, or at the root if that is null.
struct TreeGap {
  Branch* parent;
  Side side;
};

/// The first node or the last. It is null if the tree is null or empty.
Branch* Outermost(const Head* tree, Side side) noexcept;

/// The node before or after this one, or the head if there is none.
Link* Neighbour(Link* node, Side side) noexcept;

/// Adds a node whose element is set.
void InsertBranch(Head* tree, Link* node, TreeGap gap) noexcept;

/// Takes a node out, and then destroys its element. One that is not in the tree is `kOutOfRange`.
void EraseBranch(Head* tree, Link* node) noexcept;

/// Moves a node to just before another, which is `kOutOfRange` if it is not in the tree.
void MoveBranch(Head* tree, Link* node, Link* before) noexcept;

/// Stocks nodes for `count` elements. If it gives false, nothing has changed.
bool ReserveTree(Slot& owner, const HeadType& type, std::size_t count) noexcept;

/// Drops the spare nodes.
void ShrinkTree(Slot& owner) noexcept;

// What a tree's `HeadType` points to.
void PlantTree(Slot& owner, const HeadType& type) noexcept;
void ClearTree(Head* tree) noexcept;

/// Names a head's type, for the GDB script too.
template <typename Element>
struct TreeHead;
template <typename Element>
inline constexpr HeadType kTypeInfo<TreeHead<Element>> =
    DescribeHead<Element, Branch>(DescribeHeadOf(sizeof(Head)), PlantTree, ClearTree);

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_TREE_HPP_

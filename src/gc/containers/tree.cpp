// Links and balances the nodes of a `TreeMap`, a `TreeMultiMap` or a `TreeSet`. Each case is
// written once, for a `side` and its opposite.

#include "tenure/internal/containers/tree.hpp"

#include <initializer_list>
#include <new>

#include "nodes.hpp"

namespace tenure::internal {
namespace {

Side Opposite(Side side) { return side == kLeft ? kRight : kLeft; }
bool IsHead(const Link* link) { return link->word == kHeadOfTree; }
bool IsRed(const Link* link) { return link != nullptr && link->word == kRed; }

// These two are not for the root.
Branch* ParentOf(const Link* node) { return TargetOf<Branch>(node->next); }
Side SideOf(const Link* node) { return ChildOf(ParentOf(node), kRight) == node ? kRight : kLeft; }

Branch* OutermostBelow(Branch* node, Side side) {
  while (Branch* const child = ChildOf(node, side)) node = child;
  return node;
}

void SetChild(Branch* parent, Side side, Branch* child) {
  parent->children[side].Set(WordOf(child));
  if (child != nullptr) child->next.Set(WordOf(parent));
}

// Hangs `heir`, which may be null, where `node` hangs.
void Replace(const Branch* node, Branch* heir) {
  Link* const above = NextOf(node);
  (IsHead(above) ? above->next : ParentOf(node)->children[SideOf(node)]).Set(WordOf(heir));
  if (heir != nullptr) heir->next.Set(WordOf(above));
}

// Lowers `node` to this side, and raises its other child. The order stays the same.
void Rotate(Branch* node, Side side) {
  Branch* const raised = ChildOf(node, Opposite(side));
  Replace(node, raised);
  SetChild(node, Opposite(side), ChildOf(raised, side));
  SetChild(raised, side, node);
}

// `node` is red, and so may its parent be.
void BalanceAfterInsertion(Head* tree, Branch* node) {
  while (IsRed(NextOf(node))) {
    Branch* parent = ParentOf(node);
    Branch* const grandparent = ParentOf(parent);  // The root is black, so there is one.
    const Side side = SideOf(parent);
    grandparent->word = kRed;
    if (Branch* const uncle = ChildOf(grandparent, Opposite(side)); IsRed(uncle)) {
      parent->word = uncle->word = kBlack;
      node = grandparent;
      continue;
    }
    if (SideOf(node) != side) {
      Rotate(parent, side);
      parent = node;
    }
    parent->word = kBlack;
    Rotate(grandparent, Opposite(side));
    break;
  }
  NextOf(tree)->word = kBlack;
}

// The paths down this side of `parent` have lost a black node.
void BalanceAfterErasure(Branch* parent, Side side) {
  for (;;) {
    const Side far = Opposite(side);
    Branch* sibling = ChildOf(parent, far);
    if (IsRed(sibling)) {
      sibling->word = kBlack;
      parent->word = kRed;
      Rotate(parent, side);
      sibling = ChildOf(parent, far);
    }

    if (IsRed(ChildOf(sibling, kLeft)) || IsRed(ChildOf(sibling, kRight))) {
      if (!IsRed(ChildOf(sibling, far))) {
        Rotate(sibling, far);
        sibling = ChildOf(parent, far);
      }
      sibling->word = parent->word;
      parent->word = ChildOf(sibling, far)->word = kBlack;
      return Rotate(parent, side);
    }

    sibling->word = kRed;  // Now both sides are short.
    if (IsRed(parent) || IsHead(NextOf(parent))) {
      parent->word = kBlack;
      return;
    }
    side = SideOf(parent);
    parent = ParentOf(parent);
  }
}

// Removes a node that has at most one child.
void Splice(Branch* node) {
  Branch* const child = ChildOf(node, ChildOf(node, kLeft) != nullptr ? kLeft : kRight);
  const bool leaves_short_paths = child == nullptr && !IsRed(node) && !IsHead(NextOf(node));
  const Side side = leaves_short_paths ? SideOf(node) : kLeft;
  Replace(node, child);
  if (child != nullptr) child->word = kBlack;  // An only child is red, and its parent black.
  if (leaves_short_paths) BalanceAfterErasure(ParentOf(node), side);
}

// An iterator that is left on the node then keeps nothing else alive.
void Isolate(Branch* node) {
  node->next.Take();
  for (Slot& child : node->children) child.Take();
}

// Elements never move between nodes, so a node with two children gives its place to the next one.
void Unlink(Head* tree, Branch* node) {
  if (ChildOf(node, kLeft) == nullptr || ChildOf(node, kRight) == nullptr) {
    Splice(node);
  } else {
    Branch* const heir = OutermostBelow(ChildOf(node, kRight), kLeft);
    Splice(heir);
    Replace(node, heir);
    for (const Side side : {kLeft, kRight}) SetChild(heir, side, ChildOf(node, side));
    heir->word = node->word;
  }
  Isolate(node);
  --tree->size;
  ++tree->changes;
}

Branch* NodeOf(const Head* tree, Link* node) {
  const Link* top = node;
  while (top != nullptr && !IsHead(top)) top = NextOf(top);
  if (top == nullptr || top != tree) Fail(Fault::kOutOfRange, node);
  return static_cast<Branch*>(node);
}

Head* NewTree(const HeadType& type, std::size_t /*count*/) {
  void* const payload = AllocateObject(type, IfFull::kGiveNull);
  if (payload == nullptr) return nullptr;
  return ::new (payload) Head{{kHeadOfTree, {}}, 0, 0, 0, 0, 1, 0, {}, {}};
}

}  // namespace

Branch* Outermost(const Head* tree, Side side) noexcept {
  if (tree == nullptr || tree->size == 0) return nullptr;
  return OutermostBelow(TargetOf<Branch>(tree->next), side);
}

Link* Neighbour(Link* node, Side side) noexcept {
  if (Branch* const child = ChildOf(static_cast<Branch*>(node), side)) {
    return OutermostBelow(child, Opposite(side));
  }
  for (;; node = NextOf(node)) {
    if (NextOf(node) == nullptr) Fail(Fault::kOutOfRange, node);  // Its tree is being cleared.
    if (IsHead(NextOf(node)) || SideOf(node) != side) return NextOf(node);
  }
}

void InsertBranch(Head* tree, Link* node, TreeGap gap) noexcept {
  auto* const branch = static_cast<Branch*>(node);
  for (Slot& child : branch->children) ::new (&child) Slot();
  branch->word = kRed;
  if (gap.parent != nullptr) {
    SetChild(gap.parent, gap.side, branch);
  } else {
    tree->next.Set(WordOf(branch));
    branch->next.Set(WordOf(tree));
  }
  BalanceAfterInsertion(tree, branch);
  ++tree->size;
  ++tree->changes;
}

void EraseBranch(Head* tree, Link* node) noexcept {
  Unlink(tree, NodeOf(tree, node));
  DestroyElement(tree, node);
}

void MoveBranch(Head* tree, Link* node, Link* before) noexcept {
  Branch* const after = NodeOf(tree, before);
  if (after == node) return;
  Unlink(tree, NodeOf(tree, node));
  Branch* const left = ChildOf(after, kLeft);
  InsertBranch(
      tree, node,
      left != nullptr ? TreeGap{OutermostBelow(left, kRight), kRight} : TreeGap{after, kLeft});
}

void PlantTree(Slot& owner, const HeadType& type) noexcept {
  if (owner.value() != 0) return;
  const Use use(&owner);
  const Head* const tree = NewTree(type, 0);
  if (tree == nullptr) Fail(Fault::kOutOfMemory);
  if (owner.value() == 0) owner.Set(WordOf(tree));  // Or a destructor has given it one.
}

// The nodes go from the leaves up. Each is cut off before its element's destructor runs.
void ClearTree(Head* tree) noexcept {
  const Use use(tree);
  if (NextOf(tree) != nullptr) NextOf(tree)->next.Take();
  Slot rest(tree->next.Take());
  tree->size = 0;
  ++tree->changes;
  while (auto* node = reinterpret_cast<Branch*>(rest.value())) {
    while (Branch* const child = ChildOf(node, ChildOf(node, kLeft) != nullptr ? kLeft : kRight)) {
      node = child;
    }
    if (NextOf(node) != nullptr) ParentOf(node)->children[SideOf(node)].Take();
    rest.Set(node->next.value());
    Isolate(node);
    DestroyElement(tree, node);
  }
}

bool ReserveTree(Slot& owner, const HeadType& type, std::size_t count) noexcept {
  return ReserveNodes(owner, type, count, NewTree, InstallHead);
}

void ShrinkTree(Slot& owner) noexcept { DropSpares(owner); }

}  // namespace tenure::internal

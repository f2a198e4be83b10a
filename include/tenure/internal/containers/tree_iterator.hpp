#ifndef TENURE_INTERNAL_CONTAINERS_TREE_ITERATOR_HPP_
#define TENURE_INTERNAL_CONTAINERS_TREE_ITERATOR_HPP_

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "tenure/gc/array.hpp"
#include "tenure/internal/containers/tree.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure::internal {

/// A node, which it keeps alive, or the end. An iterator and a `const_iterator` both derive from
/// it, so a container takes either without making a copy.
///
/// The end is the head. A container that has never had an element has no head, so its end
/// remembers the container instead, and `--` finds the elements that were inserted since.
template <typename Element>
class TreePosition {
 public:
  TENURE_INTERNAL_FAST TreePosition() noexcept {}
  TreePosition(const TreePosition&) noexcept = default;
  TreePosition& operator=(const TreePosition&) noexcept = default;
  TENURE_INTERNAL_FAST ~TreePosition() = default;
  TENURE_INTERNAL_FAST TreePosition(const Slot& owner, Link* node) noexcept
      : grip_(node != nullptr ? node : TargetOf<Link>(owner)),
        owner_(owner.value() == 0 ? &owner : nullptr) {}

  /// Null at the end.
  TENURE_INTERNAL_FAST Link* node() const noexcept {
    Link* const link = grip_.get<Link>();
    return link != nullptr && link->word != kHeadOfTree ? link : nullptr;
  }

  /// The node, which holds an element. The end, or one that has been erased, is `kOutOfRange`.
  TENURE_INTERNAL_FAST Link* Occupied() const noexcept {
    Link* const link = grip_.get<Link>();
    if (link == nullptr || link->word - kRed > kBlack - kRed) Fail(Fault::kOutOfRange, link);
    return link;
  }

  using Position = const TreePosition&;
  friend bool operator==(Position a, Position b) noexcept { return a.node() == b.node(); }
  friend bool operator!=(Position a, Position b) noexcept { return a.node() != b.node(); }

 protected:
  void StepBack() noexcept {
    const Head* const tree = owner_ != nullptr ? TargetOf<Head>(*owner_) : grip_.get<Head>();
    grip_.Set(node() != nullptr ? Neighbour(Occupied(), kLeft) : Outermost(tree, kRight));
    owner_ = nullptr;
    Occupied();
  }

  Grip grip_;
  const Slot* owner_ = nullptr;
};

/// `Shown` is `Element`, or that made const. `Category` is a parameter so that an unqualified
/// `next` or `distance` finds the one in `std`.
template <typename Element, typename Shown, typename Category = std::bidirectional_iterator_tag>
class TreeIterator : public TreePosition<Element> {
 public:
  using iterator_category = Category;
  using value_type = std::remove_const_t<Element>;
  using difference_type = std::ptrdiff_t;
  using pointer = Shown*;
  using reference = Shown&;

  TENURE_INTERNAL_FAST TreeIterator() noexcept {}
  TreeIterator(const TreeIterator&) noexcept = default;
  TreeIterator& operator=(const TreeIterator&) noexcept = default;
  TENURE_INTERNAL_FAST ~TreeIterator() = default;
  TENURE_INTERNAL_FAST TreeIterator(NodeIn at) noexcept
      : TreePosition<Element>(at.owner, at.node) {}

  template <typename U, typename = IfAddsConst<U, Shown>>
  TreeIterator(const TreeIterator<Element, U>& other) noexcept : TreePosition<Element>(other) {}

  TENURE_INTERNAL_FAST Shown* operator->() const noexcept {
    return Node<Element, Branch>::ElementOf(this->Occupied());
  }
  TENURE_INTERNAL_FAST Shown& operator*() const noexcept { return *operator->(); }

  TreeIterator& operator++() noexcept {
    this->grip_.Set(Neighbour(this->Occupied(), kRight));
    return *this;
  }
  TreeIterator operator++(int) noexcept {
    TreeIterator old = *this;
    ++*this;
    return old;
  }

  /// Going back from the first element is `kOutOfRange`.
  TreeIterator& operator--() noexcept {
    this->StepBack();
    return *this;
  }
  TreeIterator operator--(int) noexcept {
    TreeIterator old = *this;
    --*this;
    return old;
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_TREE_ITERATOR_HPP_

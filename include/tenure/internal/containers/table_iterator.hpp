#ifndef TENURE_INTERNAL_CONTAINERS_TABLE_ITERATOR_HPP_
#define TENURE_INTERNAL_CONTAINERS_TABLE_ITERATOR_HPP_

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "tenure/gc/array.hpp"
#include "tenure/internal/containers/table.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure::internal {

/// A node, which it keeps alive, or the end. An iterator and a `const_iterator` both
/// derive from it, so a container takes either without making a copy.
template <typename Element>
class TablePosition {
 public:
  TENURE_INTERNAL_FAST TablePosition() noexcept {}
  TablePosition(const TablePosition&) noexcept = default;
  TablePosition& operator=(const TablePosition&) noexcept = default;
  TENURE_INTERNAL_FAST ~TablePosition() = default;
  TENURE_INTERNAL_FAST explicit TablePosition(Link* node) noexcept : grip_(node) {}

  TENURE_INTERNAL_FAST Link* node() const noexcept { return grip_.get<Link>(); }

  /// The node, which holds an element. The end, or one that has been erased, is `kOutOfRange`.
  TENURE_INTERNAL_FAST Link* Occupied() const noexcept {
    if (node() == nullptr || node()->word == 0) Fail(Fault::kOutOfRange, node());
    return node();
  }

  using Position = const TablePosition&;
  TENURE_INTERNAL_FAST friend bool operator==(Position a, Position b) noexcept {
    return a.node() == b.node();
  }
  TENURE_INTERNAL_FAST friend bool operator!=(Position a, Position b) noexcept {
    return a.node() != b.node();
  }

 protected:
  Grip grip_;
};

/// `Shown` is `Element`, or that made const. `Category` is a parameter so that an unqualified
/// `next` or `distance` finds the one in `std`.
template <typename Element, typename Shown, typename Category = std::forward_iterator_tag>
class TableIterator : public TablePosition<Element> {
 public:
  using iterator_category = Category;
  using value_type = std::remove_const_t<Element>;
  using difference_type = std::ptrdiff_t;
  using pointer = Shown*;
  using reference = Shown&;

  TENURE_INTERNAL_FAST TableIterator() noexcept {}
  TableIterator(const TableIterator&) noexcept = default;
  TableIterator& operator=(const TableIterator&) noexcept = default;
  TENURE_INTERNAL_FAST ~TableIterator() = default;
  TENURE_INTERNAL_FAST TableIterator(NodeIn at) noexcept : TablePosition<Element>(at.node) {}

  template <typename U, typename = IfAddsConst<U, Shown>>
  TableIterator(const TableIterator<Element, U>& other) noexcept : TablePosition<Element>(other) {}

  TENURE_INTERNAL_FAST Shown* operator->() const noexcept {
    return Node<Element>::ElementOf(this->Occupied());
  }
  TENURE_INTERNAL_FAST Shown& operator*() const noexcept { return *operator->(); }

  TENURE_INTERNAL_FAST TableIterator& operator++() noexcept {
    this->grip_.Set(NextOf(this->Occupied()));
    return *this;
  }
  TableIterator operator++(int) noexcept {
    TableIterator old = *this;
    ++*this;
    return old;
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_TABLE_ITERATOR_HPP_

// The members of `HashSet` and `TreeSet` that insert.

#ifndef TENURE_INTERNAL_CONTAINERS_SET_MEMBERS_HPP_
#define TENURE_INTERNAL_CONTAINERS_SET_MEMBERS_HPP_

#include <initializer_list>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/keyed.hpp"

namespace tenure::internal {

/// `Base` is a `HashTable` or a `SearchTree`.
template <typename Base, typename Key>
class SetMembers : public Base {
  using typename Base::Position;

  template <typename From>
  using IfText = std::enable_if_t<Base::kFindsText && kIsText<From>>;

 public:
  using typename Base::iterator;

  using Base::Base;

  /// These give the element, and whether it is new. Text that is there already costs no allocation.
  std::pair<iterator, bool> insert(const Key& key) { return emplace(key); }
  std::pair<iterator, bool> insert(Key&& key) { return emplace(std::move(key)); }
  template <typename From, typename = IfText<From>>
  std::pair<iterator, bool> insert(const From& text) {
    return emplace(text);
  }

  template <typename... Args>
  std::pair<iterator, bool> emplace(Args&&... args) {
    return this->Result(this->Emplace(std::forward<Args>(args)...));
  }

  template <typename Iterator, typename = IfIterator<Iterator>>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): as in the standard containers.
  void insert(Iterator first, Iterator last) {
    this->InsertRange(std::move(first), std::move(last));
  }
  void insert(std::initializer_list<Key> keys) { insert(keys.begin(), keys.end()); }

  /// A hint is ignored.
  iterator insert(Position, const Key& key) { return insert(key).first; }
  iterator insert(Position, Key&& key) { return insert(std::move(key)).first; }
  template <typename... Args>
  iterator emplace_hint(Position, Args&&... args) {
    return emplace(std::forward<Args>(args)...).first;
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_SET_MEMBERS_HPP_

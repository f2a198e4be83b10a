#ifndef TENURE_CONTAINERS_TREE_MULTI_MAP_HPP_
#define TENURE_CONTAINERS_TREE_MULTI_MAP_HPP_

#include <functional>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/search_tree.hpp"

namespace tenure {

/// A `std::multimap` of one word, whose elements lie in the collected heap. Its members are in this
/// class, `internal::Keyed` and `SearchTree`, and docs/containers.md lists what differs from the
/// model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename Key, typename Value, typename Less = std::less<Key>>
class TreeMultiMap : public internal::SearchTree<TreeMultiMap<Key, Value, Less>, Key,
                                                 std::pair<const Key, Value>, Less, true> {
  using Base = internal::SearchTree<TreeMultiMap<Key, Value, Less>, Key,
                                    std::pair<const Key, Value>, Less, true>;
  using typename Base::Position;

  template <typename From>
  using IfElement = std::enable_if_t<std::is_constructible_v<std::pair<const Key, Value>, From>>;

 public:
  using mapped_type = Value;
  using typename Base::iterator;
  using typename Base::value_type;

  using Base::Base;
  constexpr TreeMultiMap() noexcept = default;
  TreeMultiMap(std::initializer_list<std::pair<const Key, Value>> values)
      : Base(values.begin(), values.end()) {}

  TreeMultiMap& operator=(std::initializer_list<std::pair<const Key, Value>> values) {
    this->clear();
    this->insert(values);
    return *this;
  }

  /// A new element comes after those with an equal key.
  template <typename... Args>
  iterator emplace(Args&&... args) {
    return this->At(this->Emplace(std::forward<Args>(args)...).node);
  }
  iterator insert(const value_type& element) { return emplace(element); }
  iterator insert(value_type&& element) { return emplace(std::move(element)); }
  template <typename From, typename = IfElement<From>>
  iterator insert(From&& element) {
    return emplace(std::forward<From>(element));
  }

  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  void insert(Iterator first, Iterator last) {
    this->InsertRange(std::move(first), std::move(last));
  }
  void insert(std::initializer_list<value_type> values) { insert(values.begin(), values.end()); }

  /// A new element comes as near before `hint` as the order allows.
  template <typename... Args>
  iterator emplace_hint(Position hint, Args&&... args) {
    const internal::Use self(this);
    iterator added = emplace(std::forward<Args>(args)...);
    if (hint.node() == nullptr) return added;
    iterator before = this->At(hint.node());
    Less less = this->key_comp();
    if (less(added->first, before->first)) return added;
    if (less(before->first, added->first)) before = this->lower_bound(added->first);
    internal::MoveBranch(this->head(), added.Occupied(), before.Occupied());
    return added;
  }
  template <typename From = value_type, typename = IfElement<From>>
  iterator insert(Position hint, From&& element) {
    return emplace_hint(hint, std::forward<From>(element));
  }
};

template <typename Key, typename Value>
TreeMultiMap(std::initializer_list<std::pair<Key, Value>>)
    -> TreeMultiMap<std::remove_const_t<Key>, Value>;
template <typename Iterator, typename = internal::IfIterator<Iterator>>
TreeMultiMap(Iterator, Iterator)
    -> TreeMultiMap<std::remove_const_t<typename internal::ValueOf<Iterator>::first_type>,
                    typename internal::ValueOf<Iterator>::second_type>;

template <typename Key, typename Value, typename Less>
inline constexpr bool kRelocatable<TreeMultiMap<Key, Value, Less>> = true;

namespace internal {
template <typename Key, typename Value, typename Less>
inline constexpr bool kIsOwningHandle<TreeMultiMap<Key, Value, Less>> = true;
template <typename Key, typename Value, typename Less>
inline constexpr bool kNeedsDestroying<TreeMultiMap<Key, Value, Less>> = false;
}  // namespace internal

}  // namespace tenure

#endif  // TENURE_CONTAINERS_TREE_MULTI_MAP_HPP_

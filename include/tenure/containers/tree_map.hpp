#ifndef TENURE_CONTAINERS_TREE_MAP_HPP_
#define TENURE_CONTAINERS_TREE_MAP_HPP_

#include <functional>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/map_members.hpp"
#include "tenure/internal/containers/search_tree.hpp"

namespace tenure {

/// A `std::map` of one word, whose elements lie in the collected heap. Its members are in
/// `internal::Keyed`, `SearchTree` and `MapMembers`, and docs/containers.md lists what differs from
/// the model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename Key, typename Value, typename Less = std::less<Key>>
class TreeMap
    : public internal::MapMembers<
          internal::SearchTree<TreeMap<Key, Value, Less>, Key, std::pair<const Key, Value>, Less>,
          Key, Value> {
  using Base = internal::MapMembers<
      internal::SearchTree<TreeMap<Key, Value, Less>, Key, std::pair<const Key, Value>, Less>, Key,
      Value>;

 public:
  using Base::Base;
  constexpr TreeMap() noexcept = default;
  TreeMap(std::initializer_list<std::pair<const Key, Value>> values)
      : Base(values.begin(), values.end()) {}

  TreeMap& operator=(std::initializer_list<std::pair<const Key, Value>> values) {
    this->clear();
    this->insert(values);
    return *this;
  }
};

template <typename Key, typename Value>
TreeMap(std::initializer_list<std::pair<Key, Value>>) -> TreeMap<std::remove_const_t<Key>, Value>;
template <typename Iterator, typename = internal::IfIterator<Iterator>>
TreeMap(Iterator, Iterator)
    -> TreeMap<std::remove_const_t<typename internal::ValueOf<Iterator>::first_type>,
               typename internal::ValueOf<Iterator>::second_type>;

template <typename Key, typename Value, typename Less>
inline constexpr bool kRelocatable<TreeMap<Key, Value, Less>> = true;

namespace internal {
template <typename Key, typename Value, typename Less>
inline constexpr bool kIsOwningHandle<TreeMap<Key, Value, Less>> = true;
template <typename Key, typename Value, typename Less>
inline constexpr bool kNeedsDestroying<TreeMap<Key, Value, Less>> = false;
}  // namespace internal

}  // namespace tenure

#endif  // TENURE_CONTAINERS_TREE_MAP_HPP_

#ifndef TENURE_CONTAINERS_HASH_MAP_HPP_
#define TENURE_CONTAINERS_HASH_MAP_HPP_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/hash_table.hpp"
#include "tenure/internal/containers/map_members.hpp"

namespace tenure {

/// A `std::unordered_map` of one word, whose elements lie in the collected heap. Its members are in
/// `internal::Keyed`, `HashTable` and `MapMembers`, and docs/containers.md lists what differs from
/// the model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename Key, typename Value, typename Hash = std::hash<Key>,
          typename Equal = std::equal_to<Key>>
class HashMap
    : public internal::MapMembers<internal::HashTable<HashMap<Key, Value, Hash, Equal>, Key,
                                                      std::pair<const Key, Value>, Hash, Equal>,
                                  Key, Value> {
  using Base = internal::MapMembers<internal::HashTable<HashMap<Key, Value, Hash, Equal>, Key,
                                                        std::pair<const Key, Value>, Hash, Equal>,
                                    Key, Value>;

 public:
  using Base::Base;
  constexpr HashMap() noexcept = default;
  HashMap(std::initializer_list<std::pair<const Key, Value>> values, std::size_t buckets = 0)
      : Base(values.begin(), values.end(), buckets) {}

  HashMap& operator=(std::initializer_list<std::pair<const Key, Value>> values) {
    this->clear();
    this->insert(values);
    return *this;
  }
};

template <typename Key, typename Value>
HashMap(std::initializer_list<std::pair<Key, Value>>) -> HashMap<std::remove_const_t<Key>, Value>;
template <typename Iterator, typename = internal::IfIterator<Iterator>>
HashMap(Iterator, Iterator)
    -> HashMap<std::remove_const_t<typename internal::ValueOf<Iterator>::first_type>,
               typename internal::ValueOf<Iterator>::second_type>;

template <typename Key, typename Value, typename Hash, typename Equal>
inline constexpr bool kRelocatable<HashMap<Key, Value, Hash, Equal>> = true;

namespace internal {
template <typename Key, typename Value, typename Hash, typename Equal>
inline constexpr bool kIsOwningHandle<HashMap<Key, Value, Hash, Equal>> = true;
template <typename Key, typename Value, typename Hash, typename Equal>
inline constexpr bool kNeedsDestroying<HashMap<Key, Value, Hash, Equal>> = false;
}  // namespace internal

}  // namespace tenure

#endif  // TENURE_CONTAINERS_HASH_MAP_HPP_

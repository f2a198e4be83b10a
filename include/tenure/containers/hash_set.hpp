#ifndef TENURE_CONTAINERS_HASH_SET_HPP_
#define TENURE_CONTAINERS_HASH_SET_HPP_

#include <cstddef>
#include <functional>
#include <initializer_list>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/hash_table.hpp"
#include "tenure/internal/containers/set_members.hpp"

namespace tenure {

/// A `std::unordered_set` of one word, whose elements lie in the collected heap. Its members are in
/// `internal::Keyed`, `HashTable` and `SetMembers`, and docs/containers.md lists what differs from
/// the model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename Key, typename Hash = std::hash<Key>, typename Equal = std::equal_to<Key>>
class HashSet
    : public internal::SetMembers<
          internal::HashTable<HashSet<Key, Hash, Equal>, Key, const Key, Hash, Equal>, Key> {
  using Base = internal::SetMembers<
      internal::HashTable<HashSet<Key, Hash, Equal>, Key, const Key, Hash, Equal>, Key>;

 public:
  using Base::Base;
  constexpr HashSet() noexcept = default;
  HashSet(std::initializer_list<Key> values, std::size_t buckets = 0)
      : Base(values.begin(), values.end(), buckets) {}

  HashSet& operator=(std::initializer_list<Key> values) {
    this->clear();
    this->insert(values);
    return *this;
  }
};

template <typename Iterator, typename = internal::IfIterator<Iterator>>
HashSet(Iterator, Iterator) -> HashSet<internal::ValueOf<Iterator>>;

template <typename Key, typename Hash, typename Equal>
inline constexpr bool kRelocatable<HashSet<Key, Hash, Equal>> = true;

namespace internal {
template <typename Key, typename Hash, typename Equal>
inline constexpr bool kIsOwningHandle<HashSet<Key, Hash, Equal>> = true;
template <typename Key, typename Hash, typename Equal>
inline constexpr bool kNeedsDestroying<HashSet<Key, Hash, Equal>> = false;
}  // namespace internal

}  // namespace tenure

#endif  // TENURE_CONTAINERS_HASH_SET_HPP_

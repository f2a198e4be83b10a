#ifndef TENURE_CONTAINERS_HASH_SET_HPP_
#define TENURE_CONTAINERS_HASH_SET_HPP_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/hash_table.hpp"

namespace tenure {

/// A `std::unordered_set` of one word, whose elements lie in the collected heap. Most of its
/// members are in `internal::HashTable`, and docs/containers.md lists what differs from the model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename Key, typename Hash = std::hash<Key>, typename Equal = std::equal_to<Key>>
class HashSet : public internal::HashTable<HashSet<Key, Hash, Equal>, Key, const Key, Hash, Equal> {
  using Base = internal::HashTable<HashSet, Key, const Key, Hash, Equal>;
  using typename Base::Position;

  template <typename From>
  using IfText =
      std::enable_if_t<internal::kFindsText<Key, Hash, Equal> && internal::kIsText<From>>;

 public:
  using typename Base::iterator;

  using Base::Base;
  constexpr HashSet() noexcept = default;
  HashSet(std::initializer_list<Key> keys, std::size_t buckets = 0)
      : Base(keys.begin(), keys.end(), buckets) {}

  HashSet& operator=(std::initializer_list<Key> keys) {
    this->clear();
    insert(keys);
    return *this;
  }

  /// These give the element, and whether it is new. Text that is there already costs no allocation.
  std::pair<iterator, bool> insert(const Key& key) { return emplace(key); }
  std::pair<iterator, bool> insert(Key&& key) { return emplace(std::move(key)); }
  template <typename From, typename = IfText<From>>
  std::pair<iterator, bool> insert(const From& text) {
    return emplace(text);
  }

  template <typename... Args>
  std::pair<iterator, bool> emplace(Args&&... args) {
    if constexpr (sizeof...(Args) == 1) {
      return Base::Result(this->TryEmplace(std::forward<Args>(args)...));
    } else {
      return emplace(internal::Build<Key>(std::forward<Args>(args)...));
    }
  }

  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  void insert(Iterator first, Iterator last) {
    this->InsertRange(first, last);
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

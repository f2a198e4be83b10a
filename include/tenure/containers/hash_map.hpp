#ifndef TENURE_CONTAINERS_HASH_MAP_HPP_
#define TENURE_CONTAINERS_HASH_MAP_HPP_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/hash_table.hpp"
#include "tenure/internal/containers/key_argument.hpp"

namespace tenure {

/// A `std::unordered_map` of one word, whose elements lie in the collected heap. Most of its
/// members are in `internal::HashTable`, and docs/containers.md lists what differs from the model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename Key, typename Value, typename Hash = std::hash<Key>,
          typename Equal = std::equal_to<Key>>
class HashMap : public internal::HashTable<HashMap<Key, Value, Hash, Equal>, Key,
                                           std::pair<const Key, Value>, Hash, Equal> {
  using Base = internal::HashTable<HashMap, Key, std::pair<const Key, Value>, Hash, Equal>;
  using Lease = internal::Lease;
  using typename Base::Placed;
  using typename Base::Position;

  template <typename From>
  using IfKey = std::enable_if_t<!std::is_scalar_v<Key> && !std::is_convertible_v<From, Position> &&
                                 std::is_constructible_v<Key, From>>;
  template <typename Same>
  using IfScalar = std::enable_if_t<std::is_scalar_v<Same>>;
  template <typename From>
  using IfElement = std::enable_if_t<std::is_constructible_v<std::pair<const Key, Value>, From>>;

 public:
  using mapped_type = Value;
  using typename Base::iterator;
  using typename Base::value_type;

  using Base::Base;
  constexpr HashMap() noexcept = default;
  HashMap(std::initializer_list<std::pair<const Key, Value>> values, std::size_t buckets = 0)
      : Base(values.begin(), values.end(), buckets) {}

  HashMap& operator=(std::initializer_list<value_type> values) {
    this->clear();
    insert(values);
    return *this;
  }

  /// The key's value, which is value-initialised if it is new. It stays alive and in place until
  /// the full expression ends.
  [[gnu::always_inline]] Value& operator[](
      internal::KeyArgument<Key, internal::kFindsText<Key, Hash, Equal>>&& key) {
    const Placed placed =
        key.PassTo([this](auto&& k) { return this->TryEmplace(std::forward<decltype(k)>(k)); });
    return Lend(key, placed.node);
  }

  /// For a key in braces, from which no other type can be deduced.
  template <typename Braced = const Key,
            typename = std::enable_if_t<std::is_same_v<Braced, const Key>>>
  Value& operator[](Braced&& key) {
    return ValueOf(this->TryEmplace(key).node);
  }

  /// The same, but a missing key is `kOutOfRange`.
  Value& at(const Key& key, Lease&& lease = Lease()) { return At(key, lease); }
  const Value& at(const Key& key, Lease&& lease = Lease()) const { return At(key, lease); }
  template <typename Query, typename = typename Base::template IfFinds<Query>>
  Value& at(const Query& query, Lease&& lease = Lease()) {
    return At(query, lease);
  }
  template <typename Query, typename = typename Base::template IfFinds<Query>>
  const Value& at(const Query& query, Lease&& lease = Lease()) const {
    return At(query, lease);
  }

  /// These give the element, and whether it is new. If it is not, no value is built.
  template <typename From = Key, typename... Args, typename = IfKey<From>>
  std::pair<iterator, bool> try_emplace(From&& key, Args&&... args) {
    return Base::Result(this->TryEmplace(std::forward<From>(key), std::forward<Args>(args)...));
  }

  template <typename Same = Key, typename... Args, typename = IfScalar<Same>>
  std::pair<iterator, bool> try_emplace(const Key& key, Args&&... args) {
    return Base::Result(this->TryEmplace(Key(key), std::forward<Args>(args)...));
  }

  template <typename From, typename ValueFrom>
  std::pair<iterator, bool> emplace(From&& key, ValueFrom&& value) {
    return Base::Result(this->TryEmplace(std::forward<From>(key), std::forward<ValueFrom>(value)));
  }
  template <typename From>
  std::pair<iterator, bool> emplace(From&& element) {
    return Base::Result(this->InsertValue(std::forward<From>(element)));
  }
  std::pair<iterator, bool> emplace() { return try_emplace(Key()); }
  template <typename... KeyArgs, typename... Args>
  std::pair<iterator, bool> emplace(std::piecewise_construct_t, std::tuple<KeyArgs...> key,
                                    std::tuple<Args...> value) {
    const internal::Use self(this);
    const auto add = [&](auto&&... args) {
      return try_emplace(std::make_from_tuple<Key>(std::move(key)),
                         std::forward<decltype(args)>(args)...);
    };
    return std::apply(add, std::move(value));
  }

  std::pair<iterator, bool> insert(const value_type& element) { return emplace(element); }
  std::pair<iterator, bool> insert(value_type&& element) { return emplace(std::move(element)); }
  template <typename From, typename = IfElement<From>>
  std::pair<iterator, bool> insert(From&& element) {
    return emplace(std::forward<From>(element));
  }

  template <typename Iterator, typename = internal::IfIterator<Iterator>>
  void insert(Iterator first, Iterator last) {
    this->InsertRange(first, last);
  }
  void insert(std::initializer_list<value_type> values) { insert(values.begin(), values.end()); }

  template <typename From = Key, typename ValueFrom = Value, typename = IfKey<From>>
  std::pair<iterator, bool> insert_or_assign(From&& key, ValueFrom&& value) {
    return InsertOrAssign(std::forward<From>(key), std::forward<ValueFrom>(value));
  }
  template <typename Same = Key, typename ValueFrom = Value, typename = IfScalar<Same>>
  std::pair<iterator, bool> insert_or_assign(const Key& key, ValueFrom&& value) {
    return InsertOrAssign(Key(key), std::forward<ValueFrom>(value));
  }

  /// A hint is ignored.
  template <typename From = value_type, typename = IfElement<From>>
  iterator insert(Position, From&& element) {
    return emplace(std::forward<From>(element)).first;
  }
  template <typename... Args>
  iterator emplace_hint(Position, Args&&... args) {
    return emplace(std::forward<Args>(args)...).first;
  }
  template <typename From = Key, typename... Args>
  iterator try_emplace(Position, From&& key, Args&&... args) {
    return try_emplace(std::forward<From>(key), std::forward<Args>(args)...).first;
  }
  template <typename From = Key, typename ValueFrom = Value>
  iterator insert_or_assign(Position, From&& key, ValueFrom&& value) {
    return insert_or_assign(std::forward<From>(key), std::forward<ValueFrom>(value)).first;
  }

 private:
  template <typename From, typename ValueFrom>
  std::pair<iterator, bool> InsertOrAssign(From&& key, ValueFrom&& value) {
    auto result = try_emplace(std::forward<From>(key), std::forward<ValueFrom>(value));
    if (!result.second) {
      // The standard library makes any conversion, so that it warns no more than the model would.
      // NOLINTNEXTLINE(bugprone-use-after-move): try_emplace takes the value only for a new
      // element.
      std::tie(result.first->second) = std::forward_as_tuple(std::forward<ValueFrom>(value));
    }
    return result;
  }

  TENURE_INTERNAL_FAST static Value& ValueOf(internal::Link* node) noexcept {
    return internal::Node<value_type>::ElementOf(node)->second;
  }

  TENURE_INTERNAL_FAST static Value& Lend(Lease& lease, internal::Link* node) noexcept {
    return lease.Lend(node, __builtin_addressof(ValueOf(node)));
  }

  template <typename Query>
  TENURE_INTERNAL_FAST Value& At(const Query& query, Lease& lease) const {
    internal::Link* const node = this->Find(query);
    if (node == nullptr) internal::Fail(Fault::kOutOfRange, this);
    return Lend(lease, node);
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

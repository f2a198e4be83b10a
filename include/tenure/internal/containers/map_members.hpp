// The members of `HashMap` and `TreeMap` that insert, and that reach a value by its key.

#ifndef TENURE_INTERNAL_CONTAINERS_MAP_MEMBERS_HPP_
#define TENURE_INTERNAL_CONTAINERS_MAP_MEMBERS_HPP_

#include <initializer_list>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/key_argument.hpp"
#include "tenure/internal/containers/keyed.hpp"

namespace tenure::internal {

/// `Base` is a `HashTable` or a `SearchTree`.
template <typename Base, typename Key, typename Value>
class MapMembers : public Base {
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

  /// The key's value, which is value-initialised if it is new. It stays alive until the full
  /// expression ends.
  [[gnu::always_inline]] Value& operator[](KeyArgument<Key, Base::kFindsText>&& key) {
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
  Value& at(const Key& key, Lease&& lease = Lease()) { return ValueAt(key, lease); }
  const Value& at(const Key& key, Lease&& lease = Lease()) const { return ValueAt(key, lease); }
  template <typename Query, typename = typename Base::template IfFinds<Query>>
  Value& at(const Query& query, Lease&& lease = Lease()) {
    return ValueAt(query, lease);
  }
  template <typename Query, typename = typename Base::template IfFinds<Query>>
  const Value& at(const Query& query, Lease&& lease = Lease()) const {
    return ValueAt(query, lease);
  }

  /// These give the element, and whether it is new. If it is not, no value is built.
  template <typename From = Key, typename... Args, typename = IfKey<From>>
  std::pair<iterator, bool> try_emplace(From&& key, Args&&... args) {
    return this->Result(this->TryEmplace(std::forward<From>(key), std::forward<Args>(args)...));
  }

  template <typename Same = Key, typename... Args, typename = IfScalar<Same>>
  std::pair<iterator, bool> try_emplace(const Key& key, Args&&... args) {
    return this->Result(this->TryEmplace(Key(key), std::forward<Args>(args)...));
  }

  template <typename... Args>
  std::pair<iterator, bool> emplace(Args&&... args) {
    return this->Result(this->Emplace(std::forward<Args>(args)...));
  }

  std::pair<iterator, bool> insert(const value_type& element) { return emplace(element); }
  std::pair<iterator, bool> insert(value_type&& element) { return emplace(std::move(element)); }
  template <typename From, typename = IfElement<From>>
  std::pair<iterator, bool> insert(From&& element) {
    return emplace(std::forward<From>(element));
  }

  template <typename Iterator, typename = IfIterator<Iterator>>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): as in the standard containers.
  void insert(Iterator first, Iterator last) {
    this->InsertRange(std::move(first), std::move(last));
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

  TENURE_INTERNAL_FAST static Value& ValueOf(Link* node) noexcept {
    return Base::ElementOf(node).second;
  }

  TENURE_INTERNAL_FAST static Value& Lend(Lease& lease, Link* node) noexcept {
    return lease.Lend(node, __builtin_addressof(ValueOf(node)));
  }

  template <typename Query>
  TENURE_INTERNAL_FAST Value& ValueAt(const Query& query, Lease& lease) const {
    Link* const node = this->Find(query);
    if (node == nullptr) Fail(Fault::kOutOfRange, this);
    return Lend(lease, node);
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_MAP_MEMBERS_HPP_

// The interface that `HashMap` and `HashSet` have in common.

#ifndef TENURE_INTERNAL_CONTAINERS_HASH_TABLE_HPP_
#define TENURE_INTERNAL_CONTAINERS_HASH_TABLE_HPP_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/hashing.hpp"
#include "tenure/internal/containers/table.hpp"
#include "tenure/internal/containers/table_iterator.hpp"

namespace tenure::internal {

template <typename T>
inline constexpr bool kIsPair = false;
template <typename First, typename Second>
inline constexpr bool kIsPair<std::pair<First, Second>> = true;

/// `Self` is the class that derives from this one, and has `insert` and `emplace`. `Element` is a
/// set's `const Key`, or a map's pair.
template <typename Self, typename Key, typename Element, typename Hash, typename Equal>
class HashTable : public TableOwner {
 protected:
  static constexpr bool kIsSet = std::is_const_v<Element>;
  using Rules = Functors<Key, Hash, Equal>;
  using Position = const TablePosition<Element>&;  // Either kind of iterator.

  template <typename Query>
  using IfFinds = std::enable_if_t<!std::is_convertible_v<const Query&, Position> &&
                                   kFinds<Query, Key, Hash, Equal>>;

 public:
  using key_type = Key;
  using value_type = std::remove_const_t<Element>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using hasher = Hash;
  using key_equal = Equal;
  using reference = value_type&;
  using const_reference = const value_type&;
  using pointer = value_type*;
  using const_pointer = const value_type*;
  using iterator = TableIterator<Element, Element>;
  using const_iterator = TableIterator<Element, const Element>;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): `Self` inherits them as they are.
  constexpr HashTable() noexcept = default;

  /// `buckets` is a hint. A hash or a comparison that has state is stored in the heap.
  explicit HashTable(size_type buckets) {
    if (buckets != 0) MakeBuckets(slot_, Type(), buckets);
  }
  HashTable(size_type buckets, const Hash& hash, const Equal& equal = Equal())
      : HashTable(buckets) {
    if constexpr (!Rules::kAreStateless) {
      const Pointer<Rules> rules = New<Rules>(IfFull::kGiveNull, Rules{hash, equal});
      if (!rules) Fail(Fault::kOutOfMemory);
      MakeBuckets(slot_, Type(), 0);
      table()->functors = Access::SlotOf(rules);
    }
  }

  template <typename Iterator, typename = IfIterator<Iterator>>
  HashTable(Iterator first, Iterator last, size_type buckets = 0) : HashTable(buckets) {
    InsertRange(first, last);
  }
  template <typename Iterator, typename = IfIterator<Iterator>>
  HashTable(Iterator first, Iterator last, size_type buckets, const Hash& hash,
            const Equal& equal = Equal())
      : HashTable(buckets, hash, equal) {
    InsertRange(first, last);
  }
  HashTable(std::initializer_list<value_type> values, size_type buckets, const Hash& hash,
            const Equal& equal = Equal())
      : HashTable(values.begin(), values.end(), buckets, hash, equal) {}

  HashTable(const HashTable& other) : TableOwner() { CopyFrom(other.table()); }
  HashTable(HashTable&&) noexcept = default;
  // NOLINTEND(bugprone-crtp-constructor-accessibility)
  HashTable& operator=(HashTable&&) noexcept = default;
  ~HashTable() = default;

  // Either table may belong to an element of the other, so the copy is made first, unless the
  // program has been promised that the reserved nodes will be used.
  HashTable& operator=(const HashTable& other) {
    if (this == &other) return *this;
    const Use self(this);
    if (table() != nullptr && table()->reserved != 0 && table()->reserved >= other.size()) {
      CopyFrom(other.table());
    } else {
      *this = HashTable(other);
    }
    return *this;
  }

  /// An element stays in place while an iterator is on it.
  TENURE_INTERNAL_FAST iterator begin() noexcept { return {{First()}}; }
  TENURE_INTERNAL_FAST iterator end() noexcept { return {}; }
  TENURE_INTERNAL_FAST const_iterator begin() const noexcept { return {{First()}}; }
  TENURE_INTERNAL_FAST const_iterator end() const noexcept { return {}; }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }

  size_type max_size() const noexcept { return kTooManyBytes / sizeof(Node<Element>); }
  Hash hash_function() const { return GetRules().hash; }
  Equal key_eq() const { return GetRules().equal; }

  /// Allocates the nodes too: up to `count` elements, the table then allocates nothing.
  void reserve(size_type count) noexcept { ReserveTable(slot_, Type(), count, IfFull::kFault); }

  /// The same, but gives false and changes nothing if there is no room.
  [[nodiscard]] bool try_reserve(size_type count) noexcept {
    return ReserveTable(slot_, Type(), count, IfFull::kGiveNull);
  }

  /// A `String` key is also found by a `string_view` or a C string, with no allocation. So is any
  /// key by whatever a transparent hash and comparison accept.
  iterator find(const Key& key) { return {{Find(key)}}; }
  const_iterator find(const Key& key) const { return {{Find(key)}}; }
  bool contains(const Key& key) const { return Find(key) != nullptr; }
  size_type count(const Key& key) const { return contains(key) ? 1 : 0; }
  std::pair<iterator, iterator> equal_range(const Key& key) { return Around<iterator>(Find(key)); }
  std::pair<const_iterator, const_iterator> equal_range(const Key& key) const {
    return Around<const_iterator>(Find(key));
  }

  template <typename Query, typename = IfFinds<Query>>
  iterator find(const Query& query) {
    return {{Find(query)}};
  }
  template <typename Query, typename = IfFinds<Query>>
  const_iterator find(const Query& query) const {
    return {{Find(query)}};
  }
  template <typename Query, typename = IfFinds<Query>>
  bool contains(const Query& query) const {
    return Find(query) != nullptr;
  }
  template <typename Query, typename = IfFinds<Query>>
  size_type count(const Query& query) const {
    return contains(query) ? 1 : 0;
  }
  template <typename Query, typename = IfFinds<Query>>
  std::pair<iterator, iterator> equal_range(const Query& query) {
    return Around<iterator>(Find(query));
  }
  template <typename Query, typename = IfFinds<Query>>
  std::pair<const_iterator, const_iterator> equal_range(const Query& query) const {
    return Around<const_iterator>(Find(query));
  }

  /// Destroys the element at once. A position that is not an element here is `kOutOfRange`.
  iterator erase(Position position) noexcept {
    iterator next{{NextOf(position.Occupied())}};
    EraseNode(table(), position.node());
    // Its destructor may have erased the next one too. Starting again misses nothing.
    if (next.node() != nullptr && next.node()->word == 0) next = begin();
    return next;
  }
  iterator erase(Position first, Position last) noexcept {
    const Use self(this);
    iterator each{{first.node()}};
    while (each != last) {
      Link* const doomed = each.Occupied();
      ++each;
      EraseNode(table(), doomed);
    }
    return each;
  }
  size_type erase(const Key& key) { return Erase(Find(key)); }
  template <typename Query, typename = IfFinds<Query>>
  size_type erase(const Query& query) {
    return Erase(Find(query));
  }

  void swap(Self& other) noexcept { Exchange(slot_, other.slot_); }
  friend void swap(Self& a, Self& b) noexcept { a.swap(b); }

  /// As C++20's `std::erase_if`: it gives the number of elements erased.
  template <typename Predicate>
  friend size_type erase_if(Self& table, Predicate is_doomed) {
    const Use self(&table);
    size_type erased = 0;
    for (iterator each = table.begin(); each != table.end();) {
      if (is_doomed(*each)) {
        each = table.erase(each);
        ++erased;
      } else {
        ++each;
      }
    }
    return erased;
  }

  friend bool operator==(const Self& a, const Self& b) {
    if (a.size() != b.size()) return false;
    const Use use(&b);
    for (const Element& element : a) {
      const const_iterator found = b.find(KeyOf(element));
      if (found == b.end() || !(*found == element)) return false;
    }
    return true;
  }
  friend bool operator!=(const Self& a, const Self& b) { return !(a == b); }

 protected:
  /// A node, and whether it is new.
  struct Placed {
    Link* node;
    bool is_new;
  };

  TENURE_INTERNAL_FAST static std::pair<iterator, bool> Result(Placed placed) noexcept {
    return {typename iterator::At{placed.node}, placed.is_new};
  }

  template <typename Query>
  TENURE_INTERNAL_FAST Link* Find(const Query& query) const {
    std::size_t hash;
    // An empty table may have no hash to call.
    return Rules::kAreStateless || !empty() ? Lookup(Rules::Probe(query), hash) : nullptr;
  }

  /// Finds `key`, or adds an element made of it and `args`. A key of another type is converted
  /// first, unless the table can find it as it is.
  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed TryEmplace(From&& key, Args&&... args) {
    using Query = std::remove_cv_t<std::remove_reference_t<From>>;
    if constexpr (Rules::kFindsText && kIsText<Query> && !std::is_same_v<From, Key>) {
      return FindOrAdd(Text(key), std::forward<Args>(args)...);
    } else if constexpr (std::is_same_v<Query, Key>) {
      return FindOrAdd(std::forward<From>(key), std::forward<Args>(args)...);
    } else {
      return FindOrAdd(Build<Key>(std::forward<From>(key)), std::forward<Args>(args)...);
    }
  }

  template <typename Iterator>
  void InsertRange(Iterator& first, const Iterator& last) {
    const Use self(this);
    for (; first != last; ++first) InsertValue(*first);
  }

  /// Inserts an element, or what converts to one.
  template <typename From>
  Placed InsertValue(From&& from) {
    if constexpr (kIsSet) {
      return TryEmplace(std::forward<From>(from));
    } else if constexpr (kIsPair<std::remove_cv_t<std::remove_reference_t<From>>>) {
      // NOLINTBEGIN(bugprone-use-after-move): each takes its own half.
      return TryEmplace(std::get<0>(std::forward<From>(from)),
                        std::get<1>(std::forward<From>(from)));
      // NOLINTEND(bugprone-use-after-move)
    } else {
      return InsertValue(Build<Element>(std::forward<From>(from)));
    }
  }

 private:
  // What a search that found nothing saw.
  struct Miss {
    std::size_t hash;
    std::size_t size;
    std::size_t length;  // Of a key that is text.
  };

  TENURE_INTERNAL_FAST static const TableType& Type() noexcept {
    static_assert(std::is_nothrow_destructible_v<Element>,
                  "The collector runs the destructor: make it public and noexcept");
    return kTypeInfo<Buckets<Element>>;
  }

  TENURE_INTERNAL_FAST static const Key& KeyOf(const Element& element) noexcept {
    if constexpr (kIsSet) {
      return element;  // NOLINT(bugprone-return-const-ref-from-parameter): it lies in a node.
    } else {
      return element.first;
    }
  }

  TENURE_INTERNAL_FAST static std::size_t LengthOf([[maybe_unused]] const Key& key) noexcept {
    if constexpr (Rules::kFindsText) return key.size();
    return 0;
  }

  // A table that was moved from has lost its own.
  TENURE_INTERNAL_FAST Rules GetRules() const {
    if constexpr (!Rules::kAreStateless) {
      if (table() != nullptr && table()->functors.value() != 0) {
        return *TargetOf<Rules>(table()->functors);
      }
    }
    if constexpr (std::is_default_constructible_v<Rules> && !std::is_pointer_v<Hash> &&
                  !std::is_pointer_v<Equal>) {
      return Rules{Hash(), Equal()};
    } else {
      Fail(Fault::kNullPointer, this);
    }
  }

  // Gives the probe's hash too.
  template <typename Query>
  Link* Lookup(const Query& probe, std::size_t& hash) const {
    using Traits = typename Rules::Traits;
    if constexpr (Traits::kIsString && Traits::kHashIsStandard && Traits::kEqualIsStandard &&
                  alignof(Element) <= sizeof(Link)) {
      return FindText(slot_, probe.data(), probe.size(), hash);
    } else {
      Rules rules = GetRules();
      hash = rules.HashOf(probe);
      for (;;) {
        Link* const node = Search(table(), hash, [&](Link* each) __attribute__((always_inline)) {
          const Key& key = KeyOf(*Node<Element>::ElementOf(each));
          if constexpr (Rules::kComparesQuietly) {
            return rules.Matches(key, probe);
          } else {
            const Use self(this);
            const Use use(each);
            return rules.Matches(key, probe) || each->word == 0;
          }
        });
        if (Rules::kComparesQuietly || node == nullptr || node->word != 0) return node;
        // It was erased while it was being compared.
      }
    }
  }

  template <typename Iterator>
  static std::pair<Iterator, Iterator> Around(Link* node) noexcept {
    using At = typename Iterator::At;
    return {At{node}, At{node != nullptr ? NextOf(node) : nullptr}};
  }

  size_type Erase(Link* node) noexcept {
    if (node == nullptr) return 0;
    EraseNode(table(), node);
    return 1;
  }

  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed FindOrAdd(From&& key, Args&&... args) {
    std::size_t hash;
    if (Link* const found = Lookup(Rules::Probe(key), hash)) return {found, false};
    return AddMissing(hash, std::forward<From>(key), std::forward<Args>(args)...);
  }

  template <typename From, typename... Args>
  Placed AddMissing(std::size_t hash, From&& key, Args&&... args) {
    Miss miss{hash, size(), 0};
    const Use self(this);
    [[maybe_unused]] Lease text;
    if constexpr (Rules::kFindsText) {
      const std::string_view chars = Rules::Probe(key);
      text.Hold(chars.data());
      miss.length = chars.size();
    }
    if constexpr (sizeof...(Args) == 1) {
      using Value = std::remove_const_t<typename Element::second_type>;
      return SecureKeyAndAdd(miss, std::forward<From>(key),
                             Secure<Value>(std::forward<Args>(args))...);
    } else {
      return SecureKeyAndAdd(miss, std::forward<From>(key), std::forward<Args>(args)...);
    }
  }

  // A key or a value may be part of an element, and allocating the node may set off its erasure.
  // So it is taken into a temporary first. `Text` needs no more than its `Use`.
  template <typename Part, typename Argument>
  TENURE_INTERNAL_FAST static decltype(auto) Secure(Argument&& argument) {
    using Given = std::remove_cv_t<std::remove_reference_t<Argument>>;
    if constexpr (std::is_same_v<Given, Part> && std::is_move_constructible_v<Part>) {
      return Part(std::forward<Argument>(argument));
    } else {
      return std::forward<Argument>(argument);
    }
  }

  // A call of its own, so that the key is copied after the value.
  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed SecureKeyAndAdd(const Miss& miss, From&& key, Args&&... args) {
    return Add(miss, Secure<Key>(std::forward<From>(key)), std::forward<Args>(args)...);
  }

  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed Add(const Miss& miss, From&& key, Args&&... args) {
    Link* const node = TakeNode(slot_, Type());
    const Use use(node);
    if constexpr (kIsSet) {
      Construct(node, miss.hash, std::forward<From>(key));
    } else {
      Construct(node, miss.hash, std::piecewise_construct,
                std::forward_as_tuple(std::forward<From>(key)),
                std::forward_as_tuple(std::forward<Args>(args)...));
    }
    const Key& built = KeyOf(*Node<Element>::ElementOf(node));
    if (size() != miss.size || LengthOf(built) != miss.length) {
      // Building the element changed the table, or shortened the string that the key came from.
      if (Link* const twin = Lookup(Rules::Probe(built), node->word)) {
        DiscardNode(table(), node, twin);
        return {twin, false};
      }
    }
    InsertNode(slot_, Type(), node);
    return {node, true};
  }

  template <typename... Args>
  TENURE_INTERNAL_FAST void Construct(Link* node, std::size_t hash, Args&&... args) {
    Rollback rollback([&] { ReturnNode(table(), node); });
    ::new (static_cast<void*>(reinterpret_cast<Node<Element>*>(node)->element))
        value_type(std::forward<Args>(args)...);
    rollback.Keep();
    node->word = hash;
  }

  // Replaces the elements with copies of those in `source`, which is another's table, or null.
  void CopyFrom(Table* source) {
    if (source == nullptr) return clear();
    const Use self(this);
    const Use use(source);
    ++source->owners;  // Clearing may destroy the container that it belongs to.
    const Rollback release([source] { Release(source); });
    for (size_type count = ~size_type{0}; source->size != count;) {  // Again after an erasure.
      clear();
      count = source->size;
      if (count != 0 || source->functors.value() != 0) MakeBuckets(slot_, Type(), count);
      if constexpr (!Rules::kAreStateless) {
        if (table() != nullptr) table()->functors = source->functors;
      }
      for (Link* node = NextOf(source); node != nullptr && source->size == count;) {
        node = CopyNode(node);
      }
    }
  }

  // Gives the node after `original`.
  Link* CopyNode(Link* original) {
    const Use use_original(original);
    Link* const node = TakeNode(slot_, Type());
    const Use use(node);
    if (original->word == 0) {
      ReturnNode(table(), node);
      return nullptr;
    }
    Construct(node, original->word, std::as_const(*Node<Element>::ElementOf(original)));
    InsertNode(slot_, Type(), node);
    return NextOf(original);
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_HASH_TABLE_HPP_

// The interface that all the maps and sets have in common, and how they add an element.

#ifndef TENURE_INTERNAL_CONTAINERS_KEYED_HPP_
#define TENURE_INTERNAL_CONTAINERS_KEYED_HPP_

#include <cstddef>
#include <new>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tenure/containers/string.hpp"
#include "tenure/internal/containers/nodes.hpp"

namespace tenure::internal {

template <typename T>
inline constexpr bool kIsPair = false;
template <typename First, typename Second>
inline constexpr bool kIsPair<std::pair<First, Second>> = true;

/// `Self` is the public class. `Index` is a `HashIndex` or a `TreeIndex`, which finds and links the
/// nodes. Its `Element` is a set's `const Key`, or a map's pair.
template <typename Self, typename Index>
class Keyed : public NodeOwner {
 protected:
  using Key = typename Index::Key;
  using Element = typename Index::Element;
  using Rules = typename Index::Rules;
  using Position = const typename Index::Position&;  // Either kind of iterator.

  static constexpr bool kFindsText = Index::kFindsText;

  template <typename Query>
  using IfFinds =
      std::enable_if_t<!std::is_convertible_v<const Query&, Position> &&
                       !std::is_same_v<Query, Key> &&
                       (Index::template kFindsAsItIs<Query> || (kFindsText && kIsText<Query>))>;

 public:
  using key_type = Key;
  using value_type = std::remove_const_t<Element>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using reference = value_type&;
  using const_reference = const value_type&;
  using pointer = value_type*;
  using const_pointer = const value_type*;
  using iterator = typename Index::template Iterator<Element>;
  using const_iterator = typename Index::template Iterator<const Element>;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): `Self` inherits them as they are.
  constexpr Keyed() noexcept = default;
  Keyed(const Keyed& other) : NodeOwner() { CopyFrom(other.head()); }
  Keyed(Keyed&&) noexcept = default;
  // NOLINTEND(bugprone-crtp-constructor-accessibility)
  Keyed& operator=(Keyed&&) noexcept = default;
  ~Keyed() = default;

  // Either container may belong to an element of the other, so the copy is made first, unless the
  // program has been promised that the reserved nodes will be used.
  Keyed& operator=(const Keyed& other) {
    if (this == &other) return *this;
    const Use self(this);
    if (head() != nullptr && head()->reserved != 0 && head()->reserved >= other.size()) {
      CopyFrom(other.head());
    } else {
      *this = Keyed(other);
    }
    return *this;
  }

  TENURE_INTERNAL_FAST iterator begin() noexcept { return At(Index::First(head())); }
  TENURE_INTERNAL_FAST iterator end() noexcept { return At(nullptr); }
  TENURE_INTERNAL_FAST const_iterator begin() const noexcept { return At(Index::First(head())); }
  TENURE_INTERNAL_FAST const_iterator end() const noexcept { return At(nullptr); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }

  size_type max_size() const noexcept { return kTooManyBytes / sizeof(typename Index::Stored); }

  /// Allocates the nodes too: up to `count` elements, the container then allocates nothing.
  void reserve(size_type count) noexcept {
    if (!try_reserve(count)) Fail(Fault::kOutOfMemory);
  }

  /// The same, but gives false and changes nothing if there is no room.
  [[nodiscard]] bool try_reserve(size_type count) noexcept {
    return count == 0 || Index::Reserve(slot_, count);
  }

  /// Gives back the reserved nodes, and a table's spare buckets. References stay valid.
  void shrink_to_fit() noexcept { Index::Shrink(slot_); }

  /// A `String` key is also found by a `string_view` or a C string, with no allocation. So is any
  /// key by whatever a transparent hash and comparison accept.
  TENURE_INTERNAL_FAST iterator find(const Key& key) { return At(Find(key)); }
  TENURE_INTERNAL_FAST const_iterator find(const Key& key) const { return At(Find(key)); }
  bool contains(const Key& key) const { return Find(key) != nullptr; }
  size_type count(const Key& key) const { return Count(key); }
  std::pair<iterator, iterator> equal_range(const Key& key) { return Around<iterator>(key); }
  std::pair<const_iterator, const_iterator> equal_range(const Key& key) const {
    return Around<const_iterator>(key);
  }

  template <typename Query, typename = IfFinds<Query>>
  iterator find(const Query& query) {
    return At(Find(query));
  }
  template <typename Query, typename = IfFinds<Query>>
  const_iterator find(const Query& query) const {
    return At(Find(query));
  }
  template <typename Query, typename = IfFinds<Query>>
  bool contains(const Query& query) const {
    return Find(query) != nullptr;
  }
  template <typename Query, typename = IfFinds<Query>>
  size_type count(const Query& query) const {
    return Count(query);
  }
  template <typename Query, typename = IfFinds<Query>>
  std::pair<iterator, iterator> equal_range(const Query& query) {
    return Around<iterator>(query);
  }
  template <typename Query, typename = IfFinds<Query>>
  std::pair<const_iterator, const_iterator> equal_range(const Query& query) const {
    return Around<const_iterator>(query);
  }

  /// Destroys the element at once. A position that is not an element here is `kOutOfRange`.
  iterator erase(Position position) noexcept {
    iterator next = At(Index::Next(position.Occupied()));
    Index::Erase(head(), position.node());
    if constexpr (!Index::kIsOrdered) {
      // Its destructor may have erased the next one too. Starting again misses nothing.
      if (next.node() != nullptr && next.node()->word == 0) next = begin();
    }
    return next;
  }
  iterator erase(Position first, Position last) noexcept {
    iterator each = At(first.node());
    EraseUpTo(each, iterator(At(last.node())));
    return each;
  }
  size_type erase(const Key& key) { return Erase(key); }
  template <typename Query, typename = IfFinds<Query>>
  size_type erase(const Query& query) {
    return Erase(query);
  }

  void swap(Self& other) noexcept { Exchange(slot_, other.slot_); }
  friend void swap(Self& a, Self& b) noexcept { a.swap(b); }

  /// As C++20's `std::erase_if`: it gives the number of elements erased.
  template <typename Predicate>
  friend size_type erase_if(Self& container, Predicate is_doomed) {
    const Use self(&container);
    size_type erased = 0;
    for (iterator each = container.begin(); each.node() != nullptr;) {
      if (is_doomed(*each)) {
        each = container.erase(each);
        ++erased;
      } else {
        ++each;
      }
    }
    return erased;
  }

 protected:
  /// A node, and whether it is new.
  struct Placed {
    Link* node;
    bool is_new;
  };

  TENURE_INTERNAL_FAST NodeIn At(Link* node) const noexcept { return {slot_, node}; }
  TENURE_INTERNAL_FAST std::pair<iterator, bool> Result(Placed placed) const noexcept {
    return {At(placed.node), placed.is_new};
  }
  TENURE_INTERNAL_FAST static Element& ElementOf(Link* node) noexcept {
    return *Index::Stored::ElementOf(node);
  }

  /// For a constructor: keeps a hash or a comparison that has state in the heap.
  void KeepRules(const Rules& rules) {
    if constexpr (!Rules::kAreStateless) {
      const auto kept = New<KeptRules<Rules>>(IfFull::kGiveNull, rules);
      if (!kept) Fail(Fault::kOutOfMemory);
      Index::MakeHead(slot_, 0);
      head()->functors = Access::SlotOf(kept);
    }
  }

  /// What is hashed and compared in the place of `query`.
  template <typename Query>
  TENURE_INTERNAL_FAST static decltype(auto) Probe(const Query& query) {
    if constexpr (kFindsText && kIsText<Query>) {
      return Text(query).view();
    } else {
      return query;
    }
  }

  template <typename Query>
  TENURE_INTERNAL_FAST Link* Find(const Query& query) const {
    // An empty container may have no hash or comparison to call.
    return Rules::kAreStateless || !empty() ? Index::Find(slot_, Probe(query)) : nullptr;
  }

  /// Finds `key`, or adds an element made of it and `args`. A key of another type is converted
  /// first, unless the container can find it as it is.
  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed TryEmplace(From&& key, Args&&... args) {
    using Query = std::remove_cv_t<std::remove_reference_t<From>>;
    if constexpr (kFindsText && kIsText<Query> && !std::is_same_v<From, Key>) {
      return FindOrAdd(Text(key), std::forward<Args>(args)...);
    } else if constexpr (std::is_same_v<Query, Key>) {
      return FindOrAdd(std::forward<From>(key), std::forward<Args>(args)...);
    } else {
      return FindOrAdd(Build<Key>(std::forward<From>(key)), std::forward<Args>(args)...);
    }
  }

  /// The same, for the arguments of the element's own constructor.
  template <typename... Args>
  TENURE_INTERNAL_FAST Placed Emplace(Args&&... args) {
    if constexpr (!std::is_const_v<Element>) {
      return EmplacePair(std::forward<Args>(args)...);
    } else if constexpr (sizeof...(Args) == 1) {
      return TryEmplace(std::forward<Args>(args)...);
    } else {
      return TryEmplace(Build<Key>(std::forward<Args>(args)...));
    }
  }

  template <typename Iterator>
  void InsertRange(Iterator first, Iterator last) {  // NOLINT(performance-unnecessary-value-param)
    const Use self(this);
    for (; first != last; ++first) Emplace(*first);
  }

 private:
  using Gap = typename Index::Gap;

  // What a search that found nothing saw.
  struct Miss {
    Gap gap;
    Watch watch;
    std::size_t length;  // Of a key that is text.
  };

  TENURE_INTERNAL_FAST static std::size_t LengthOf([[maybe_unused]] const Key& key) noexcept {
    if constexpr (kFindsText) return key.size();
    return 0;
  }

  // Whether several elements can match: a transparent order may be coarser than that of the keys.
  template <typename Query>
  static constexpr bool kMatchesMany =
      Index::kIsMulti ||
      (Index::kIsOrdered && !std::is_same_v<Query, Key> && !(kFindsText && kIsText<Query>));

  template <typename Iterator, typename Query>
  std::pair<Iterator, Iterator> Around(const Query& query) const {
    if constexpr (Index::kIsOrdered) {
      const auto [first, last] = Index::Range(slot_, Probe(query));
      return {At(first), At(last)};
    } else {
      Link* const node = Find(query);
      return {At(node), At(node != nullptr ? Index::Next(node) : nullptr)};
    }
  }

  template <typename Query>
  TENURE_INTERNAL_FAST size_type Count(const Query& query) const {
    if constexpr (kMatchesMany<Query>) {
      size_type count = 0;
      auto [node, last] = Index::Range(slot_, Probe(query));
      for (; node != last; node = Index::Next(node)) ++count;
      return count;
    } else {
      return Find(query) != nullptr ? 1 : 0;
    }
  }

  template <typename Query>
  TENURE_INTERNAL_FAST size_type Erase(const Query& query) {
    if constexpr (kMatchesMany<Query>) {
      auto [first, last] = Around<iterator>(query);
      return EraseUpTo(first, last);
    } else {
      Link* const node = Find(query);
      if (node == nullptr) return 0;
      Index::Erase(head(), node);
      return 1;
    }
  }

  size_type EraseUpTo(iterator& each, const iterator& last) noexcept {
    const Use self(this);
    size_type erased = 0;
    for (; each != last; ++erased) {
      Link* const doomed = each.Occupied();
      ++each;
      Index::Erase(head(), doomed);
    }
    return erased;
  }

  Placed EmplacePair() { return TryEmplace(Key()); }

  template <typename From>
  Placed EmplacePair(From&& from) {
    if constexpr (kIsPair<std::remove_cv_t<std::remove_reference_t<From>>>) {
      // NOLINTBEGIN(bugprone-use-after-move): each takes its own half.
      return TryEmplace(std::get<0>(std::forward<From>(from)),
                        std::get<1>(std::forward<From>(from)));
      // NOLINTEND(bugprone-use-after-move)
    } else {
      return EmplacePair(Build<Element>(std::forward<From>(from)));
    }
  }

  template <typename From, typename ValueFrom>
  TENURE_INTERNAL_FAST Placed EmplacePair(From&& key, ValueFrom&& value) {
    return TryEmplace(std::forward<From>(key), std::forward<ValueFrom>(value));
  }

  template <typename... KeyArgs, typename... Args>
  Placed EmplacePair(std::piecewise_construct_t, std::tuple<KeyArgs...> key,
                     std::tuple<Args...> value) {
    const Use self(this);
    const auto add = [&](auto&&... args) {
      return this->TryEmplace(std::make_from_tuple<Key>(std::move(key)),
                              std::forward<decltype(args)>(args)...);
    };
    return std::apply(add, std::move(value));
  }

  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed FindOrAdd(From&& key, Args&&... args) {
    Gap gap;
    if (Link* const found = Index::Locate(slot_, Probe(key), gap)) return {found, false};
    return AddMissing(gap, std::forward<From>(key), std::forward<Args>(args)...);
  }

  // Whether building an element runs none of the program's code, and allocates nothing.
  template <typename From, typename... Args>
  static constexpr bool BuildsQuietly() {
    if constexpr (!std::is_const_v<Element>) {
      if (!kBuildsQuietly<typename Element::second_type, Args...>) return false;
    }
    return kBuildsQuietly<Key, From>;
  }

  template <typename From, typename... Args>
  Placed AddMissing(Gap gap, From&& key, Args&&... args) {
    if constexpr (BuildsQuietly<From, Args...>()) {
      if (Link* const node = TakeNodeQuietly(head(), *Index::Type().node)) {
        ConstructFromKey(node, std::forward<From>(key), std::forward<Args>(args)...);
        Index::Insert(head(), node, gap);
        return {node, true};
      }
    }
    return AddWarily(gap, std::forward<From>(key), std::forward<Args>(args)...);
  }

  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed AddWarily(Gap gap, From&& key, Args&&... args) {
    const Use self(this);
    Miss miss{gap, Watch(head()), 0};
    [[maybe_unused]] Lease text;
    if constexpr (kFindsText) {
      const std::string_view chars = Probe(key);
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
  TENURE_INTERNAL_FAST Placed SecureKeyAndAdd(Miss& miss, From&& key, Args&&... args) {
    return Add(miss, Secure<Key>(std::forward<From>(key)), std::forward<Args>(args)...);
  }

  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST Placed Add(Miss& miss, From&& key, Args&&... args) {
    Link* const node = TakeNode(slot_, Index::Type());
    const Use use(node);
    ConstructFromKey(node, std::forward<From>(key), std::forward<Args>(args)...);
    // Building the element may have changed the container, or the string that the key came from.
    if (head() == nullptr || miss.watch.SawChange(head()) ||
        LengthOf(KeyOf(ElementOf(node))) != miss.length) {
      return AddAgain(node);
    }
    Index::Insert(head(), node, miss.gap);
    return {node, true};
  }

  [[gnu::noinline]] Placed AddAgain(Link* node) {
    Gap gap;
    do {
      Index::MakeHead(slot_, 0);
      if (Link* const twin = Index::Locate(slot_, Probe(KeyOf(ElementOf(node))), gap)) {
        DiscardNode(head(), node, twin);
        return {twin, false};
      }
    } while (head() == nullptr);
    Index::Insert(head(), node, gap);
    return {node, true};
  }

  template <typename From, typename... Args>
  TENURE_INTERNAL_FAST void ConstructFromKey(Link* node, From&& key, Args&&... args) {
    if constexpr (std::is_const_v<Element>) {
      Construct(node, std::forward<From>(key));
    } else {
      Construct(node, std::piecewise_construct, std::forward_as_tuple(std::forward<From>(key)),
                std::forward_as_tuple(std::forward<Args>(args)...));
    }
  }

  template <typename... Args>
  TENURE_INTERNAL_FAST void Construct(Link* node, Args&&... args) {
    Rollback rollback([&] { ReturnNode(head(), node); });
    void* const place = reinterpret_cast<typename Index::Stored*>(node)->element;
    ::new (place) value_type(std::forward<Args>(args)...);
    rollback.Keep();
    node->word = 1;  // Should the node die before it is linked, the element is destroyed.
  }

  // Replaces the elements with copies of those in `source`, which is another's head, or null.
  void CopyFrom(Head* source) {
    if (source == nullptr) return clear();
    const Use self(this);
    const Use use(source);
    ++source->owners;  // Clearing may destroy the container that it belongs to.
    const Rollback release([source] { Release(source); });
    while (!TryCopy(source)) {
    }
  }

  // Gives false if a destructor has changed either container meanwhile.
  bool TryCopy(Head* source) {
    clear();
    if (source->size != 0 || source->functors.value() != 0) Index::MakeHead(slot_, source->size);
    if constexpr (!Rules::kAreStateless) {
      if (head() != nullptr) head()->functors = source->functors;
    }
    if (!empty()) return false;
    const Watch theirs(source);
    for (Link* original = Index::First(source); original != nullptr;
         original = Index::Next(original)) {
      const Watch ours(head());
      const Use use_original(original);
      Link* const node = TakeNode(slot_, Index::Type());
      const Use use(node);
      if (theirs.SawChange(source)) {
        ReturnNode(head(), node);
        return false;
      }
      Construct(node, std::as_const(ElementOf(original)));
      if (theirs.SawChange(source) || ours.SawChange(head())) {
        Index::MakeHead(slot_, 0);
        DiscardNode(head(), node, nullptr);
        return false;
      }
      Index::Insert(head(), node, Index::GapForCopy(head(), original));
    }
    return true;
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_KEYED_HPP_

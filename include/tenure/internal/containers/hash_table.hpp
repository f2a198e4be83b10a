// How `HashMap` and `HashSet` find their nodes, and the members that only they have.

#ifndef TENURE_INTERNAL_CONTAINERS_HASH_TABLE_HPP_
#define TENURE_INTERNAL_CONTAINERS_HASH_TABLE_HPP_

#include <cstddef>
#include <initializer_list>
#include <type_traits>

#include "tenure/internal/containers/hashing.hpp"
#include "tenure/internal/containers/keyed.hpp"
#include "tenure/internal/containers/table.hpp"
#include "tenure/internal/containers/table_iterator.hpp"

namespace tenure::internal {

template <typename KeyType, typename ElementType, typename Hash, typename Equal>
struct HashIndex {
  using Key = KeyType;
  using Element = ElementType;
  using Stored = Node<Element>;
  using Rules = Functors<Key, Hash, Equal>;
  using Position = TablePosition<Element>;
  template <typename Shown>
  using Iterator = TableIterator<Element, Shown>;
  using Gap = std::size_t;  // A missing key's hash says where it goes.

  static constexpr bool kIsOrdered = false;
  static constexpr bool kIsMulti = false;
  static constexpr bool kFindsText = KeyTraits<Key, Hash, Equal>::FindsText();
  template <typename Query>
  static constexpr bool kFindsAsItIs = kIsTransparent<Hash> && kIsTransparent<Equal>;

  TENURE_INTERNAL_FAST static const HeadType& Type() noexcept {
    return kTypeInfo<Buckets<Element>>;
  }

  TENURE_INTERNAL_FAST static Link* First(const Head* head) noexcept {
    return head != nullptr ? NextOf(head) : nullptr;
  }
  TENURE_INTERNAL_FAST static Link* Next(Link* node) noexcept { return NextOf(node); }

  template <typename Query>
  TENURE_INTERNAL_FAST static Link* Find(const Slot& owner, const Query& probe) {
    Gap gap;
    return Locate(owner, probe, gap);
  }

  /// The node with this key, or else null and where it would go.
  template <typename Query>
  static Link* Locate(const Slot& owner, const Query& probe, Gap& hash) {
    using Traits = typename Rules::Traits;
    if constexpr (Traits::kIsString && Traits::kHashIsStandard && Traits::kEqualIsStandard &&
                  alignof(Element) <= sizeof(Link)) {
      return FindText(owner, probe.data(), probe.size(), hash);
    } else {
      auto rules = RulesOf<Rules>(owner);
      hash = rules.HashOf(probe);
      for (;;) {
        bool has_changed = false;
        const auto stops = [&](Link* each) __attribute__((always_inline)) {
          const Key& key = KeyOf(*Stored::ElementOf(each));
          if constexpr (Rules::kComparesQuietly) {
            return rules.Matches(key, probe);
          } else {
            const Use self(&owner);
            const Use use(each);
            const Watch watch(TargetOf<Head>(owner));
            const bool matches = rules.Matches(key, probe);
            has_changed = watch.SawChange(TargetOf<Head>(owner));
            return matches || has_changed;
          }
        };
        Link* const node = Search(TargetOf<Table>(owner), hash, stops);
        if (!has_changed) return node;
      }
    }
  }

  TENURE_INTERNAL_FAST static Gap GapForCopy(const Head*, const Link* original) noexcept {
    return original->word;
  }
  TENURE_INTERNAL_FAST static void Insert(Head* head, Link* node, Gap hash) noexcept {
    node->word = hash;
    InsertNode(static_cast<Table*>(head), node);
  }
  TENURE_INTERNAL_FAST static void Erase(Head* head, Link* node) noexcept {
    EraseNode(static_cast<Table*>(head), node);
  }

  TENURE_INTERNAL_FAST static void MakeHead(Slot& owner, std::size_t count) noexcept {
    if (count != 0) return MakeBuckets(owner, Type(), count);
    if (owner.value() == 0) GrowTable(owner, Type());
  }
  static bool Reserve(Slot& owner, std::size_t count) noexcept {
    return ReserveTable(owner, Type(), count);
  }
  static void Shrink(Slot& owner) noexcept { ShrinkTable(owner); }
};

/// `Self` is the public class. `Element` is a set's `const Key`, or a map's pair.
template <typename Self, typename Key, typename Element, typename Hash, typename Equal>
class HashTable : public Keyed<Self, HashIndex<Key, Element, Hash, Equal>> {
  using Index = HashIndex<Key, Element, Hash, Equal>;
  using Rules = typename Index::Rules;

 public:
  using hasher = Hash;
  using key_equal = Equal;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): `Self` inherits them as they are.
  constexpr HashTable() noexcept = default;

  /// `buckets` is a hint. A hash or a comparison that has state is stored in the heap.
  explicit HashTable(std::size_t buckets) {
    if (buckets != 0) Index::MakeHead(this->slot_, buckets);
  }
  HashTable(std::size_t buckets, const Hash& hash, const Equal& equal = Equal())
      : HashTable(buckets) {
    this->KeepRules(Rules{hash, equal});
  }

  template <typename Iterator, typename = IfIterator<Iterator>>
  HashTable(Iterator first, Iterator last, std::size_t buckets = 0) : HashTable(buckets) {
    this->InsertRange(std::move(first), std::move(last));
  }
  template <typename Iterator, typename = IfIterator<Iterator>>
  HashTable(Iterator first, Iterator last, std::size_t buckets, const Hash& hash,
            const Equal& equal = Equal())
      : HashTable(buckets, hash, equal) {
    this->InsertRange(std::move(first), std::move(last));
  }
  HashTable(std::initializer_list<std::remove_const_t<Element>> values, std::size_t buckets,
            const Hash& hash, const Equal& equal = Equal())
      : HashTable(values.begin(), values.end(), buckets, hash, equal) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  Hash hash_function() const { return RulesOf<Rules>(this->slot_).hash; }
  Equal key_eq() const { return RulesOf<Rules>(this->slot_).equal; }

  friend bool operator==(const Self& a, const Self& b) {
    if (a.size() != b.size()) return false;
    const Use use(&b);
    for (const Element& element : a) {
      const auto found = b.find(KeyOf(const_cast<Element&>(element)));
      if (found == b.end() || !(*found == element)) return false;
    }
    return true;
  }
  friend bool operator!=(const Self& a, const Self& b) { return !(a == b); }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_HASH_TABLE_HPP_

// How `TreeMap`, `TreeMultiMap` and `TreeSet` find their nodes, and the members that only they
// have.

#ifndef TENURE_INTERNAL_CONTAINERS_SEARCH_TREE_HPP_
#define TENURE_INTERNAL_CONTAINERS_SEARCH_TREE_HPP_

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

#include "tenure/internal/containers/keyed.hpp"
#include "tenure/internal/containers/lexicographic.hpp"
#include "tenure/internal/containers/tree.hpp"
#include "tenure/internal/containers/tree_iterator.hpp"

namespace tenure::internal {

/// A tree's comparison.
template <typename Less>
struct Order {
  static constexpr bool kHaveDefault =
      std::is_default_constructible_v<Less> && !std::is_pointer_v<Less>;
  static constexpr bool kAreStateless = kHaveDefault && std::is_empty_v<Less>;
  static Order Default() { return {Less()}; }

  Less less;
};

template <typename KeyType, typename ElementType, typename Less, bool kAllowsEqualKeys>
struct TreeIndex {
  using Key = KeyType;
  using Element = ElementType;
  using Stored = Node<Element, Branch>;
  using Rules = Order<Less>;
  using Position = TreePosition<Element>;
  template <typename Shown>
  using Iterator = TreeIterator<Element, Shown>;
  using Gap = TreeGap;

  static constexpr bool kIsOrdered = true;
  static constexpr bool kIsMulti = kAllowsEqualKeys;
  static constexpr bool kIsStandard =
      std::is_same_v<Less, std::less<Key>> || std::is_same_v<Less, std::less<>>;
  static constexpr bool kIsReversed =
      std::is_same_v<Less, std::greater<Key>> || std::is_same_v<Less, std::greater<>>;
  static constexpr bool kFindsText = std::is_same_v<Key, String> && (kIsStandard || kIsReversed);
  template <typename Query>
  static constexpr bool kFindsAsItIs = kIsTransparent<Less>;

  TENURE_INTERNAL_FAST static const HeadType& Type() noexcept {
    return kTypeInfo<TreeHead<Element>>;
  }

  TENURE_INTERNAL_FAST static Link* First(const Head* head) noexcept {
    return Outermost(head, kLeft);
  }
  static Link* Next(Link* node) noexcept {
    Link* const next = Neighbour(node, kRight);
    return next->word != kHeadOfTree ? next : nullptr;
  }

  enum class Goal {
    kLowerBound,  // The first node whose key is not less than the probe.
    kUpperBound,  // The first whose key is greater.
    kEqual,       // The lower bound, if its key is equal.
  };

  /// Gives the node or null, and where a new node just before the bound would go.
  template <Goal kGoal, typename Query>
  static Link* Descend(const Slot& owner, const Query& probe, Gap& gap) {
    gap = {};
    if (owner.value() == 0 || TargetOf<Head>(owner)->size == 0) return nullptr;
    Comparer<Query> compare{owner, RulesOf<Rules>(owner), probe};
    do {
      compare.has_changed = false;
      gap = {};
      Branch* bound = nullptr;
      const Head* const head = TargetOf<Head>(owner);
      auto* node = head != nullptr ? TargetOf<Branch>(head->next) : nullptr;
      for (; node != nullptr; node = ChildOf(node, gap.side)) {
        const bool goes_left =
            kGoal == Goal::kUpperBound ? compare.IsBefore(node) : !compare.IsAfter(node);
        if (compare.has_changed) break;
        if (goes_left) bound = node;
        gap = {node, goes_left ? kLeft : kRight};
      }
      if (kGoal == Goal::kEqual && !compare.has_changed && bound && compare.IsBefore(bound)) {
        bound = nullptr;
      }
      if (!compare.has_changed) return bound;
    } while (true);
  }

  template <typename Query>
  TENURE_INTERNAL_FAST static Link* Find(const Slot& owner, const Query& probe) {
    Gap gap;
    return Descend<Goal::kEqual>(owner, probe, gap);
  }

  /// The node that leaves no room for this key, or else null and where the key would go.
  template <typename Query>
  TENURE_INTERNAL_FAST static Link* Locate(const Slot& owner, const Query& probe, Gap& gap) {
    if constexpr (kIsMulti) {
      Descend<Goal::kUpperBound>(owner, probe, gap);
      return nullptr;
    } else {
      return Descend<Goal::kEqual>(owner, probe, gap);
    }
  }

  /// Both bounds, as they are at one moment.
  template <typename Query>
  static std::pair<Link*, Link*> Range(const Slot& owner, const Query& probe) {
    for (Gap gap;;) {
      Link* const first = Descend<Goal::kLowerBound>(owner, probe, gap);
      const Watch watch(TargetOf<Head>(owner));
      Link* const last = Descend<Goal::kUpperBound>(owner, probe, gap);
      if (!watch.SawChange(TargetOf<Head>(owner))) return {first, last};
    }
  }

  TENURE_INTERNAL_FAST static Gap GapForCopy(const Head* head, const Link*) noexcept {
    return {Outermost(head, kRight), kRight};
  }
  TENURE_INTERNAL_FAST static void Insert(Head* head, Link* node, Gap gap) noexcept {
    InsertBranch(head, node, gap);
  }
  TENURE_INTERNAL_FAST static void Erase(Head* head, Link* node) noexcept {
    EraseBranch(head, node);
  }

  TENURE_INTERNAL_FAST static void MakeHead(Slot& owner, std::size_t /*count*/) noexcept {
    PlantTree(owner, Type());
  }
  static bool Reserve(Slot& owner, std::size_t count) noexcept {
    return ReserveTree(owner, Type(), count);
  }
  static void Shrink(Slot& owner) noexcept { ShrinkTree(owner); }

 private:
  // Compares a probe with nodes. The program's own comparison may allocate, and so set off a
  // destructor that changes the tree. The search must then start again.
  template <typename Query>
  struct Comparer {
    static constexpr bool kIsText = kFindsText && std::is_same_v<Query, std::string_view>;
    static constexpr bool kIsQuiet = kIsText || ((kIsStandard || kIsReversed) &&
                                                 std::is_scalar_v<Key> && std::is_scalar_v<Query>);

    TENURE_INTERNAL_FAST bool IsBefore(Link* node) { return IsLess(probe, KeyAt(node), node); }
    TENURE_INTERNAL_FAST bool IsAfter(Link* node) { return IsLess(KeyAt(node), probe, node); }

    template <typename A, typename B>
    TENURE_INTERNAL_FAST bool IsLess(const A& a, const B& b, [[maybe_unused]] const Link* node) {
      if constexpr (kIsText) {
        return kIsReversed ? b < a : a < b;
      } else if constexpr (kIsQuiet) {
        return rules.less(a, b);
      } else {
        const Use self(&owner);
        const Use use(node);
        const Watch watch(TargetOf<Head>(owner));
        const auto is_less = static_cast<bool>(rules.less(a, b));
        has_changed = watch.SawChange(TargetOf<Head>(owner));
        return is_less;
      }
    }

    const Slot& owner;
    Rules rules;
    const Query& probe;
    bool has_changed = false;
  };

  TENURE_INTERNAL_FAST static const Key& KeyAt(Link* node) noexcept {
    return KeyOf(*Stored::ElementOf(node));
  }
};

/// `Self` is the public class. `Element` is a set's `const Key`, or a map's pair.
template <typename Self, typename Key, typename Element, typename Less, bool kIsMulti = false>
class SearchTree : public Keyed<Self, TreeIndex<Key, Element, Less, kIsMulti>>,
                   public Lexicographic<Self, std::remove_const_t<Element>> {
  using Index = TreeIndex<Key, Element, Less, kIsMulti>;
  using Base = Keyed<Self, Index>;
  using Goal = typename Index::Goal;

  // The `value_compare` of a map.
  struct ByKey {
    bool operator()(const Element& a, const Element& b) const {
      return static_cast<bool>(less(a.first, b.first));
    }
    Less less;
  };

 public:
  using key_compare = Less;
  using value_compare = std::conditional_t<std::is_const_v<Element>, Less, ByKey>;
  using typename Base::const_iterator;
  using typename Base::iterator;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  // NOLINTBEGIN(bugprone-crtp-constructor-accessibility): `Self` inherits them as they are.
  constexpr SearchTree() noexcept = default;

  /// A comparison that has state is stored in the heap.
  explicit SearchTree(const Less& less) { this->KeepRules({less}); }

  template <typename Iterator, typename = IfIterator<Iterator>>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): as in the standard containers.
  SearchTree(Iterator first, Iterator last) {
    this->InsertRange(std::move(first), std::move(last));
  }
  template <typename Iterator, typename = IfIterator<Iterator>>
  SearchTree(Iterator first, Iterator last, const Less& less) : SearchTree(less) {
    this->InsertRange(std::move(first), std::move(last));
  }
  SearchTree(std::initializer_list<std::remove_const_t<Element>> values, const Less& less)
      : SearchTree(values.begin(), values.end(), less) {}
  // NOLINTEND(bugprone-crtp-constructor-accessibility)

  key_compare key_comp() const { return RulesOf<Order<Less>>(this->slot_).less; }
  value_compare value_comp() const { return value_compare{key_comp()}; }

  reverse_iterator rbegin() noexcept { return reverse_iterator(this->end()); }
  reverse_iterator rend() noexcept { return reverse_iterator(this->begin()); }
  const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(this->end()); }
  const_reverse_iterator rend() const noexcept { return const_reverse_iterator(this->begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  iterator lower_bound(const Key& key) { return Bound<Goal::kLowerBound>(key); }
  iterator upper_bound(const Key& key) { return Bound<Goal::kUpperBound>(key); }
  const_iterator lower_bound(const Key& key) const { return Bound<Goal::kLowerBound>(key); }
  const_iterator upper_bound(const Key& key) const { return Bound<Goal::kUpperBound>(key); }

  template <typename Query, typename = typename Base::template IfFinds<Query>>
  iterator lower_bound(const Query& query) {
    return Bound<Goal::kLowerBound>(query);
  }
  template <typename Query, typename = typename Base::template IfFinds<Query>>
  iterator upper_bound(const Query& query) {
    return Bound<Goal::kUpperBound>(query);
  }
  template <typename Query, typename = typename Base::template IfFinds<Query>>
  const_iterator lower_bound(const Query& query) const {
    return Bound<Goal::kLowerBound>(query);
  }
  template <typename Query, typename = typename Base::template IfFinds<Query>>
  const_iterator upper_bound(const Query& query) const {
    return Bound<Goal::kUpperBound>(query);
  }

 private:
  template <Goal kGoal, typename Query>
  TENURE_INTERNAL_FAST NodeIn Bound(const Query& query) const {
    TreeGap gap;
    return this->At(Index::template Descend<kGoal>(this->slot_, Base::Probe(query), gap));
  }
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_SEARCH_TREE_HPP_

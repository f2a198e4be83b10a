// What hash tables and trees share. Each element has a node, which is a collected object of its
// own, so references survive other insertions and erasures. The container's one word points to a
// head, which counts the nodes and keeps the reserved ones. table.hpp and tree.hpp link them.

#ifndef TENURE_INTERNAL_CONTAINERS_NODES_HPP_
#define TENURE_INTERNAL_CONTAINERS_NODES_HPP_

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "tenure/internal/allocate.hpp"
#include "tenure/internal/containers/element.hpp"
#include "tenure/internal/containers/grip.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

/// The start of a node, and of a head.
struct Link {
  /// A node's is zero while it holds no element, and otherwise its key's hash or its colour. A
  /// head's is the number of elements at which it must grow.
  std::size_t word;
  Slot next;
};

TENURE_INTERNAL_FAST Link* NextOf(const Link* link) noexcept { return TargetOf<Link>(link->next); }

struct Head : Link {
  std::size_t size;
  std::size_t changes;   // Counts insertions and erasures, for a `Watch`.
  std::size_t reserved;  // Erased nodes become spares, to keep this many in all.
  std::size_t spares;
  std::uint16_t owners;  // The container, and each copy that is reading from it.
  std::uint16_t shift;   // In a table, a hash's bits from this one up choose its bucket.
  Slot spare;            // A list of the nodes that hold no element.
  Slot functors;         // The hash and the comparison, if they have state.
};

/// What the shared code knows about a head and its elements.
struct HeadType : TypeInfo {
  const TypeInfo* node;
  void (*destroy_element)(Link* node);  // Null if that does nothing. It must not throw.
  bool destroys_quietly;                // Whether that runs none of the program's code.

  /// Gives the owner a head if it has none, or works towards a larger one. Failure is
  /// `kOutOfMemory`.
  void (*grow)(Slot& owner, const HeadType& type);

  /// Takes every node out, and then destroys their elements.
  void (*clear)(Head* head);
};

TENURE_INTERNAL_FAST const HeadType& TypeOfHead(const Head* head) noexcept {
  return static_cast<const HeadType&>(TypeOf(head));
}

/// Any allocation can run a destructor that changes a container, and a comparison or an element's
/// constructor may allocate. This tells whether what was found before such a call still holds.
class Watch {
 public:
  TENURE_INTERNAL_FAST explicit Watch(const Head* head) noexcept
      : head_(head), changes_(head != nullptr ? head->changes : 0) {}
  TENURE_INTERNAL_FAST ~Watch() = default;

  TENURE_INTERNAL_FAST bool SawChange(const Head* now) const noexcept {
    return WordOf(now) != head_.address() || (now != nullptr && now->changes != changes_);
  }

 private:
  Use head_;
  std::size_t changes_;
};

/// What an iterator is made from: a node of the owner's, or null for the end. A `pair` can build
/// its iterator from this in place.
struct NodeIn {
  const Slot& owner;
  Link* node;
};

/// A spare node or a new one, which the caller must keep alive. The head grows first if it is full.
/// Failure is `kOutOfMemory`.
Link* TakeNode(Slot& owner, const HeadType& type) noexcept;

/// A new node, if that takes no collection and the head neither must grow nor has spares. Otherwise
/// null.
Link* TakeNodeQuietly(const Head* head, const TypeInfo& node) noexcept;

/// Takes back a node that holds no element, if the head, which may be null, has a use for it.
void ReturnNode(Head* head, Link* node) noexcept;

/// Destroys the element of a node that was never added, perhaps because `twin` has its key. If that
/// erases the twin, it is `kOutOfRange`.
void DiscardNode(Head* head, Link* node, const Link* twin) noexcept;

/// Puts `head`, which may be null, in the place of the owner's, and releases that.
void InstallHead(Slot& owner, Head* head) noexcept;

/// The destructor of a container. In a dead object it leaves the elements to the collector.
void DropHead(Slot& owner) noexcept;

/// Ends one ownership. The last destroys the elements.
void Release(Head* head) noexcept;

/// A node. Its `Start`, which is a `Link`, and its element are built by hand.
template <typename Element, typename Start = Link>
struct Node {
  TENURE_INTERNAL_FAST static Element* ElementOf(Link* link) noexcept {
    return reinterpret_cast<Element*>(reinterpret_cast<Node*>(link)->element);
  }

  // clang's `Probe` would not look into a call of it.
  TENURE_INTERNAL_FAST static void DestroyElement(Link* link) noexcept {
    ElementOf(link)->~Element();
  }

  alignas(Start) unsigned char start[sizeof(Start)];
  alignas(Element) unsigned char element[sizeof(Element)];
};

/// A node whose element has more to destroy than slots.
template <typename Element, typename Start>
struct OwningNode : Node<Element, Start> {
  ~OwningNode() {
    Link* const link = reinterpret_cast<Link*>(this->start);
    if (link->word != 0) this->DestroyElement(link);
  }
};

// An element's mobility is that of its parts: a `pair` with a const key may seem unable to move.
template <typename Element, typename Start, typename... Parts>
constexpr TypeInfo DescribeNode() {
  using Stored = std::conditional_t<(kNeedsDestroying<Parts> || ...), OwningNode<Element, Start>,
                                    Node<Element, Start>>;
  TypeInfo type = WithRole(Role::kPart, DescribeType<Stored>());
  const bool must_stay = ((MobilityOf<Parts>() == Mobility::kImmovable) || ...);
  type.mobility = must_stay ? Mobility::kImmovable : Mobility::kMovable;
  type.has_parent = !std::is_same_v<Start, Link>;
  return type;
}

template <typename Key, typename Start>
inline constexpr TypeInfo kTypeInfo<Node<const Key, Start>> = DescribeNode<const Key, Start, Key>();
template <typename Key, typename Value, typename Start>
inline constexpr TypeInfo kTypeInfo<Node<std::pair<const Key, Value>, Start>> =
    DescribeNode<std::pair<const Key, Value>, Start, Key, std::remove_const_t<Value>>();

template <typename T>
inline constexpr bool kDestroysQuietly =
    std::is_trivially_destructible_v<T> || kIsLeafHandle<std::remove_const_t<T>>;
template <typename First, typename Second>
inline constexpr bool kDestroysQuietly<std::pair<First, Second>> =
    kDestroysQuietly<First> && kDestroysQuietly<Second>;

template <typename Element, typename Start>
constexpr HeadType DescribeHead(TypeInfo head, void (*grow)(Slot&, const HeadType&),
                                void (*clear)(Head*)) {
  static_assert(std::is_nothrow_destructible_v<Element>,
                "The collector runs the destructor: make it public and noexcept");
  using Stored = Node<Element, Start>;
  return {WithRole(Role::kPart, head),
          &kTypeInfo<Stored>,
          std::is_trivially_destructible_v<Element> ? nullptr : Stored::DestroyElement,
          kDestroysQuietly<Element>,
          grow,
          clear};
}

/// A set's element is a `const Key`, and a map's is a pair.
template <typename Element>
TENURE_INTERNAL_FAST const auto& KeyOf(Element& element) noexcept {
  if constexpr (std::is_const_v<Element>) {
    return element;
  } else {
    return element.first;
  }
}

template <typename Functor, typename = void>
inline constexpr bool kIsTransparent = false;
template <typename Functor>
inline constexpr bool kIsTransparent<Functor, std::void_t<typename Functor::is_transparent>> = true;

/// A hash or a comparison that has state, in the heap.
template <typename Rules>
struct KeptRules {
  Rules rules;
};
template <typename Rules>
inline constexpr TypeInfo kTypeInfo<KeptRules<Rules>> =
    WithRole(Role::kPart, DescribeType<KeptRules<Rules>>());

/// The hash or comparison of a container. One that was moved from has lost its own, and that is
/// `kNullPointer` unless they have a default.
template <typename Rules>
TENURE_INTERNAL_FAST Rules RulesOf(const Slot& owner) {
  if constexpr (!Rules::kAreStateless) {
    const Head* const head = TargetOf<Head>(owner);
    if (head != nullptr && head->functors.value() != 0) {
      return TargetOf<KeptRules<Rules>>(head->functors)->rules;
    }
  }
  if constexpr (Rules::kHaveDefault) {
    return Rules::Default();
  } else {
    Fail(Fault::kNullPointer, &owner);
  }
}

/// What the maps and sets share whatever their elements. Its destructor finds their type in the
/// head, so that type may be incomplete.
class NodeOwner {
 public:
  TENURE_INTERNAL_FAST std::size_t size() const noexcept {
    return head() != nullptr ? head()->size : 0;
  }
  [[nodiscard]] TENURE_INTERNAL_FAST bool empty() const noexcept { return size() == 0; }

  /// Keeps a table's buckets, and as many nodes as were reserved.
  void clear() noexcept {
    if (!empty()) TypeOfHead(head()).clear(head());
  }

 protected:
  constexpr NodeOwner() noexcept : slot_() {}
  TENURE_INTERNAL_FAST NodeOwner(NodeOwner&& other) noexcept : slot_(TakeFrom(other.slot_)) {}

  // `other` may belong to one of the elements, so it is emptied before they are destroyed.
  NodeOwner& operator=(NodeOwner&& other) noexcept {
    InstallHead(slot_, reinterpret_cast<Head*>(other.slot_.Take()));
    return *this;
  }

  TENURE_INTERNAL_FAST ~NodeOwner() {
    if (!IsProbing() && head() != nullptr) DropHead(slot_);
  }

  TENURE_INTERNAL_FAST Head* head() const noexcept { return TargetOf<Head>(slot_); }

  union {
    Slot slot_;  // In a union, so that no second destructor is inlined after `InstallHead`.
  };
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_NODES_HPP_

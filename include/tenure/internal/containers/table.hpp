// The collected objects behind a `HashMap` or a `HashSet`, and the code that they all share.
//
// Each element has a node of its own, so references survive growth. All the nodes form one list,
// in which those of a bucket are neighbours, and a bucket points to the link before its first.
// So `begin`, `++` and `erase` take constant time however sparse the table is.
//
//     buckets   [0]      [1] (empty)   [2]
//                │                      │
//                ▼                      ▼
//              table ──► a ──► b ──►    c ──► d       a, b and c are in bucket 0, and d in 2

#ifndef TENURE_INTERNAL_CONTAINERS_TABLE_HPP_
#define TENURE_INTERNAL_CONTAINERS_TABLE_HPP_

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "tenure/internal/allocate.hpp"
#include "tenure/internal/containers/element.hpp"
#include "tenure/internal/containers/grip.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

/// The start of a node, and of the table, which heads the list.
struct Link {
  /// A node's is its key's hash, which is odd, or zero while it holds no element. The table's is
  /// its number of buckets.
  std::size_t word;
  Slot next;
};

struct Table : Link {
  std::size_t size;
  std::uint16_t shift;   // A hash's highest bits choose its bucket.
  std::uint16_t owners;  // The container, and each copy that is reading from it.
  std::size_t reserved;  // Erased nodes become spares, to keep this many in all.
  std::size_t spares;
  Slot spare;     // A list of the nodes that hold no element.
  Slot functors;  // The hash and the comparison, if they have state.

  TENURE_INTERNAL_FAST std::size_t IndexOf(std::size_t hash) const noexcept {
    return hash >> shift;
  }
  TENURE_INTERNAL_FAST Slot* buckets() noexcept { return reinterpret_cast<Slot*>(this + 1); }
};

TENURE_INTERNAL_FAST Link* NextOf(const Link* link) noexcept { return TargetOf<Link>(link->next); }

/// 2^32 over the golden ratio. Multiplying by it spreads a number over the highest bits.
inline constexpr std::uint32_t kGolden = 0x9E3779B1;

/// The first node with this hash at which `stops` gives true, or null. The table may be null.
template <typename Stops>
TENURE_INTERNAL_FAST Link* Search(Table* table, std::size_t hash, Stops stops) {
  if (table == nullptr) return nullptr;
  const std::size_t shift = table->shift;
  const Link* const before = TargetOf<Link>(table->buckets()[hash >> shift]);
  if (before == nullptr) return nullptr;
  Link* node = NextOf(before);
  do {
    if (node->word == hash && stops(node)) return node;
    node = NextOf(node);
  } while (node != nullptr && (node->word ^ hash) >> shift == 0);
  return nullptr;
}

/// Finds text among `String` keys that lie right after their links, and gives its hash too.
Link* FindText(const Slot& owner, const char* text, std::size_t count, std::size_t& hash) noexcept;

/// What the shared code knows about the elements.
struct TableType : TypeInfo {
  const TypeInfo* node;
  void (*destroy_element)(Link* node);  // Null if that does nothing. It must not throw.
  bool destroys_quietly;                // Whether that runs none of the program's code.
};

/// A spare node or a new one, which the caller must keep alive. Failure is `kOutOfMemory`.
Link* TakeNode(Slot& owner, const TableType& type) noexcept;

/// Takes back a node that holds no element, if the table, which may be null, has a use for it.
void ReturnNode(Table* table, Link* node) noexcept;

/// Adds a node whose element and hash are set, and whose key is not in the table.
void InsertNode(Slot& owner, const TableType& type, Link* node) noexcept;

/// Takes a node out, and then destroys its element. One that is not in the table is `kOutOfRange`.
void EraseNode(Table* table, Link* node) noexcept;

/// Destroys the element of a node that was never added, because `twin` has its key. If that erases
/// the twin, it is `kOutOfRange`.
void DiscardNode(Table* table, Link* node, const Link* twin) noexcept;

/// Takes every node out, and then destroys their elements.
void ClearTable(Table* table) noexcept;

/// Puts `table`, which may be null, in the place of the owner's, and releases that.
void InstallTable(Slot& owner, Table* table) noexcept;

/// Ends one ownership. The last destroys the elements.
void Release(Table* table) noexcept;

/// Makes a table with buckets for `count` elements, or more. Failure is `kOutOfMemory`.
void MakeBuckets(Slot& owner, const TableType& type, std::size_t count) noexcept;

/// Stocks buckets and nodes for `count` elements. If it gives false, nothing has changed.
bool ReserveTable(Slot& owner, const TableType& type, std::size_t count, IfFull if_full) noexcept;

/// Drops the spare nodes, and the spare buckets too if there is room for a smaller table.
void ShrinkTable(Slot& owner) noexcept;

/// A node. Its link and its element are built by hand, and only the element needs destroying.
template <typename Element>
struct Node {
  TENURE_INTERNAL_FAST static Element* ElementOf(Link* link) noexcept {
    return reinterpret_cast<Element*>(reinterpret_cast<Node*>(link)->element);
  }
  static void DestroyElement(Link* link) noexcept { ElementOf(link)->~Element(); }

  alignas(Link) unsigned char start[sizeof(Link)];
  alignas(Element) unsigned char element[sizeof(Element)];
};

/// A node whose element has more to destroy than slots.
template <typename Element>
struct OwningNode : Node<Element> {
  ~OwningNode() {
    Link* const link = reinterpret_cast<Link*>(this->start);
    if (link->word != 0) Node<Element>::DestroyElement(link);
  }
};

// An element's mobility is that of its parts: a `pair` with a const key may seem unable to move.
template <typename Element, typename... Parts>
constexpr TypeInfo DescribeNode() {
  using Stored =
      std::conditional_t<(kNeedsDestroying<Parts> || ...), OwningNode<Element>, Node<Element>>;
  TypeInfo type = DescribeType<Stored>();
  if (((MobilityOf<Parts>() == Mobility::kImmovable) || ...)) {
    type.mobility = Mobility::kImmovable;
  } else if (((MobilityOf<Parts>() != Mobility::kMayPointInside) && ...)) {
    type.mobility = Mobility::kRelocatable;
  }
  return type;
}

template <typename Key>
inline constexpr TypeInfo kTypeInfo<Node<const Key>> = DescribeNode<const Key, Key>();
template <typename Key, typename Value>
inline constexpr TypeInfo kTypeInfo<Node<std::pair<const Key, Value>>> =
    DescribeNode<std::pair<const Key, Value>, Key, std::remove_const_t<Value>>();

template <typename T>
inline constexpr bool kDestroysQuietly =
    std::is_trivially_destructible_v<T> || kIsLeafHandle<std::remove_const_t<T>>;
template <typename First, typename Second>
inline constexpr bool kDestroysQuietly<std::pair<First, Second>> =
    kDestroysQuietly<First> && kDestroysQuietly<Second>;

/// Names a table's type, for the GDB script too.
template <typename Element>
struct Buckets;
template <typename Element>
inline constexpr TableType kTypeInfo<Buckets<Element>> = {
    DescribeBuffer<Word>(sizeof(Table), nullptr), &kTypeInfo<Node<Element>>,
    std::is_trivially_destructible_v<Element> ? nullptr : Node<Element>::DestroyElement,
    kDestroysQuietly<Element>};

/// What `HashMap` and `HashSet` share whatever their elements. Its destructor finds their type in
/// the table, so that type may be incomplete.
class TableOwner {
 public:
  TENURE_INTERNAL_FAST std::size_t size() const noexcept {
    return table() != nullptr ? table()->size : 0;
  }
  [[nodiscard]] TENURE_INTERNAL_FAST bool empty() const noexcept { return size() == 0; }

  /// Keeps the buckets, and as many nodes as were reserved.
  void clear() noexcept {
    if (!empty()) ClearTable(table());
  }

  /// Gives back the reserved nodes and the spare buckets. References stay valid.
  void shrink_to_fit() noexcept { ShrinkTable(slot_); }

 protected:
  constexpr TableOwner() noexcept : slot_() {}
  TENURE_INTERNAL_FAST TableOwner(TableOwner&& other) noexcept : slot_(std::move(other.slot_)) {}

  // `other` may belong to one of the elements, so it is emptied before they are destroyed.
  TableOwner& operator=(TableOwner&& other) noexcept {
    InstallTable(slot_, reinterpret_cast<Table*>(other.slot_.Take()));
    return *this;
  }

  TENURE_INTERNAL_FAST ~TableOwner() {
    if (table() != nullptr) InstallTable(slot_, nullptr);
  }

  TENURE_INTERNAL_FAST Table* table() const noexcept { return TargetOf<Table>(slot_); }
  TENURE_INTERNAL_FAST Link* First() const noexcept {
    return table() != nullptr ? NextOf(table()) : nullptr;
  }

  union {
    Slot slot_;  // In a union, so that no second destructor is inlined after `Install`.
  };
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_TABLE_HPP_

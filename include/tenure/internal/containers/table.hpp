// The buckets of a `HashMap` or a `HashSet`, whatever its elements.
//
// All the nodes form one list, in which those of a bucket are neighbours, and a bucket points to
// the link before its first. So `begin`, `++` and `erase` take constant time however sparse the
// table is.
//
//     buckets   [0]      [1] (empty)   [2]
//                │                      │
//                ▼                      ▼
//              table ──► a ──► b ──►    c ──► d       a, b and c are in bucket 0, and d in 2
//
// A hash's highest bits choose its bucket, and a bucket's nodes are in the order of their hashes.
// So doubling the buckets cuts each run of nodes in two and moves none. A full table fills its
// successor a few buckets at each insertion, and is replaced when that is complete.

#ifndef TENURE_INTERNAL_CONTAINERS_TABLE_HPP_
#define TENURE_INTERNAL_CONTAINERS_TABLE_HPP_

#include <cstddef>
#include <cstdint>

#include "tenure/internal/containers/nodes.hpp"

namespace tenure::internal {

/// Its `word` is its number of buckets, and its nodes' hashes are odd.
struct Table : Head {
  Slot larger;  // The successor, whose `size` counts the buckets here that it has taken over.

  TENURE_INTERNAL_FAST std::size_t IndexOf(std::size_t hash) const noexcept {
    return hash >> shift;
  }
  TENURE_INTERNAL_FAST Slot* buckets() noexcept { return reinterpret_cast<Slot*>(this + 1); }
};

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

/// Adds a node whose element and hash are set, and whose key is not in the table.
void InsertNode(Table* table, Link* node) noexcept;

/// Takes a node out, and then destroys its element. One that is not in the table is `kOutOfRange`.
void EraseNode(Table* table, Link* node) noexcept;

/// Makes a table with buckets for `count` elements, or more. Failure is `kOutOfMemory`.
void MakeBuckets(Slot& owner, const HeadType& type, std::size_t count) noexcept;

/// Stocks buckets and nodes for `count` elements. If it gives false, nothing has changed.
bool ReserveTable(Slot& owner, const HeadType& type, std::size_t count) noexcept;

/// Drops the spare nodes, and the spare buckets too if there is room for a smaller table.
void ShrinkTable(Slot& owner) noexcept;

// What a table's `HeadType` points to.
void GrowTable(Slot& owner, const HeadType& type) noexcept;
void ClearTable(Head* head) noexcept;

/// Names a table's type, for the GDB script too.
template <typename Element>
struct Buckets;
template <typename Element>
inline constexpr HeadType kTypeInfo<Buckets<Element>> = DescribeHead<Element, Link>(
    DescribeBuffer<Word>(sizeof(Table), nullptr), GrowTable, ClearTable);

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_TABLE_HPP_

// Links, unlinks and stocks the nodes of a `HashMap` or a `HashSet`. table.hpp draws the list.

#include <new>

#include "allocate.hpp"
#include "tenure/internal/addresses.hpp"
#include "tenure/internal/containers/table.hpp"

namespace tenure::internal {
namespace {

constexpr std::size_t kFewestBuckets = 4;

const TableType& TypeOfTable(const Table* table) {
  return static_cast<const TableType&>(TypeOf(table));
}

// At most one element to a bucket, on average.
std::size_t BucketsFor(std::size_t count) {
  std::size_t buckets = kFewestBuckets;
  while (buckets < count && buckets < kTooManyBytes) buckets *= 2;
  return buckets;
}

bool HasBucketsFor(const Slot& owner, std::size_t count) {
  return owner.value() != 0 && TargetOf<Table>(owner)->word >= count;
}

Table* NewTable(const TableType& type, std::size_t buckets) {
  void* const payload = AllocateArray(type, buckets, IfFull::kGiveNull);
  if (payload == nullptr) return nullptr;
  const auto shift = static_cast<std::uint16_t>(__builtin_clz(static_cast<unsigned>(buckets)) + 1);
  auto* const table = ::new (payload) Table{{buckets, {}}, 0, shift, 1, 0, 0, {}, {}};
  for (std::size_t i = 0; i != buckets; ++i) ::new (table->buckets() + i) Slot();
  return table;
}

Link* NewNode(const TableType& type) {
  void* const payload = AllocateObject(*type.node, IfFull::kGiveNull);
  return payload != nullptr ? ::new (payload) Link{0, {}} : nullptr;
}

TENURE_INTERNAL_FAST void Push(Slot& list, Link* node) {
  node->next.Set(list.value());
  list.Set(WordOf(node));
}

// A node joins the front of its bucket, or of the whole list if that bucket was empty.
void LinkIn(Table* table, Link* node) {
  Slot& bucket = table->buckets()[table->IndexOf(node->word)];
  Link* before = TargetOf<Link>(bucket);
  if (before == nullptr) {
    before = table;
    bucket.Set(WordOf(table));
    if (const Link* const first = NextOf(table)) {
      table->buckets()[table->IndexOf(first->word)].Set(WordOf(node));
    }
  }
  Push(before->next, node);
}

// Moves everything to `table`. That runs none of the program's code, as nodes keep their hashes.
void Rehash(Slot& owner, Table* table) {
  if (Table* const old = TargetOf<Table>(owner)) {
    for (auto* node = reinterpret_cast<Link*>(old->next.Take()); node != nullptr;) {
      Link* const next = NextOf(node);
      LinkIn(table, node);
      node = next;
    }
    table->size = std::exchange(old->size, 0);
    table->reserved = std::exchange(old->reserved, 0);
    table->spares = old->spares;
    table->spare.Set(old->spare.Take());
    table->functors = old->functors;
  }
  owner.Set(WordOf(table));
}

// The node is in no list. Its `next` is left as it is: nothing follows it from an empty node.
void DestroyElement(Table* table, const TableType& type, Link* node) {
  node->word = 0;
  if (type.destroys_quietly) {
    if (type.destroy_element != nullptr) type.destroy_element(node);
  } else {
    const Use use_table(table);
    const Use use(node);
    type.destroy_element(node);
  }
  if (table->reserved != 0) ReturnNode(table, node);
}

std::size_t NodesIn(const Slot& owner) {
  const Table* const table = TargetOf<Table>(owner);
  return table != nullptr ? table->size + table->spares : 0;
}

// Gives false if there is no room. Each allocation may erase, and so add to what is missing.
bool TryReserve(Slot& owner, const TableType& type, std::size_t count) {
  if (count > kTooManyBytes / type.node->size) return false;
  const Use use(&owner);
  Slot next_table;
  Slot stock;
  for (std::size_t stocked = 0;;) {
    if (!HasBucketsFor(owner, count) && next_table.value() == 0) {
      next_table.Set(WordOf(NewTable(type, BucketsFor(count))));
      if (next_table.value() == 0) return false;
    } else if (NodesIn(owner) + stocked < count) {
      Link* const node = NewNode(type);
      if (node == nullptr) return false;
      Push(stock, node);
      ++stocked;
    } else {
      break;
    }
  }

  if (next_table.value() != 0) Rehash(owner, TargetOf<Table>(next_table));
  Table* const table = TargetOf<Table>(owner);
  if (table->reserved < count) table->reserved = count;
  while (Link* const node = TargetOf<Link>(stock)) {
    stock = node->next;
    ReturnNode(table, node);
  }
  return true;
}

[[gnu::noinline]] Link* TakeNodeSlowly(Slot& owner, const TableType& type) {
  for (bool has_failed = false;; has_failed = true) {  // A failure's erasures may leave a spare.
    if (Table* const table = TargetOf<Table>(owner); table != nullptr && table->spares != 0) {
      Link* const node = TargetOf<Link>(table->spare);
      table->spare = node->next;
      --table->spares;
      return node;
    }
    if (has_failed) Fail(Fault::kOutOfMemory);
    if (Link* const node = NewNode(type)) return node;
  }
}

}  // namespace

Link* TakeNode(Slot& owner, const TableType& type) noexcept {
  if (owner.value() != 0 && TargetOf<Table>(owner)->spares == 0) {
    void* const payload = AllocateFromRun(*type.node, GranulesFor(type.node->size));
    if (payload != nullptr) return ::new (payload) Link{0, {}};
  }
  return TakeNodeSlowly(owner, type);
}

void ReturnNode(Table* table, Link* node) noexcept {
  if (table == nullptr || table->size + table->spares >= table->reserved) return;
  Push(table->spare, node);
  ++table->spares;
}

void MakeBuckets(Slot& owner, const TableType& type, std::size_t count) noexcept {
  if (HasBucketsFor(owner, count)) return;
  const Use use(&owner);
  Table* const table = NewTable(type, BucketsFor(count));
  if (table == nullptr) Fail(Fault::kOutOfMemory);
  Rehash(owner, table);
}

void InsertNode(Slot& owner, const TableType& type, Link* node) noexcept {
  Table* table = TargetOf<Table>(owner);
  if (!TENURE_INTERNAL_LIKELY(table != nullptr && table->size != table->word)) {
    Table* const larger = NewTable(type, table != nullptr ? 2 * table->word : kFewestBuckets);
    if (larger != nullptr) Rehash(owner, larger);
    table = TargetOf<Table>(owner);  // Even a failure may have made room, by erasing.
    if (table == nullptr || table->size == table->word) Fail(Fault::kOutOfMemory);
  }
  LinkIn(table, node);
  ++table->size;
}

void EraseNode(Table* table, Link* node) noexcept {
  if (table == nullptr) Fail(Fault::kOutOfRange, node);
  const std::size_t index = table->IndexOf(node->word);
  Slot& bucket = table->buckets()[index];
  Link* before = TargetOf<Link>(bucket);
  while (before != nullptr && NextOf(before) != node) before = NextOf(before);
  if (before == nullptr) Fail(Fault::kOutOfRange, node);

  const Link* const after = NextOf(node);
  if (after == nullptr || table->IndexOf(after->word) != index) {  // The last of its bucket.
    if (after != nullptr) table->buckets()[table->IndexOf(after->word)].Set(WordOf(before));
    if (before == TargetOf<Link>(bucket)) bucket.Take();
  }
  before->next.Set(WordOf(after));
  --table->size;
  DestroyElement(table, TypeOfTable(table), node);
}

void DiscardNode(Table* table, Link* node, const Link* twin) noexcept {
  const Use use(twin);
  DestroyElement(table, TypeOfTable(table), node);
  if (twin->word == 0) Fail(Fault::kOutOfRange, twin);
}

void ClearTable(Table* table) noexcept {
  const Use use(table);
  const TableType& type = TypeOfTable(table);
  Slot rest;
  rest.Set(table->next.Take());
  for (const Link* node = TargetOf<Link>(rest); node != nullptr; node = NextOf(node)) {
    table->buckets()[table->IndexOf(node->word)].Take();
  }
  table->size = 0;
  while (Link* const node = TargetOf<Link>(rest)) {
    rest = node->next;
    DestroyElement(table, type, node);
  }
}

void InstallTable(Slot& owner, Table* table) noexcept {
  Table* const old = TargetOf<Table>(owner);
  owner.Set(WordOf(table));
  if (old != nullptr) Release(old);
}

// Elements with no destructor are left as they are, for an old iterator.
void Release(Table* table) noexcept {
  if (--table->owners != 0 || TypeOfTable(table).destroy_element == nullptr) return;
  table->reserved = 0;
  ClearTable(table);
}

bool ReserveTable(Slot& owner, const TableType& type, std::size_t count, IfFull if_full) noexcept {
  if (count == 0 || TryReserve(owner, type, count)) return true;
  if (if_full == IfFull::kFault) Fail(Fault::kOutOfMemory);
  return false;
}

void ShrinkTable(Slot& owner) noexcept {
  Table* const table = TargetOf<Table>(owner);
  if (table == nullptr) return;
  table->reserved = 0;
  table->spares = 0;
  table->spare.Take();
  if (table->size == 0 && table->functors.value() == 0) return InstallTable(owner, nullptr);
  if (BucketsFor(table->size) == table->word) return;

  const Use use(&owner);
  Table* const smaller = NewTable(TypeOfTable(table), BucketsFor(table->size));
  if (smaller != nullptr) Rehash(owner, smaller);
}

}  // namespace tenure::internal

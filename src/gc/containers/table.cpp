// Links the nodes of a `HashMap` or a `HashSet`, and grows its buckets. table.hpp draws the list.

#include "tenure/internal/containers/table.hpp"

#include <initializer_list>
#include <new>
#include <utility>

#include "nodes.hpp"

namespace tenure::internal {
namespace {

constexpr std::size_t kFewestBuckets = 4;

// This bounds an insertion's work. Meanwhile the table overfills by one part in as many.
constexpr std::size_t kSplitsPerInsertion = 8;

// At most one element to a bucket, on average.
std::size_t BucketsFor(std::size_t count) {
  std::size_t buckets = kFewestBuckets;
  while (buckets < count && buckets < kTooManyBytes) buckets *= 2;
  return buckets;
}

// Its buckets are not constructed yet.
Table* NewTable(const HeadType& type, std::size_t buckets) {
  void* const payload = AllocateArray(type, buckets, IfFull::kGiveNull);
  if (payload == nullptr) return nullptr;
  const auto shift = static_cast<std::uint16_t>(__builtin_clz(static_cast<unsigned>(buckets)) + 1);
  return ::new (payload) Table{{{buckets, {}}, 0, 0, 0, 0, 1, shift, {}, {}}, {}};
}

Head* NewEmptyTable(const HeadType& type, std::size_t count) {
  Table* const table = NewTable(type, BucketsFor(count));
  if (table == nullptr) return nullptr;
  for (std::size_t i = 0; i != table->word; ++i) ::new (table->buckets() + i) Slot();
  return table;
}

// Points the two buckets of the successor that replace this one to their runs of nodes.
void Split(Table* table, Table* larger, std::size_t index) {
  const Link* before[2] = {};
  for (const Link* link = TargetOf<Link>(table->buckets()[index]); link != nullptr;) {
    const Link* const node = NextOf(link);
    if (node == nullptr || table->IndexOf(node->word) != index) break;
    const Link*& half = before[larger->IndexOf(node->word) % 2];
    if (half == nullptr) half = link;
    link = node;
  }
  larger->buckets()[2 * index].Set(WordOf(before[0]));
  larger->buckets()[2 * index + 1].Set(WordOf(before[1]));
}

// Linking or unlinking `node` changes its bucket, and that of the node after it.
[[gnu::noinline]] void SplitAgain(Table* table, const Link* node, const Link* after) {
  Table* const larger = TargetOf<Table>(table->larger);
  for (const Link* const changed : {node, after}) {
    if (changed != nullptr && table->IndexOf(changed->word) < larger->size) {
      Split(table, larger, table->IndexOf(changed->word));
    }
  }
}

// Puts `table`, which has the nodes already, in the place of the owner's.
void Succeed(Slot& owner, Table* table) {
  if (Table* const old = TargetOf<Table>(owner)) {
    if (old->owners != 1) Fail(Fault::kOutOfRange, old);  // A copy is reading from it.
    table->size = std::exchange(old->size, 0);
    table->reserved = std::exchange(old->reserved, 0);
    table->spares = old->spares;
    table->spare.Set(old->spare.Take());
    table->functors = old->functors;
  }
  owner.Set(WordOf(table));
}

// Moves everything to an empty table of any size. That runs none of the program's code, as nodes
// keep their hashes.
void Rehash(Slot& owner, Head* head) {
  auto* const table = static_cast<Table*>(head);
  if (Table* const old = TargetOf<Table>(owner)) {
    for (auto* node = reinterpret_cast<Link*>(old->next.Take()); node != nullptr;) {
      Link* const next = NextOf(node);
      InsertNode(table, node);
      node = next;
    }
  }
  Succeed(owner, table);
}

// Gives the owner's full table a successor, unless a destructor changes that table meanwhile.
void StartGrowing(Slot& owner, const HeadType& type) {
  const std::size_t buckets = TargetOf<Table>(owner)->word;
  Table* const larger = NewTable(type, 2 * buckets);
  Table* const table = TargetOf<Table>(owner);
  if (table == nullptr || table->word != buckets || table->larger.value() != 0) return;
  if (larger == nullptr && table->size >= buckets) Fail(Fault::kOutOfMemory);
  table->larger.Set(WordOf(larger));
}

}  // namespace

// A node whose bucket was empty joins the front of the whole list.
void InsertNode(Table* table, Link* node) noexcept {
  const std::size_t hash = node->word;
  const std::size_t shift = table->shift;
  Slot& bucket = table->buckets()[hash >> shift];
  Link* before = TargetOf<Link>(bucket);
  if (before == nullptr) {
    before = table;
    bucket.Set(WordOf(table));
  }
  Link* after = NextOf(before);
  for (; after != nullptr; before = after, after = NextOf(after)) {
    if ((after->word ^ hash) >> shift != 0) {
      table->buckets()[after->word >> shift].Set(WordOf(node));
      break;
    }
    if (after->word >= hash) break;
  }
  node->next.Set(WordOf(after));
  before->next.Set(WordOf(node));
  ++table->size;
  ++table->changes;
  if (table->larger.value() != 0) SplitAgain(table, node, after);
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
    if (before == TargetOf<Link>(bucket)) bucket.Clear();
  }
  before->next.Set(WordOf(after));  // The node's own is left: nothing follows an empty node's.
  --table->size;
  ++table->changes;
  if (table->larger.value() != 0) SplitAgain(table, node, after);
  DestroyElement(table, node);
}

void GrowTable(Slot& owner, const HeadType& type) noexcept {
  const Use use(&owner);
  if (owner.value() != 0 && TargetOf<Table>(owner)->larger.value() == 0) StartGrowing(owner, type);
  if (owner.value() == 0) {
    Head* const first = NewEmptyTable(type, 0);
    if (first == nullptr) Fail(Fault::kOutOfMemory);
    if (owner.value() == 0) owner.Set(WordOf(first));
  }

  Table* const table = TargetOf<Table>(owner);
  Table* const larger = TargetOf<Table>(table->larger);
  if (larger == nullptr) return;
  for (std::size_t left = kSplitsPerInsertion; larger->size != table->word; --left) {
    if (left == 0) return;
    ::new (larger->buckets() + 2 * larger->size) Slot();
    ::new (larger->buckets() + 2 * larger->size + 1) Slot();
    Split(table, larger, larger->size++);
  }
  larger->next.Set(table->next.Take());
  if (const Link* const first = NextOf(larger)) {
    larger->buckets()[larger->IndexOf(first->word)].Set(WordOf(larger));
  }
  Succeed(owner, larger);
}

void MakeBuckets(Slot& owner, const HeadType& type, std::size_t count) noexcept {
  if (HasRoomFor(owner, count)) return;
  const Use use(&owner);
  Head* const table = NewEmptyTable(type, count);
  if (table == nullptr) Fail(Fault::kOutOfMemory);
  Rehash(owner, table);
}

void ClearTable(Head* head) noexcept {
  auto* const table = static_cast<Table*>(head);
  const Use use(table);
  Slot rest(table->next.Take());
  for (auto* node = reinterpret_cast<const Link*>(rest.value()); node != nullptr;
       node = NextOf(node)) {
    table->buckets()[table->IndexOf(node->word)].Take();
  }
  table->larger.Take();
  table->size = 0;
  ++table->changes;
  while (auto* const node = reinterpret_cast<Link*>(rest.value())) {
    rest.Set(node->next.value());
    DestroyElement(table, node);
  }
}

bool ReserveTable(Slot& owner, const HeadType& type, std::size_t count) noexcept {
  return ReserveNodes(owner, type, count, NewEmptyTable, Rehash);
}

void ShrinkTable(Slot& owner) noexcept {
  DropSpares(owner);
  Table* const table = TargetOf<Table>(owner);
  if (table == nullptr) return;
  table->larger.Take();
  if (BucketsFor(table->size) >= table->word) return;

  const Use use(&owner);
  if (Head* const smaller = NewEmptyTable(TypeOfHead(table), table->size)) Rehash(owner, smaller);
}

}  // namespace tenure::internal

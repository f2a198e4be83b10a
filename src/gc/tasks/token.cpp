// The table of tokens: a collected array, which exists only while a token does.
//
// A token is a serial number, and its low bits are its index. Numbers whose entry is in use are
// skipped, so a lookup never searches, and doubling the table brings no two together. A stale token
// is told apart until the counter has gone right round a word and stopped on it again.

#include "tenure/gc/token.hpp"

#include "../roots/stacks.hpp"
#include "tenure/gc/make.hpp"

namespace tenure::internal {
namespace {

struct Entry {
  Slot target;
  std::uintptr_t serial = 0;  // Zero while it is free.
};
using Table = Pointer<Entry[]>;

constexpr std::size_t kFirstSize = 4;

// Zero bytes are a null Pointer. Kept so, it needs no constructor and no entry in the atexit pool.
// The heap's end nulls it like any root.
alignas(Table) unsigned char table_storage[sizeof(Table)];
std::size_t issued = 0;          // The entries in use, if there is a table.
std::uintptr_t last_serial = 0;  // Outlasts the heap, so a later one knows a stale token too.

Table& TheTable() { return *reinterpret_cast<Table*>(table_storage); }

Entry& EntryFor(const Table& table, std::uintptr_t serial) {
  return table.data()[serial & (table.size() - 1)];
}

// With a quarter of the entries free, a token uses up four numbers at most, on average.
bool HasRoom() { return issued < TheTable().size() / 4 * 3; }

bool Grow(IfFull if_full) {
  Table& table = TheTable();
  const std::size_t size = table ? 2 * table.size() : kFirstSize;
  Table larger = if_full == IfFull::kFault ? MakeArray<Entry>(size) : TryMakeArray<Entry>(size);
  if (!larger) return HasRoom();  // The collection's destructors may have taken tokens.
  if (!table) issued = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const Entry& entry = table.data()[i];
    if (entry.serial != 0) EntryFor(larger, entry.serial) = entry;
  }
  table = std::move(larger);
  return true;
}

Entry& Find(std::uintptr_t serial) {
  RequireHeap();
  const Table& table = TheTable();
  if (!table || EntryFor(table, serial).serial != serial) {
    Fail(Fault::kStaleToken, reinterpret_cast<const void*>(serial));
  }
  return EntryFor(table, serial);
}

}  // namespace

std::uintptr_t IssueToken(const Slot& target, IfFull if_full) noexcept {
  if (target.value() == 0) return 0;
  RequireHeapOutsideDestructor();  // Always, and not only when the table must grow.
  if (!HasRoom() && !Grow(if_full)) return 0;
  do {
    ++last_serial;
  } while (last_serial == 0 || EntryFor(TheTable(), last_serial).serial != 0);
  Entry& entry = EntryFor(TheTable(), last_serial);
  entry.target = target;
  entry.serial = last_serial;
  ++issued;
  return last_serial;
}

const void* LookUpToken(std::uintptr_t serial) noexcept {
  return serial == 0 ? nullptr : reinterpret_cast<const void*>(Find(serial).target.value());
}

const void* RedeemToken(std::uintptr_t serial) noexcept {
  if (serial == 0) return nullptr;
  Entry& entry = Find(serial);
  entry.serial = 0;
  const std::uintptr_t address = entry.target.Take();
  if (--issued == 0) TheTable().reset();
  return reinterpret_cast<const void*>(address);
}

}  // namespace tenure::internal

// The record of tokens: a collected object for each, in a digital search tree.
//
// A token is a serial number. Its bits, lowest first, choose the way down from the root, and its
// entry lies somewhere on that way. Consecutive numbers keep the tree balanced, no way is longer
// than a word has bits, and nothing is ever copied to make room. A stale token is told apart until
// the counter has gone right round a word and stopped on it again.

#include "tenure/gc/token.hpp"

#include <utility>

#include "../roots/stacks.hpp"
#include "tenure/gc/make.hpp"

namespace tenure::internal {
namespace {

struct Entry {
  Slot target;
  std::uintptr_t serial = 0;
  Pointer<Entry> below[2];
};
using Link = Pointer<Entry>;

// Zero bytes are a null Pointer. Kept so, it needs no constructor and no entry in the atexit pool.
// The heap's end nulls it like any root.
alignas(Link) unsigned char root_storage[sizeof(Link)];
std::uintptr_t last_serial = 0;  // Outlasts the heap, so a later one knows a stale token too.

// The link to the entry of this number, or else the null link where that entry would go.
Link& LinkTo(std::uintptr_t serial) {
  Link* link = reinterpret_cast<Link*>(root_storage);
  for (std::uintptr_t way = serial; *link && link->get()->serial != serial; way /= 2) {
    link = &link->get()->below[way % 2];
  }
  return *link;
}

Link& Find(std::uintptr_t serial) {
  RequireHeap();
  Link& link = LinkTo(serial);
  if (!link) Fail(Fault::kStaleToken, reinterpret_cast<const void*>(serial));
  return link;
}

// Any entry from further down may take its place, since the way to that one leads through here.
void Remove(Link& link) {
  Link* leaf = &link;
  for (Link* below = leaf->get()->below; below[0] || below[1]; below = leaf->get()->below) {
    leaf = &below[below[0] ? 0 : 1];
  }
  if (leaf != &link) {
    link.get()->serial = leaf->get()->serial;
    link.get()->target = std::move(leaf->get()->target);
  }
  leaf->reset();
}

}  // namespace

// The one allocation comes first: destructors and other tasks may change the tree during it.
std::uintptr_t IssueToken(const Slot& target, IfFull if_full) noexcept {
  if (target.value() == 0) return 0;
  RequireHeap();
  Link entry = New<Entry>(if_full);
  if (!entry) return 0;
  entry.get()->target = target;
  for (;;) {
    Link& link = LinkTo(++last_serial);
    if (link || last_serial == 0) continue;  // The counter has wrapped.
    entry.get()->serial = last_serial;
    link = std::move(entry);
    return last_serial;
  }
}

const void* LookUpToken(std::uintptr_t serial) noexcept {
  if (serial == 0) return nullptr;
  return reinterpret_cast<const void*>(Find(serial).get()->target.value());
}

const void* RedeemToken(std::uintptr_t serial) noexcept {
  if (serial == 0) return nullptr;
  Link& link = Find(serial);
  const std::uintptr_t address = link.get()->target.Take();
  Remove(link);
  return reinterpret_cast<const void*>(address);
}

}  // namespace tenure::internal

#include "uses.hpp"

#include "../memory/mode.hpp"
#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "anchors.hpp"
#include "ram.hpp"
#include "stacks.hpp"
#include "tenure/gc/new.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

// A node is read as words, because its memory may hold anything by now.
enum NodeWord : std::size_t { kOuter, kSeal, kAddress, kNodeWords };
static_assert(sizeof(Use) == kNodeWords * kWordBytes);

constexpr std::size_t kSummarisedUses = 4;

#define TENURE_READS_DEAD_STACK [[gnu::no_sanitize_address, gnu::no_sanitize_thread]]

TENURE_READS_DEAD_STACK Word Read(const void* node, NodeWord word) {
  return static_cast<const volatile AnyWord*>(node)[word];
}

// Such a node can be whole, because nothing has been that deep since the jump. Other nodes below
// the stack pointer are in a coroutine's frame or another task's stack.
bool IsInDeadStack(Word node) {
  return node < AddressOf(collector.stack()) && arena.GranuleOf(node) >= arena.end() &&
         !IsSearched(node) && !IsOnAStack(node);
}

struct UseSearch {
  void (*visit)(Word address, Word context);
  Word context;
  bool has_found_any;
};

void SearchForUses(Word begin, Word end, Word context) {
  UseSearch& search = *reinterpret_cast<UseSearch*>(context);
  for (; begin + sizeof(Use) <= end; begin += kWordBytes) {
    const auto* const node = reinterpret_cast<const void*>(begin);
    if (Read(node, kSeal) != ScopedLink::SealFor(begin, Read(node, kOuter))) continue;
    search.has_found_any = true;
    search.visit(Read(node, kAddress), search.context);
  }
}

}  // namespace

// The landmark moves at each power of two, so a circle is noticed within a few turns.
const ScopedLink* LinkWalk::Next() {
  const ScopedLink* const node = next_;
  if (node == nullptr || node == landmark_) return nullptr;
  const Word outer = Read(node, kOuter);
  if (Read(node, kSeal) != ScopedLink::SealFor(AddressOf(node), outer)) return nullptr;
  if ((count_ & (count_ + 1)) == 0) landmark_ = node;
  ++count_;
  next_ = reinterpret_cast<const ScopedLink*>(outer);
  return node;
}

TENURE_READS_DEAD_STACK void ScopedLink::Remove(ScopedLink*& list,
                                                const ScopedLink* node) noexcept {
  if (list == node) {
    list = node->outer_;
    return;
  }
  LinkWalk walk(list);
  while (const ScopedLink* const inner = walk.Next()) {
    if (walk.rest() == node) return inner->Link(node->outer_);
  }
}

Word AddressIn(const ScopedLink* use) { return Read(use, kAddress); }

void ForEachUse(void (*visit)(Word address, Word context), Word context) {
  LinkWalk walk(fast_path.uses);
  while (walk.rest() != nullptr && !IsInDeadStack(AddressOf(walk.rest()))) {
    const ScopedLink* const node = walk.Next();
    if (node == nullptr) break;
    visit(Read(node, kAddress), context);
  }
  if (walk.rest() == nullptr) return;

  const bool is_all_dead = walk.rest() == fast_path.uses;
  UseSearch search{visit, context, false};
  ForEachStack(collector.stack(), SearchForUses, AddressOf(&search));
  if (is_all_dead && !search.has_found_any) fast_path.uses = nullptr;
}

Word SummariseUses() {
  Word summary = 0;
  LinkWalk walk(fast_path.uses);
  for (std::size_t left = kSummarisedUses; left != 0; --left) {
    const ScopedLink* const node = walk.Next();
    if (node == nullptr) break;
    if (const Word address = AddressIn(node)) summary = (summary + address) * kGoldenRatio;
  }
  return summary;
}

void AbandonUse(const Use& use) {
  const Word address = use.address();
  use.Clear();
  const Granule start = arena.GranuleOf(address);
  if (start >= arena.end() || !arena.starts().Test(start)) return;
  const Object object(start);
  if (address != Use::HalfBuilt(object.payload())) return;

  if (object.type().mobility == Mobility::kUnclaimed) {
    if (const TypeInfo* const type = static_cast<const Ticket&>(object.type()).finished_type()) {
      fast_path.young_destructible = AddressOf(type);
      return object.set_type(*type);
    }
  }
  anchors.Forget(address, address + 1 + object.payload_bytes());
  arena.slots().Clear(FirstWord(start), FirstWord(start + object.granules()));
  Abandon(object.payload());
}

}  // namespace tenure::internal

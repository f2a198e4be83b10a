// Allocation when the inline path does not apply: where to look for room, and when to collect.

#include "collector.hpp"
#include "policy.hpp"
#include "space.hpp"
#include "stacks.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

constexpr Granule kNowhere = ~Granule{0};

// Takes from the nursery's next run that fits, and leaves the rest of it to the inline path.
Granule TakeYoung(std::size_t size) {
  HeapState& heap = heap_state;
  const Range run = FindRun({heap.cursor, ArenaEnd()}, size);
  if (run.size() == 0) return kNowhere;
  heap.run_begin = run.begin;
  heap.cursor = run.begin + size;
  heap.limit = heap.stress == nullptr ? run.end : heap.cursor;
  if (size > heap.largest_young) heap.largest_young = size;
  return run.begin;
}

// Takes room for generation 1. If that reaches into the nursery, the nursery gives way.
Granule TakeOld(Range within, std::size_t size) {
  HeapState& heap = heap_state;
  const Range run = FindRun(within, size);
  if (run.size() == 0) return kNowhere;
  const Granule end = run.begin + size;
  OccupyOld({run.begin, end});
  if (end > heap.nursery) {
    // The young objects that become old were stored to without the write barrier.
    for (Granule at = heap.nursery; at < end; at = (at | (kBlockGranules - 1)) + 1)
      MarkDirty(2 * at);
    SetNursery(end);
    heap.young_used = Live().Count(end, ArenaEnd());
  }
  return run.begin;
}

Granule TakeUsualPlace(bool young, std::size_t size) {
  const Granule at = young ? TakeYoung(size) : kNowhere;
  if (at != kNowhere || (young && !heap_state.nursery_is_spent)) return at;
  return TakeOld({heap_state.old_cursor, heap_state.nursery}, size);
}

Granule Take(bool young, std::size_t size) {
  HeapState& heap = heap_state;
  const bool may_collect = heap.users.no_collect_scopes == 0;
  if (may_collect && heap.stress != nullptr) Run(heap.stress);

  Granule at = TakeUsualPlace(young, size);
  if (at == kNowhere && may_collect) {
    heap.nursery_is_spent = false;
    if (young && !heap.full_is_due) {
      Run(CollectYoung);
      at = TakeYoung(size);
    }
    if (at == kNowhere) {
      Run(CollectAll);
      at = TakeUsualPlace(young, size);
      heap.nursery_is_spent = young && at == kNowhere;
    }
  }
  return at != kNowhere ? at : TakeOld(WholeArena(), size);
}

}  // namespace

void* AllocateSlowly(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  CheckCaller();
  CloseRun();
  const bool young = type.mobility != Mobility::kImmovable && !IsLarge(granules);
  const Granule at = granules <= ArenaEnd() ? Take(young, granules) : kNowhere;
  if (MayHaveDestructor(type)) heap_state.young_destructible = &type;
  if (at != kNowhere) return BeginObject(at, type);
  if (if_full == IfFull::kFault) OnFault(Fault::kOutOfMemory, nullptr);
  return nullptr;
}

void Abandon(void* payload) noexcept {
  const Object object(GranuleOf(reinterpret_cast<Word>(payload)));
  *object.payload() = object.granules() * kGranuleBytes - 2 * kWordBytes;
  object.header() = reinterpret_cast<Word>(&kTypeInfo<unsigned char[]>);
}

}  // namespace tenure::internal

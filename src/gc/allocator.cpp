// Allocation when the inline path does not apply: where to look for room, and when to collect.

#include "collector.hpp"
#include "policy.hpp"
#include "space.hpp"
#include "stacks.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

// Takes from the nursery's next run that fits, and leaves the rest of it to the inline path.
[[gnu::noinline]] Granule TakeYoung(std::size_t size) {
  HeapState& heap = heap_state;
  const Granule at = FindFree(heap.cursor, ArenaEnd(), size > ShortestRun() ? size : ShortestRun());
  if (at == kNowhere) return at;
  heap.run_begin = at;
  heap.cursor = at + size;
  heap.limit = Live().NextSet(heap.cursor, heap.stress == nullptr ? ArenaEnd() : heap.cursor);
  if (size > heap.largest_young) heap.largest_young = size;
  return at;
}

// Takes room for generation 1. If that reaches into the nursery, the nursery gives way.
[[gnu::noinline]] Granule TakeOld(Granule from, Granule limit, std::size_t size) {
  HeapState& heap = heap_state;
  const Granule at = FindFree(from, limit, size);
  if (at == kNowhere) return at;
  const Granule end = at + size;
  OccupyOld(at, end);
  if (end > heap.nursery) {
    // The young objects that become old were stored to without the write barrier.
    for (Granule old = heap.nursery; old < end; old = (old | (kBlockGranules - 1)) + 1) {
      MarkDirty(2 * old);
    }
    SetNursery(end);
    heap.young_used = Live().Count(end, ArenaEnd());
  }
  return at;
}

Granule TakeUsualPlace(bool young, std::size_t size) {
  const Granule at = young ? TakeYoung(size) : kNowhere;
  if (at != kNowhere || (young && !heap_state.nursery_is_spent)) return at;
  return TakeOld(heap_state.old_cursor, heap_state.nursery, size);
}

Granule Take(bool young, std::size_t size) {
  HeapState& heap = heap_state;
  const bool may_collect = heap.users.no_collect_scopes == 0;
  if (may_collect && heap.stress != nullptr) Run(heap.stress);

  Granule at = TakeUsualPlace(young, size);
  if (at == kNowhere && may_collect) {
    heap.nursery_is_spent = false;
    if (young && !heap.policy.full_is_due) {
      heap.newest = NewestObjects();
      Run(CollectYoung);
      at = TakeYoung(size);
    }
    if (at == kNowhere) {
      Run(CollectAll);
      at = TakeUsualPlace(young, size);
      heap.nursery_is_spent = young && at == kNowhere;
    }
  }
  return at != kNowhere ? at : TakeOld(0, ArenaEnd(), size);
}

}  // namespace

void* AllocateSlowly(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  CheckCaller();
  CloseRun();
  NoteRequest(granules);
  const bool young = type.mobility != Mobility::kImmovable && !IsLarge(granules);
  const Granule at = granules <= ArenaEnd() ? Take(young, granules) : kNowhere;
  if (type.destroy != nullptr) heap_state.young_destructible = &type;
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

// Brings the holder to the slow path of allocation when another task wants the heap, and hands the
// heap over there.
//
// That is before the allocation has begun, where the caller is ready for a collection in any case.
// Its frames are scanned as for one, so only what it shares with other tasks can have changed.

#include "../../port/critical_section.hpp"
#include "../../port/order.hpp"
#include "../memory/mode.hpp"
#include "../roots/stacks.hpp"
#include "../roots/uses.hpp"
#include "tenure/internal/port.hpp"
#include "tenure/internal/tasks/services.hpp"
#include "turns.hpp"

namespace tenure::internal {
namespace {

bool IsAskedToGiveWay() { return turns.waiters.any() && turns.holder.is_preemptible; }

// This races with the holder, and zero is the one value that is right whatever the holder is doing:
// it fails every `Bump`, which reads the limit and never writes it. A copy of the cursor would not
// do, because the holder may have moved to a lower run by the time that it was stored.
[[gnu::noinline, gnu::no_sanitize_thread]] void StopInlineAllocation() {
  *static_cast<volatile Granule*>(&fast_path.limit) = Granule{0};
}

bool IsAnotherTasks(const ScopedLink& link) {
  for (const BlockedScope* scope = turns.blocked; scope != nullptr; scope = scope->next) {
    if (scope->begin <= AddressOf(&link) && AddressOf(&link) < scope->frames.base) {
      return scope->frames.task != turns.holder.task;
    }
  }
  return false;
}

// The scope of a task that is blocked does not count, or that task could never come back to end it.
bool HolderHasNoCollectScope() {
  LinkWalk walk(fast_path.no_collect_scopes);
  while (const ScopedLink* const link = walk.Next()) {
    if (!IsAnotherTasks(*link)) return true;
  }
  return false;
}

}  // namespace

void AlertHolder() {
  port::OrderMemory();
  if (IsAskedToGiveWay()) StopInlineAllocation();
}

void OfferHeap(const Word* stack) {
  const auto function = turns.at_allocation.load();
  if (function == nullptr && !IsAskedToGiveWay()) return;
  if (port::InInterrupt() || !StackIsKnown() || IsInDestructor()) return;
  if (function != nullptr) function();
  if (IsAskedToGiveWay() && !HolderHasNoCollectScope()) const BlockedScope scope(stack);
}

void BeginWaiting(const void* place) noexcept {
  const port::CriticalSection lock;
  turns.waiters.Add(AddressOf(place));
  AlertHolder();
}

void EndWaiting(const void* place) noexcept {
  const port::CriticalSection lock;
  turns.waiters.Remove(AddressOf(place));
}

bool HeapIsWanted() noexcept { return turns.waiters.any(); }

void CallAtAllocations(void (*function)(), bool from_the_next) noexcept {
  const port::CriticalSection lock;
  if (turns.holder.base == 0) return;
  turns.at_allocation.store(function);
  if (from_the_next) StopInlineAllocation();
}

}  // namespace tenure::internal

// Hands the heap from task to task. turns.hpp has the records, and the words for them.

#include "../../port/critical_section.hpp"
#include "../../port/stack.hpp"
#include "../memory/mode.hpp"
#include "../roots/ram.hpp"
#include "../roots/stacks.hpp"
#include "tenure/gc/run_with_heap.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/fail.hpp"
#include "tenure/internal/port.hpp"
#include "tenure/internal/tasks/services.hpp"
#include "turns.hpp"

namespace tenure {

[[gnu::weak]] void LockHeap() {}
[[gnu::weak]] void UnlockHeap() {}

// It must take the mutex of a program that has defined only the other two.
[[gnu::weak]] bool TryLockHeap() {
  {
    const internal::port::CriticalSection lock;
    if (internal::turns.holder.base != 0) return false;
  }
  const char place = 0;
  internal::BeginWaiting(&place);
  LockHeap();
  internal::EndWaiting(&place);
  return true;
}

namespace internal {

Turns turns;

namespace {

TaskFrames& holder = turns.holder;

// The main stack's base, if the caller is certainly or, for want of a hook, presumably on it.
Word OwnMainStack(const void* task) {
  return task == nullptr || task == turns.main_task ? port::MainStackBase() : 0;
}

// Without `CurrentTask` every task is null. A call then counts as the holder's unless it cannot be,
// because it is above the holder's frames, or on a main stack that they are not on.
bool IsHolder(const void* task, Word here, Word main_stack) {
  if (holder.base == 0 || holder.task != task) return false;
  return task != nullptr ||
         (here < holder.innermost && (main_stack == 0 || main_stack == holder.base));
}

// Called with the mutex, if the task could take that. `place` is where it has waited, or zero.
bool BeginTurn(const TaskFrames& frames, Word place) {
  {
    const port::CriticalSection lock;
    if (place != 0) turns.waiters.Remove(place);
    if (holder.base != 0) return false;
    holder = frames;
  }
  SuspendAllocation();  // The main stack may have used the heap unannounced.
  return true;
}

// The caller is among the waiters, as `place`.
void AwaitTurn(const TaskFrames& frames, Word place) {
  LockHeap();
  if (!BeginTurn(frames, place)) Fail(Fault::kHeapBusy, frames.task);
}

bool TryTurn(const TaskFrames& frames) {
  if (!TryLockHeap()) return false;
  if (BeginTurn(frames, 0)) return true;
  UnlockHeap();
  return false;
}

void GiveUp(BlockedScope& scope, Word begin) {
  scope.frames = holder;
  scope.begin = begin;
  scope.next = std::exchange(turns.blocked, &scope);
  EndTurn();
  UnlockHeap();
}

// While the heap is free, the main stack may use it unannounced, as in a program without tasks.
Word BaseWhileFree(const void* task) {
  const Word base = turns.main_task != nullptr ? OwnMainStack(task) : port::MainStackBase();
  for (const BlockedScope* scope = turns.blocked; base != 0 && scope != nullptr;
       scope = scope->next) {
    if (IsSameStack(scope->frames, task, base)) return 0;
  }
  return base;
}

// Takes no critical section, because the collector never masks interrupts.
Word CallersBase() {
  const void* const task = CurrentTask();
  if (holder.base == 0) return BaseWhileFree(task);
  if (task != holder.task || BelowCaller() > holder.base) return 0;
  const Word main_stack = OwnMainStack(task);
  return main_stack == 0 || main_stack == holder.base ? holder.base : 0;
}

void ScanBlockedTasks(port::Visitor scan, Word context) {
  for (const BlockedScope* scope = turns.blocked; scope != nullptr; scope = scope->next) {
    port::ForEachLocalsArea(scope->begin, scope->frames.base, scan, context,
                            scope->frames.moved_locals);
  }
}

bool ForEachArea(port::Visitor visit, Word context) {
  const bool has_main_stack = port::VisitIdleMainStack(visit, context, turns.main_has_ended);
  return port::ForEachRamArea(visit, context) && has_main_stack && !turns.has_unknown_ram;
}

void CallWithHeap(void (*function)()) {
  const StackScope scope(__builtin_dwarf_cfa(), Turn::kPlain);
  CallInNewFrame(function);
}

void CallWithHeap(void (*function)(void*), void* context) {
  const StackScope scope(__builtin_dwarf_cfa(), Turn::kPlain);
  CallInNewFrame([=] { function(context); });
}

constexpr Sharing kSharing = {CallersBase, ScanBlockedTasks, ForEachArea, OfferHeap,
                              AlertHolder, CallWithHeap,     CallWithHeap};

}  // namespace

[[gnu::noinline]] Word BelowCaller() { return AddressOf(__builtin_frame_address(0)); }

void EndTurn() {
  SuspendAllocation();  // So that the next use of the heap checks who is calling.
  const port::CriticalSection lock;
  holder = {};
  turns.at_allocation.store(nullptr);
}

void StartSharing() noexcept {
  if (sharing != nullptr) return;
  turns.main_task = CurrentTask();
  const port::CriticalSection lock;  // Another task may be making a `RamRange`.
  if (for_each_area == nullptr) for_each_area = ForEachArea;
  sharing = &kSharing;
}

// Its place is its caller's stack pointer. Lower, a shallow call from inside could be above it.
[[gnu::noinline]] StackScope::StackScope(const void* base, Turn turn) noexcept
    : here_(AddressOf(__builtin_dwarf_cfa())), outer_(0), outer_is_preemptible_(false) {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  StartSharing();
  const void* const task = CurrentTask();
  const Word main_stack = OwnMainStack(task);
  const bool is_preemptible = turn == Turn::kPreemptible;
  {
    const port::CriticalSection lock;
    if (IsHolder(task, here_, main_stack)) {
      outer_ = std::exchange(holder.innermost, here_);
      outer_is_preemptible_ = holder.is_preemptible;
      holder.is_preemptible = outer_is_preemptible_ && is_preemptible;
    } else if (turn != Turn::kOnlyIfFree) {
      turns.waiters.Add(here_);
      AlertHolder();
    }
  }
  if (outer_ != 0) return;
  const TaskFrames frames = {task, main_stack != 0 ? main_stack : AddressOf(base), here_,
                             port::MovedLocals(), is_preemptible};
  if (turn != Turn::kOnlyIfFree) {
    AwaitTurn(frames, here_);
  } else if (!TryTurn(frames)) {
    here_ = 0;
  }
}

StackScope::~StackScope() {
  if (!has_heap()) return;
  {
    const port::CriticalSection lock;
    if (holder.innermost != here_) return;  // `AbandonStack` has given up the heap already.
    if (outer_ != 0) {
      holder.innermost = outer_;
      holder.is_preemptible = outer_is_preemptible_;
      AlertHolder();
      return;
    }
  }
  EndTurn();
  UnlockHeap();
}

[[gnu::noinline]] BlockedScope::BlockedScope() noexcept : frames(), next(nullptr) {
  if (port::InInterrupt()) return;
  const Word here = AddressOf(__builtin_dwarf_cfa());  // Just below the spilled registers.
  const void* const task = CurrentTask();
  const Word main_stack = OwnMainStack(task);
  bool is_holder = false;
  bool is_destroying = false;
  {
    const port::CriticalSection lock;
    is_holder = IsHolder(task, here, main_stack);
    is_destroying = (is_holder || (holder.base == 0 && main_stack != 0)) && IsInDestructor();
  }
  if (is_destroying) Fail(Fault::kHeapInDestructor);
  if (is_holder) GiveUp(*this, here);
}

BlockedScope::BlockedScope(const Word* stack) noexcept : frames(), next(nullptr) {
  GiveUp(*this, AddressOf(stack));
}

BlockedScope::~BlockedScope() {
  if (begin == 0) return;
  BeginWaiting(reinterpret_cast<const void*>(begin));
  AwaitTurn(frames, begin);
  BlockedScope** link = &turns.blocked;
  while (*link != this) {
    if (*link == nullptr) Fail(Fault::kUnknownStack, this);  // An abandoned task has run on.
    link = &(*link)->next;
  }
  *link = next;
}

}  // namespace internal
}  // namespace tenure

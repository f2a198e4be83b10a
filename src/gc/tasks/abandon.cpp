// Forgets a stack that will never unwind, and the turns of its task.

#include "../../port/critical_section.hpp"
#include "../../port/stack.hpp"
#include "../memory/mode.hpp"
#include "../roots/ram.hpp"
#include "../roots/stacks.hpp"
#include "forget_stack.hpp"
#include "tenure/gc/run_with_heap.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/fail.hpp"
#include "tenure/internal/tasks/services.hpp"
#include "turns.hpp"

namespace tenure {
namespace internal {
namespace {

void ForgetArea(Word begin, Word end, Word /*context*/) { ForgetStack(begin, end); }

bool HoldsTheHeap(Word begin, Word end) {
  return turns.holder.base != 0 && turns.holder.innermost - begin < end - begin;
}

// `callers_locals` is from `port::MovedLocals` if the stack is the caller's, and otherwise null.
// Gives whether that has left the heap free.
bool Forget(Word begin, Word end, void* callers_locals) {
  for (BlockedScope** link = &turns.blocked; *link != nullptr;) {
    const BlockedScope& scope = **link;
    if (scope.begin - begin >= end - begin) {
      link = &(*link)->next;
      continue;
    }
    *link = scope.next;
    if (scope.frames.moved_locals != nullptr) {
      port::ForEachLocalsArea(scope.begin, scope.frames.base, ForgetArea, 0,
                              scope.frames.moved_locals);
    }
  }
  port::ForEachLocalsArea(begin, end, ForgetArea, 0, callers_locals);
  {
    const port::CriticalSection lock;
    turns.waiters.Forget(begin, end);
  }
  if (!HoldsTheHeap(begin, end)) return false;
  EndTurn();
  return true;
}

}  // namespace

bool SearchesRamAt(const void* address) noexcept { return IsSearched(AddressOf(address)); }

void NoteUnknownRam() noexcept { turns.has_unknown_ram = true; }

// The caller stands in for the holder meanwhile, in case the collector asks who is calling.
[[gnu::noinline]] bool ForgetTask(Word begin, Word end, const void* resting) noexcept {
  const TaskFrames holder = turns.holder;
  if (holder.base != 0 && holder.task != resting) return false;
  const bool ends_turn = HoldsTheHeap(begin, end);
  if (ends_turn && IsInDestructor()) return false;

  turns.holder = {CurrentTask(), AddressOf(__builtin_dwarf_cfa()), 0, nullptr, false};
  Forget(begin, end, nullptr);
  EndTurn();
  if (!ends_turn) turns.holder = holder;
  return true;
}

}  // namespace internal

void AbandonStack(const void* begin, const void* end) noexcept {
  using namespace internal;
  RequireHeapOutsideDestructor();
  if (Forget(AddressOf(begin), AddressOf(end), nullptr)) UnlockHeap();
}

[[gnu::noinline]] void AbandonStack() noexcept {
  using namespace internal;
  const port::SpilledRegisters spilled;  // They may lead to locals that a sanitizer has moved.
  port::FindMainStack();                 // No `Heap` need have looked for it.
  RequireHeapOutsideDestructor();
  const void* const task = CurrentTask();
  Word base = StackBase();
  for (const BlockedScope* scope = turns.blocked; scope != nullptr; scope = scope->next) {
    if (IsSameStack(scope->frames, task, base) && scope->frames.base > base) {
      base = scope->frames.base;
    }
  }
  if (base == port::MainStackBase()) {
    turns.main_has_ended = true;
    // A local of `main` is meant to last, and its bank would no longer be searched.
    if (forget_ram_ranges != nullptr && forget_ram_ranges(BelowCaller(), base)) {
      Fail(Fault::kBadHeapOptions);
    }
  }
  if (Forget(BelowCaller(), base, port::MovedLocals())) return UnlockHeap();

  // The main stack had the heap unannounced. Tasks come next, and they must be checked.
  StartSharing();
  SuspendAllocation();
}

}  // namespace tenure

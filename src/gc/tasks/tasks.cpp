// Hands the heap from task to task.
//
// The *holder* is the task inside `RunWithHeap`. A task inside `RunWithoutHeap` is *blocked*: its
// frames are on a list, and every collection scans them. Only the holder changes either record.
// Tasks that wait read `holder`, so it changes in a critical section.
//
// Without `CurrentTask` a task is null, and the port guesses whether two calls are one task's.

#include "../../port/critical_section.hpp"
#include "../../port/stack.hpp"
#include "../memory/mode.hpp"
#include "../roots/stacks.hpp"
#include "forget_stack.hpp"
#include "tenure/gc/run_with_heap.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/fail.hpp"
#include "tenure/internal/port.hpp"

namespace tenure {

[[gnu::weak]] void LockHeap() {}
[[gnu::weak]] void UnlockHeap() {}

namespace internal {
namespace {

using Address = std::uintptr_t;

TaskFrames holder = {};  // Its base is zero while the heap is free.
Address holder_mark = 0;
BlockedScope* blocked = nullptr;
const void* main_task = nullptr;  // The one that ran the constructors.

Address AddressOf(const void* pointer) { return reinterpret_cast<Address>(pointer); }

// Below the whole of the caller's frame.
[[gnu::noinline]] Address Here() { return AddressOf(__builtin_frame_address(0)); }

TaskFrames ReadHolder() {
  const port::CriticalSection lock;
  return holder;
}

bool IsCaller(const TaskFrames& frames, const void* task, Address here) {
  if (frames.base == 0 || frames.task != task) return false;
  return task != nullptr ||
         (here < frames.innermost && port::IsMarkedTask(frames.innermost - here));
}

// The main stack's base, if the caller is certainly or, for want of a hook, presumably on it.
Address OwnMainStack(const void* task) {
  return task == nullptr || task == main_task ? port::MainStackBase() : 0;
}

// Whether blocked `frames` are further up the stack of `task`, which ends at `base`.
bool IsSameStack(const TaskFrames& frames, const void* task, Address base) {
  return task != nullptr ? frames.task == task : frames.base == base;
}

void Acquire(const TaskFrames& frames) {
  LockHeap();
  bool was_free = false;
  {
    const port::CriticalSection lock;
    was_free = holder.base == 0;
    if (was_free) holder = frames;
  }
  if (!was_free) Fail(Fault::kHeapBusy);
  if (frames.task == nullptr) holder_mark = port::MarkTask();
}

void Release() {
  SuspendAllocation();  // So that the next allocation checks who is calling.
  if (holder.task == nullptr) port::UnmarkTask(holder_mark);
  {
    const port::CriticalSection lock;
    holder = {};
  }
  UnlockHeap();
}

// While the heap is free, the main stack may use it unannounced, as in a program without tasks.
Address BaseWhileFree(const void* task) {
  const Address base = main_task != nullptr ? OwnMainStack(task) : port::MainStackBase();
  for (const BlockedScope* scope = blocked; base != 0 && scope != nullptr; scope = scope->next) {
    if (IsSameStack(scope->frames, task, base)) return 0;
  }
  return base;
}

// Takes no critical section, because the collector never masks interrupts.
Address CallersBase() {
  const void* const task = CurrentTask();
  if (holder.base == 0) return BaseWhileFree(task);
  if (task != holder.task || Here() > holder.base) return 0;
  const Address main_stack = OwnMainStack(task);
  return main_stack == 0 || main_stack == holder.base ? holder.base : 0;
}

void ScanBlockedTasks(port::Visitor scan, Address context) {
  for (const BlockedScope* scope = blocked; scope != nullptr; scope = scope->next) {
    port::ForEachLocalsArea(scope->begin, scope->frames.base, scan, context,
                            scope->frames.moved_locals);
  }
}

// No turn can be preempted yet.
void OfferHeap(const Address* /*stack*/) {}
void NoteNewRun() {}

void CallWithHeap(void (*function)()) {
  const StackScope scope(__builtin_dwarf_cfa());
  CallInNewFrame(function);
}

constexpr Sharing kSharing = {CallersBase, ScanBlockedTasks, OfferHeap, NoteNewRun, CallWithHeap};

void ForgetArea(Address begin, Address end, Address /*context*/) { ForgetStack(begin, end); }

// `callers_locals` is from `port::MovedLocals` if the stack is the caller's, and otherwise null.
void Abandon(Address begin, Address end, void* callers_locals) {
  const auto is_inside = [&](Address address) { return begin <= address && address < end; };
  for (BlockedScope** link = &blocked; *link != nullptr;) {
    const BlockedScope& scope = **link;
    if (!is_inside(scope.begin)) {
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
  if (holder.base != 0 && is_inside(holder.innermost)) Release();
}

}  // namespace

void StartSharing() noexcept {
  if (sharing != nullptr) return;
  main_task = CurrentTask();
  sharing = &kSharing;
}

// Its place is its caller's stack pointer. Lower, a shallow call from inside could be above it.
[[gnu::noinline]] StackScope::StackScope(const void* base) noexcept
    : here_(AddressOf(__builtin_dwarf_cfa())), outer_(0) {
  if (port::InInterrupt()) Fail(Fault::kHeapInInterrupt);
  StartSharing();
  const void* const task = CurrentTask();
  if (IsCaller(ReadHolder(), task, here_)) {
    const port::CriticalSection lock;
    outer_ = std::exchange(holder.innermost, here_);
  } else {
    const Address main_stack = OwnMainStack(task);
    Acquire({task, main_stack != 0 ? main_stack : AddressOf(base), here_, port::MovedLocals()});
  }
}

StackScope::~StackScope() {
  {
    const port::CriticalSection lock;
    if (holder.innermost != here_) return;  // `AbandonStack` has given up the heap already.
    if (outer_ != 0) holder.innermost = outer_;
  }
  if (outer_ == 0) Release();
}

[[gnu::noinline]] BlockedScope::BlockedScope() noexcept : frames(), next(nullptr) {
  if (port::InInterrupt()) return;
  const void* const task = CurrentTask();
  bool heap_is_free_but_destroying = false;
  {
    const port::CriticalSection lock;
    frames = holder;
    heap_is_free_but_destroying = frames.base == 0 && IsInDestructor();
  }
  const Address here = AddressOf(__builtin_dwarf_cfa());  // Just below the spilled registers.
  if (!IsCaller(frames, task, here)) {
    if (heap_is_free_but_destroying && OwnMainStack(task) != 0) Fail(Fault::kHeapInDestructor);
    return;
  }
  if (IsInDestructor()) Fail(Fault::kHeapInDestructor);
  begin = here;
  next = std::exchange(blocked, this);
  Release();
}

BlockedScope::~BlockedScope() {
  if (begin == 0) return;
  Acquire(frames);
  BlockedScope** link = &blocked;
  while (*link != this) {
    if (*link == nullptr) Fail(Fault::kUnknownStack, this);  // An abandoned task has run on.
    link = &(*link)->next;
  }
  *link = next;
}

}  // namespace internal

void AbandonStack(const void* begin, const void* end) noexcept {
  using namespace internal;
  RequireHeapOutsideDestructor();
  Abandon(AddressOf(begin), AddressOf(end), nullptr);
}

[[gnu::noinline]] void AbandonStack() noexcept {
  using namespace internal;
  const port::SpilledRegisters spilled;  // They may lead to locals that a sanitizer has moved.
  port::FindMainStack();                 // No `Heap` need have looked for it.
  RequireHeapOutsideDestructor();
  const void* const task = CurrentTask();
  Address base = StackBase();
  for (const BlockedScope* scope = blocked; scope != nullptr; scope = scope->next) {
    if (IsSameStack(scope->frames, task, base) && scope->frames.base > base) {
      base = scope->frames.base;
    }
  }
  Abandon(Here(), base, port::MovedLocals());
}

}  // namespace tenure

// Sharing the heap between tasks. docs/rtos.md gives the rules.

#ifndef TENURE_GC_RUN_WITH_HEAP_HPP_
#define TENURE_GC_RUN_WITH_HEAP_HPP_

#include <cstdint>
#include <utility>

#include "tenure/internal/port/registers.hpp"

namespace tenure {
namespace internal {

/// A task's frames that may use the heap.
struct TaskFrames {
  const void* task;          // From `CurrentTask`.
  std::uintptr_t base;       // Where they end.
  std::uintptr_t innermost;  // The stack pointer at the newest `RunWithHeap`.
  void* moved_locals;        // See `port::MovedLocals`.
};

/// While one exists, its task has the heap, with the frames below `base`.
class StackScope {
 public:
  explicit StackScope(const void* base) noexcept;
  StackScope(const StackScope&) = delete;
  StackScope& operator=(const StackScope&) = delete;
  ~StackScope();

 private:
  std::uintptr_t here_;
  std::uintptr_t outer_;  // The enclosing scope's `here_`, or zero.
};

/// While one exists, its task has given up the heap, and collections scan its frames from here up.
class BlockedScope {
 public:
  BlockedScope() noexcept;
  BlockedScope(const BlockedScope&) = delete;
  BlockedScope& operator=(const BlockedScope&) = delete;
  ~BlockedScope();

  TaskFrames frames;
  std::uintptr_t begin = 0;  // Zero if the task did not have the heap.
  BlockedScope* next;
};

/// Notes which task the main stack belongs to, since a second core's looks no different.
void StartSharing() noexcept;

/// `AbandonStack()`, for an adapter to call as its kernel starts.
void LeaveMainStack() noexcept;

struct SharingStarter {
  SharingStarter() noexcept { StartSharing(); }
};

/// Does that before the program's own initialisers, in programs that call `RunWithHeap`.
template <typename = void>
[[gnu::init_priority(101)]] inline const SharingStarter sharing_starter;

/// Keeps the locals of `f` out of the caller's frame, which is scanned before and after it.
template <typename F>
[[gnu::noinline]] decltype(auto) CallInNewFrame(F&& f) {
  return std::forward<F>(f)();
}

}  // namespace internal

/// Calls `f` with the heap, and gives its result. The frames of `f` and the one that calls this are
/// the stack that uses the heap. The outermost call of a task waits in `LockHeap`; calls may nest.
/// Without that hook, entering while another task is inside is `kHeapBusy`.
template <typename F>
[[gnu::always_inline]] inline decltype(auto) RunWithHeap(F&& f) {
  static_cast<void>(&internal::sharing_starter<>);
  const internal::StackScope scope(__builtin_dwarf_cfa());  // Where the caller's frame ends.
  return internal::CallInNewFrame(std::forward<F>(f));
}

/// Gives up the heap while `f` blocks, however deeply `RunWithHeap` is nested, and gives the result
/// of `f`. The callers' objects stay alive and in place. `f` touches no `Pointer`, unless in a
/// `RunWithHeap` of its own. In a collected object's destructor this is `kHeapInDestructor`. A task
/// that does not have the heap just calls `f`.
template <typename F>
[[gnu::noinline]] decltype(auto) RunWithoutHeap(F&& f) {
  const internal::port::SpilledRegisters spilled;  // A caller's `this` may be nowhere else.
  asm volatile("" : : "r"(__builtin_addressof(f)) : "memory");  // Nor may what `f` captures.
  internal::BlockedScope scope;
  return internal::CallInNewFrame(std::forward<F>(f));
}

/// Forgets every `Pointer`, `Pin`, iterator, scope and half-built object in [begin, end), a stack
/// that will never unwind. No destructor runs for them. Call it while you have the heap, before
/// deleting that task; without the heap it is `kUnknownStack`.
void AbandonStack(const void* begin, const void* end) noexcept;

/// The same for the calling stack: all of the main stack, or a task's up to the frame that called
/// its outermost `RunWithHeap`. That call is forgotten too, so the heap is free for other tasks.
void AbandonStack() noexcept;

}  // namespace tenure

#endif  // TENURE_GC_RUN_WITH_HEAP_HPP_

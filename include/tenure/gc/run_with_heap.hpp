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
  bool is_preemptible;       // Whether every `RunWithHeap` among them is.
};

/// How a task asks for a turn with the heap: one for each of the calls below.
enum class Turn : std::uint8_t { kPlain, kPreemptible, kOnlyIfFree };

/// While one exists, its task has the heap, with the frames below `base`. The calls below are
/// inlined, so that `__builtin_dwarf_cfa` gives the end of their caller's frame.
class StackScope {
 public:
  StackScope(const void* base, Turn turn) noexcept;
  StackScope(const StackScope&) = delete;
  StackScope& operator=(const StackScope&) = delete;
  ~StackScope();

  bool has_heap() const noexcept { return here_ != 0; }

 private:
  std::uintptr_t here_;
  std::uintptr_t outer_;  // The enclosing scope's `here_`, or zero.
  bool outer_is_preemptible_;
};

/// While one exists, its task has given up the heap, and collections scan its frames from here up.
class BlockedScope {
 public:
  BlockedScope() noexcept;
  explicit BlockedScope(const std::uintptr_t* stack) noexcept;  // For the holder, from `stack` up.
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
/// No other task uses the heap meanwhile, unless `f` calls `RunWithoutHeap`. A task that cannot
/// wait, or has no `LockHeap` to wait in, gets `kHeapBusy` if another is inside.
template <typename F>
[[gnu::always_inline]] inline decltype(auto) RunWithHeap(F&& f) {
  static_cast<void>(&internal::sharing_starter<>);
  const internal::StackScope scope(__builtin_dwarf_cfa(), internal::Turn::kPlain);
  return internal::CallInNewFrame(std::forward<F>(f));
}

/// Marks a `RunWithHeap` whose work is on the calling task's own objects.
struct Preemptible {};

/// As above, but any allocation in `f` first gives the heap to a task that is waiting for it. That
/// does not happen inside a plain `RunWithHeap`, whether `f` calls it or it calls this; nor in a
/// `NoCollectScope`, a collected object's destructor or `OnLowMemory`.
template <typename F>
[[gnu::always_inline]] inline decltype(auto) RunWithHeap(Preemptible /*unused*/, F&& f) {
  static_cast<void>(&internal::sharing_starter<>);
  const internal::StackScope scope(__builtin_dwarf_cfa(), internal::Turn::kPreemptible);
  return internal::CallInNewFrame(std::forward<F>(f));
}

/// Calls `f` as a plain `RunWithHeap` does and gives true, or gives false at once if that would
/// have to wait. It is for timer callbacks and idle hooks, and asks `TryLockHeap`.
template <typename F>
[[gnu::always_inline]] inline bool TryRunWithHeap(F&& f) {
  static_cast<void>(&internal::sharing_starter<>);
  const internal::StackScope scope(__builtin_dwarf_cfa(), internal::Turn::kOnlyIfFree);
  if (!scope.has_heap()) return false;
  static_cast<void>(internal::CallInNewFrame(std::forward<F>(f)));
  return true;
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
/// deleting that task; without the heap it is `kUnknownStack`. Tenure's adapters do this for you.
void AbandonStack(const void* begin, const void* end) noexcept;

/// The same for the calling stack: all of the main stack, or a task's up to the frame that called
/// its outermost `RunWithHeap`. That call is forgotten too, so the heap is free for other tasks.
void AbandonStack() noexcept;

}  // namespace tenure

#endif  // TENURE_GC_RUN_WITH_HEAP_HPP_

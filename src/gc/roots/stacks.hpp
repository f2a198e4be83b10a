// Which stacks may use the heap. Without tasks that is the main stack alone.

#ifndef TENURE_SRC_GC_ROOTS_STACKS_HPP_
#define TENURE_SRC_GC_ROOTS_STACKS_HPP_

#include <cstdint>

#include "../../port/stack.hpp"

namespace tenure::internal {

/// Whether the caller has the heap, on a stack that can be scanned. If not: `kUnknownStack`.
bool StackIsKnown();

/// Faults unless the caller has the heap; the second also in a collected object's destructor.
void RequireHeap();
void RequireHeapOutsideDestructor();

/// Faults unless the caller may allocate and collect.
void CheckCaller();

/// The same, and closes the run. `stack` is from `port::CallWithRegistersOnStack`.
void Admit(const std::uintptr_t* stack);

/// Collects everything where the program did not allocate, unless the caller may not collect.
void CollectAsLastResort();

/// Makes the next allocation, and the next change to a slot, check who is calling. There need be no
/// heap.
void SuspendAllocation();

/// Calls `scan` on the caller's frames from `stack` up, and on those of every blocked task. The
/// caller's stack is known.
void ForEachStack(const std::uintptr_t* stack, port::Visitor scan, std::uintptr_t context);

/// Whether `address` is in those frames, from `collector.stack()` up.
bool IsOnAStack(std::uintptr_t address);

/// What tasks.cpp adds. It is reached only through `sharing`, so other programs do not link it.
struct Sharing {
  std::uintptr_t (*stack_base)();  // Where the caller's frames end, or zero without the heap.
  void (*scan_blocked_tasks)(port::Visitor scan, std::uintptr_t context);

  // `port::ForEachRamArea`, and the main stack while the caller is on another.
  bool (*for_each_area)(port::Visitor visit, std::uintptr_t context);

  // These two bracket the slow path of allocation. The first may let other tasks use the heap, so
  // nothing that was read before it still holds. `stack` is as for `Admit`.
  //
  // A task that waits for the heap stores zero in `fast_path.limit`, at any moment, to bring the
  // holder here. So all that reads that word, `Space::IsSound` too, must accept zero. A new run
  // overwrites the zero, and the second call, which follows every `Space::OpenRun`, restores it.
  void (*offer_heap)(const std::uintptr_t* stack);
  void (*note_new_run)();

  void (*run_with_heap)(void (*function)());
  void (*call_with_heap)(void (*function)(void* context), void* context);
};
extern const Sharing* sharing;

/// Where the frames that may use the heap end. Zero if the caller's is not among them.
std::uintptr_t StackBase();

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_ROOTS_STACKS_HPP_

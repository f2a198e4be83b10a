// Whose turn it is with the heap.
//
// The *holder* is the task inside `RunWithHeap`. A task inside `RunWithoutHeap`, or one that has
// given way at an allocation, is *blocked*: its frames are on a list, and every collection scans
// them. Only the holder changes either record. Other tasks read `holder`, so it changes in a
// critical section.

#ifndef TENURE_SRC_GC_TASKS_TURNS_HPP_
#define TENURE_SRC_GC_TASKS_TURNS_HPP_

#include <cstdint>

#include "../../port/shared_word.hpp"
#include "tenure/gc/run_with_heap.hpp"
#include "waiters.hpp"

namespace tenure::internal {

struct Turns {
  TaskFrames holder = {};  // Its base is zero while the heap is free.
  BlockedScope* blocked = nullptr;
  const void* main_task = nullptr;             // The one that ran the constructors.
  bool main_has_ended = false;                 // It has called `AbandonStack()`.
  bool has_unknown_ram = false;                // From `NoteUnknownRam`.
  port::SharedWord<void (*)()> at_allocation;  // From `CallAtAllocations`.
  Waiters waiters;
};

extern Turns turns;

/// Leaves the heap free. The caller then gives up the mutex.
void EndTurn();

/// Whether blocked `frames` are further up the stack of `task`, which ends at `base`.
inline bool IsSameStack(const TaskFrames& frames, const void* task, std::uintptr_t base) {
  return task != nullptr ? frames.task == task : frames.base == base;
}

/// An address below the whole of the caller's frame.
std::uintptr_t BelowCaller();

// Preemption, in preempt.cpp.

/// Sends the holder's next allocation down the slow path, if it should give way there. Any
/// task may call it in a critical section, and the holder at any time. The holder does after it
/// opens a run: a task that began to wait earlier is seen then, and a later one stops that run
/// itself.
void AlertHolder();

/// `Sharing::offer_heap`.
void OfferHeap(const std::uintptr_t* stack);

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_TASKS_TURNS_HPP_

// What the rest of Tenure does for a kernel's adapter. An adapter refers to all of this weakly, so
// that it links neither the heap nor the atexit pool into a program that has none.

#ifndef TENURE_INTERNAL_TASKS_SERVICES_HPP_
#define TENURE_INTERNAL_TASKS_SERVICES_HPP_

#include <cstdint>

namespace tenure::internal {

/// Bracket a wait for the heap's mutex other than the one in `LockHeap`, so that a preemptible turn
/// gives way. `place` is any address on the waiting task's stack.
void BeginWaiting(const void* place) noexcept;
void EndWaiting(const void* place) noexcept;

/// Whether any task is waiting for the heap.
bool HeapIsWanted() noexcept;

/// Has the task with the heap call `function` before each allocation that takes the slow path
/// outside a destructor, until its turn ends or this is called with null. `from_the_next` sends the
/// next allocation there.
void CallAtAllocations(void (*function)(), bool from_the_next) noexcept;

/// `AbandonStack(begin, end)` for a task that is about to be deleted, except that it leaves the
/// mutex to the adapter. No other task may run meanwhile. The heap must be free, or with `resting`,
/// which is the caller or is asleep in the kernel; and a destructor must not be cut short. If not,
/// it does nothing and gives false.
bool ForgetTask(std::uintptr_t begin, std::uintptr_t end, const void* resting) noexcept;

/// Whether the search for raw pointers covers this address, or nothing moves in any case.
bool SearchesRamAt(const void* address) noexcept;

/// Says that the program uses RAM that is not searched, so that nothing moves from now on.
void NoteUnknownRam() noexcept;

/// Takes a task's thread_locals from the atexit pool, and runs none. It is null until the first is
/// registered.
extern void (*drop_thread_locals)(const void* task);

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_TASKS_SERVICES_HPP_

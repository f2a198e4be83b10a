// What the adapters for FreeRTOS, CMSIS-RTOS2 and ThreadX share: the one mutex, and the deletion of
// a task. Each adapter describes its kernel in a class with these static members.
//
//   Task                 The kernel's handle, a pointer.
//   Current()            The calling task, or null before the scheduler starts.
//   MayWait()            Whether the kernel lets the caller wait. Interrupts are not masked.
//   Take(ticks), Give()  A mutex that lends its owner the priority of a task that waits.
//   kForever             As `ticks`. `Take` may give false even so.
//   Yield()              Lets the ready tasks of the caller's priority run.
//   Sleep(ticks), Now(), TicksPerSecond()
//   RunsTimers()         Whether the caller is a task that others may be waiting for unawares.
//   IsAsleep(task)       Whether it has blocked in a call of its own, and no other stopped it.
//   Pause                While one exists, no other task runs.
//   Promote(task)        Raises it to the caller's priority, if it is lower.
//   StackOf(task)        Its `StackBounds`.
//   Reclaim()            Frees the mutex of an owner that has just been deleted.

#ifndef TENURE_INTERNAL_TASKS_ADAPTER_HPP_
#define TENURE_INTERNAL_TASKS_ADAPTER_HPP_

#include <cstdint>

#include "tenure/internal/fail.hpp"
#include "tenure/internal/port/interrupt_mask.hpp"
#include "tenure/internal/tasks/services.hpp"

namespace tenure::internal {

// NOLINTBEGIN(readability-redundant-declaration): here they are weak.
[[gnu::weak]] void LeaveMainStack() noexcept;
[[gnu::weak]] void BeginWaiting(const void* place) noexcept;
[[gnu::weak]] void EndWaiting(const void* place) noexcept;
[[gnu::weak]] bool HeapIsWanted() noexcept;
[[gnu::weak]] void CallAtAllocations(void (*function)(), bool from_the_next) noexcept;
[[gnu::weak]] bool ForgetTask(std::uintptr_t begin, std::uintptr_t end,
                              const void* resting) noexcept;
[[gnu::weak]] bool SearchesRamAt(const void* address) noexcept;
[[gnu::weak]] void NoteUnknownRam() noexcept;
[[gnu::weak]] extern void (*drop_thread_locals)(const void* task);
// NOLINTEND(readability-redundant-declaration)

/// Whether the program has this weak function or variable.
template <typename T>
bool IsLinked(T* address) {
  return address != nullptr;
}

struct StackBounds {
  std::uintptr_t begin, end;
};

/// The heap and local statics share one recursive mutex. With two, a task that has the heap and
/// reaches a static would deadlock with one whose initialiser allocates.
///
/// A task that may not wait goes on without the mutex. If another is already in the heap, or in the
/// same initialiser, the caller finds that out and faults.
template <typename Kernel>
class Adapter {
 public:
  using Task = typename Kernel::Task;

  /// The kernel is about to start, and may hand the main stack to interrupts.
  static void Start() {
    if (IsLinked(LeaveMainStack)) LeaveMainStack();
    has_started_ = true;
  }

  /// Faults if the kernel was started past the wrapper of this function.
  static void RequireStart(const void* function) {
    if (!has_started_ && Kernel::Current() != nullptr) Fail(Fault::kUnknownStack, function);
  }

  /// With interrupts masked no other task can get in the way, and the kernel must not be called.
  static bool TryLock() {
    const Task self = Kernel::Current();
    if (self == nullptr) return true;
    if (owner_ != self && port::InterruptsAreMasked()) return owner_ == nullptr;
    return Take(self, 0);
  }

  /// For `LockHeap`, whose caller counts as waiting already.
  static void Lock() {
    if (!TryLock() && MayWait()) Wait(Kernel::RunsTimers());
  }

  /// For `LockStaticInit`.
  static void AnnounceAndLock() {
    if (TryLock() || !MayWait()) return;
    const Waiting waiting;
    Wait(false);  // An initialiser may sleep for as long as it likes.
  }

  /// A mutex that cannot be given now stays with its owner until the next call.
  static void Unlock() {
    if (owner_ == nullptr || owner_ != Kernel::Current()) return;
    if (depth_ != 0) --depth_;
    if (depth_ == 0 && !port::InterruptsAreMasked()) Give();
  }

  /// Forgets all that Tenure knows of the calling task, and frees the mutex. The kernel may then
  /// delete the task.
  static void Leave() {
    const Task self = Kernel::Current();
    WhenAtRest(self, [] { return true; }, [] {});
    if (owner_ == self) Give();
  }

  /// The same for another task, and calls `remove`, which deletes it. If `exists` gives false, the
  /// task has ended by other means while the caller waited, and nothing is done.
  template <typename Exists, typename Remove>
  static void Delete(Task victim, Exists exists, Remove remove) {
    WhenAtRest(victim, exists, [&] {
      remove();
      if (owner_ != victim) return;
      owner_ = nullptr;
      depth_ = 0;
      Kernel::Reclaim();
    });
  }

 private:
  // A victim has this long to end its turn, so that what it shares is left whole if it can be.
  static std::uint32_t GraceTicks() { return Kernel::TicksPerSecond() / 10 + 1; }

  // A wait this long, for a task that is not getting anywhere, is taken for a deadlock.
  static std::uint32_t DeadlockTicks() { return Kernel::TicksPerSecond() / 2 + 2; }

  struct Waiting {
    Waiting() {
      if (IsLinked(BeginWaiting)) BeginWaiting(this);
    }
    ~Waiting() {
      if (IsLinked(EndWaiting)) EndWaiting(this);
    }
  };

  static bool MayWait() { return !port::InterruptsAreMasked() && Kernel::MayWait(); }

  static bool Take(Task self, std::uint32_t ticks) {
    if (owner_ != self && !Kernel::Take(ticks)) return false;
    owner_ = self;
    ++depth_;
    return true;
  }

  // A kernel need not switch to a waiter of the same priority, and the giver may have kept the
  // waiter's priority because it owns another mutex. It would then take this one straight back.
  static void Give() {
    depth_ = 0;
    owner_ = nullptr;
    Kernel::Give();
    if (IsLinked(HeapIsWanted) && HeapIsWanted() && MayWait()) Kernel::Yield();
  }

  // An owner that is blocked may be waiting for the task that runs timers to empty its queue.
  static void Wait(bool runs_timers) {
    const Task self = Kernel::Current();
    while (!Take(self, runs_timers ? DeadlockTicks() : Kernel::kForever)) {
      if (!runs_timers) continue;
      const typename Kernel::Pause pause;
      if (owner_ != nullptr && Kernel::IsAsleep(owner_)) Fail(Fault::kHeapBusy, owner_);
    }
  }

  // The kernel's count may be narrower than these.
  static std::uint32_t TicksSince(std::uint32_t then) {
    using Count = decltype(Kernel::Now());
    return static_cast<std::uint32_t>(static_cast<Count>(Kernel::Now() - then));
  }

  static bool GraceHasEnded() { return TicksSince(deletion_began_) >= GraceTicks(); }

  // The holder calls this where it can safely be deleted.
  static void RestIfOverdue() {
    if (GraceHasEnded() && MayWait()) Kernel::Sleep(2);
  }

  // A victim that wakes at the same tick as the caller would never be seen asleep.
  static void LetOwnerSettle(Task victim) {
    {
      const typename Kernel::Pause pause;
      if (owner_ == victim) Kernel::Promote(victim);
    }
    Kernel::Yield();
  }

  // Forgets the victim and calls `then`, at a moment when the heap is whole: the caller has the
  // mutex, or its owner is asleep. The owner may be stuck for good, which may be why it is being
  // deleted, so the caller looks at every tick.
  template <typename Exists, typename Then>
  static void WhenAtRest(Task victim, Exists exists, Then then) {
    const Task self = Kernel::Current();
    const bool may_wait = MayWait();
    const std::uint32_t began = static_cast<std::uint32_t>(Kernel::Now());
    bool has_mutex = Take(self, 0);
    for (std::uint32_t looks_at_victim = 0;;) {
      const bool is_overdue = !may_wait || TicksSince(began) >= GraceTicks();
      {
        const typename Kernel::Pause pause;
        if (!exists()) {
          if (IsLinked(CallAtAllocations)) CallAtAllocations(nullptr, false);
          break;
        }
        const Task owner = owner_;
        const bool is_at_rest = has_mutex || (owner != nullptr && Kernel::IsAsleep(owner) &&
                                              (owner != victim || is_overdue));
        if (is_at_rest && Forget(victim, owner)) {
          then();
          break;
        }
        if (has_mutex && victim == self) Fail(Fault::kHeapInDestructor, victim);
        if (has_mutex || !may_wait || (owner == victim && ++looks_at_victim > DeadlockTicks())) {
          Fail(Fault::kHeapBusy, owner);
        }
        deletion_began_ = began;
        if (IsLinked(CallAtAllocations)) CallAtAllocations(RestIfOverdue, is_overdue);
      }
      const Waiting waiting;
      has_mutex = Take(self, 1);
      if (!has_mutex && is_overdue) LetOwnerSettle(victim);
    }
    if (has_mutex && --depth_ == 0) Give();
  }

  static bool Forget(Task victim, Task resting) {
    if (IsLinked(ForgetTask)) {
      const StackBounds stack = Kernel::StackOf(victim);
      if (!ForgetTask(stack.begin, stack.end, resting)) return false;
    }
    if (IsLinked(&drop_thread_locals) && drop_thread_locals != nullptr) drop_thread_locals(victim);
    return true;
  }

  // Null also just after the mutex has been taken, and just before it is given.
  static inline volatile Task owner_ = nullptr;
  static inline std::uint32_t depth_ = 0;
  static inline volatile std::uint32_t deletion_began_ = 0;
  static inline bool has_started_ = false;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_TASKS_ADAPTER_HPP_

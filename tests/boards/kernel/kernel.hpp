// The project's own kernel. It preempts by priority, and takes the main stack for handlers. The
// folders beside this one put the calls of FreeRTOS, RTX and ThreadX in front of it, each with the
// habits of that kernel which matter to Tenure. A call that the real kernel forbids ends the run.
//
// A larger number is a higher priority, and zero is the idle task's.

#ifndef TENURE_TESTS_BOARDS_KERNEL_KERNEL_HPP_
#define TENURE_TESTS_BOARDS_KERNEL_KERNEL_HPP_

#include <cstddef>
#include <cstdint>

/// The program defines this. SysTick calls it. Under FreeRTOS it is `vApplicationTickHook`.
extern "C" void OnKernelTick();

namespace kernel {

inline constexpr std::uint32_t kForever = ~std::uint32_t{0};

struct Task {
  void* saved_stack;
  const void* stack_limit;
  Task* next;
  unsigned base_priority;
  unsigned priority;
  const void* awaited;  // Null while it is ready.
  std::uint32_t ticks_left;
  bool was_woken;  // Its last wait did not time out.
  bool is_suspended;
  bool is_unprivileged;
};

// Each folder defines these, which are called with interrupts masked.

/// Whether a task goes behind its equals whenever it is preempted, and not only after each tick.
extern const bool kRotatesAtEverySwitch;

/// Whether switching is forbidden.
bool IsLocked();

/// The task has been woken, or its wait has timed out.
void NoteReady(Task& task);

/// The task is about to run. It is null for the idle task.
void NoteRunning(Task* task);

/// Masks interrupts for a scope, with the privilege that a system call would have.
class Masked {
 public:
  Masked();
  ~Masked();
  Masked(const Masked&) = delete;
  Masked& operator=(const Masked&) = delete;

 private:
  bool was_unprivileged_;
  std::uint32_t mask_;
};

bool InHandler();
bool InterruptsAreMasked();

[[noreturn]] void Start();
bool HasStarted();
std::uint32_t Now();

/// Null before the start.
Task* Current();

// The caller of the rest is `Masked`, and any switch comes as that ends.

void Create(Task& task, void (*entry)(void*), void* argument, void* stack, std::size_t bytes,
            unsigned priority);
void Remove(Task& task);
bool Exists(const Task& task);

/// Switches if a task of higher priority is ready.
void Dispatch();

/// Puts the caller behind its equals.
void Yield();

/// Sleeps until `Wake(event)` or for `ticks`, which it counts down. Gives whether it was woken. The
/// caller is `Masked` only once.
bool Await(const void* event, std::uint32_t& ticks);

/// Of the tasks that await the event, the first of the highest priority, or null.
Task* FirstAwaiting(const void* event);

/// Readies that task, and gives it.
Task* Wake(const void* event);

}  // namespace kernel

#endif  // TENURE_TESTS_BOARDS_KERNEL_KERNEL_HPP_

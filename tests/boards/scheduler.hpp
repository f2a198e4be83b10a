// As much of an RTOS as the tests need: two tasks that SysTick preempts, and a recursive mutex.

#ifndef TENURE_TESTS_BOARDS_SCHEDULER_HPP_
#define TENURE_TESTS_BOARDS_SCHEDULER_HPP_

#include <cstdint>

namespace rtos {

/// Runs `task` twice at once, switching every `ticks`, and returns when both have. As under an
/// RTOS, each uses the process stack pointer and a static array.
void RunTwoTasks(void (*task)(), std::uint32_t ticks);

bool SchedulerIsRunning();

/// Task 0 starts first, and has the lower stack.
int CurrentTask();

void Yield();

/// Only tasks may use it.
class RecursiveMutex {
 public:
  void Lock();
  void Unlock();

 private:
  volatile int owner_ = 0;
  volatile int depth_ = 0;
};

}  // namespace rtos

#endif  // TENURE_TESTS_BOARDS_SCHEDULER_HPP_

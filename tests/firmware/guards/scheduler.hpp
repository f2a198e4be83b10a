// As much of an RTOS as the guards need: two tasks that SysTick preempts, and a recursive mutex.

#ifndef TENURE_TESTS_FIRMWARE_GUARDS_SCHEDULER_HPP_
#define TENURE_TESTS_FIRMWARE_GUARDS_SCHEDULER_HPP_

#include <cstdint>

namespace rtos {

/// Runs `task` twice at once, switching every `ticks`, and returns when both have.
void RunTwoTasks(void (*task)(), std::uint32_t ticks);

bool SchedulerIsRunning();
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

#endif  // TENURE_TESTS_FIRMWARE_GUARDS_SCHEDULER_HPP_

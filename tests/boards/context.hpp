// The context switch that both schedulers use. PendSV does it, for threads on the process stack.

#ifndef TENURE_TESTS_BOARDS_CONTEXT_HPP_
#define TENURE_TESTS_BOARDS_CONTEXT_HPP_

#include "board.hpp"

/// The scheduler defines this. It is given the saved stack of the task that was running, and gives
/// that of the next.
extern "C" void* SwitchStack(void* stack);

namespace board {

/// Gives the saved stack of a task that will call `entry(argument)`, which must not return. `top`
/// is aligned to 8 bytes.
void* PrepareStack(void* top, void (*entry)(void*), void* argument);

/// Ends the run unless the condition holds.
inline void Require(bool condition, const char* complaint) {
  if (condition) return;
  Print("rtos: ", complaint, "\n");
  Exit(1);
}

}  // namespace board

#endif  // TENURE_TESTS_BOARDS_CONTEXT_HPP_

// The context switch that both schedulers use. PendSV does it, for threads on the process stack.

#ifndef TENURE_TESTS_BOARDS_CONTEXT_HPP_
#define TENURE_TESTS_BOARDS_CONTEXT_HPP_

/// The scheduler defines this. It is given the saved stack of the task that was running, and gives
/// that of the next.
extern "C" void* SwitchStack(void* stack);

namespace board {

/// Gives the saved stack of a task that will call `entry(argument)`, which must not return. `top`
/// is aligned to 8 bytes.
void* PrepareStack(void* top, void (*entry)(void*), void* argument);

/// Ends the run unless the condition holds.
void Require(bool condition, const char* complaint);

}  // namespace board

#endif  // TENURE_TESTS_BOARDS_CONTEXT_HPP_

#ifndef TENURE_TESTS_BOARDS_OTHER_STACK_HPP_
#define TENURE_TESTS_BOARDS_OTHER_STACK_HPP_

#include <cstdint>

namespace board {

/// The values are those of CONTROL.SPSEL.
enum class StackPointer : std::uint32_t { kMain = 0, kProcess = 2 };

/// Calls `function` with that stack pointer set to `top`, which is aligned to 8 bytes. The caller
/// is a thread on the main stack.
void CallOnStack(void (*function)(), void* top, StackPointer which);

}  // namespace board

#endif  // TENURE_TESTS_BOARDS_OTHER_STACK_HPP_

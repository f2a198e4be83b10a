// Several tasks do arbitrary things to one heap and to a plain model of it. They block inside
// methods, constructors, closures and loops over containers, while the others collect.

#ifndef TENURE_TESTS_TASKS_TASK_PROGRAM_HPP_
#define TENURE_TESTS_TASKS_TASK_PROGRAM_HPP_

#include <cstdint>

namespace task_program {

/// What one task does. It starts without the heap.
void Run(std::uint32_t seed, int steps);

/// Once every task has ended: checks that they were not idle, and leaves the heap empty.
void Finish();

/// Defined by the caller. Lets other tasks run, and with `long_enough` even those of low priority.
void Pause(bool long_enough);

/// Defined by the caller. The heap and the model disagree.
[[noreturn]] void Disagree(const char* check);

}  // namespace task_program

#endif  // TENURE_TESTS_TASKS_TASK_PROGRAM_HPP_

// Several tasks do arbitrary things to one heap and to a plain model of it. They block inside
// methods, constructors, closures and loops over containers, while the others collect. They also
// work on objects of their own in preemptible turns, nested with plain ones both ways, and they may
// be deleted at any point where they do not have the heap, or delete themselves.

#ifndef TENURE_TESTS_TASKS_TASK_PROGRAM_HPP_
#define TENURE_TESTS_TASKS_TASK_PROGRAM_HPP_

#include <cstdint>

namespace task_program {

inline constexpr int kSeats = 4;

/// What one task does. It starts without the heap, and no two at once have the same seat. If
/// `delete_self` is not null, the task may call it, with the heap, to end there and then.
void Run(int seat, std::uint32_t seed, int steps, void (*delete_self)() = nullptr);

/// Takes the task of this seat out of the model. The caller has the heap, and deletes it next.
void Forget(int seat);

/// Whether each event that `Finish` asks for has happened often enough yet.
bool HasSeenRareEvents();

/// Once every task has ended: checks that they were not idle, and leaves the heap empty.
void Finish();

/// Defined by the caller. Lets other tasks run, and with `long_enough` even those of low priority.
void Pause(bool long_enough);

/// Defined by the caller. The heap and the model disagree.
[[noreturn]] void Disagree(const char* check);

}  // namespace task_program

#endif  // TENURE_TESTS_TASKS_TASK_PROGRAM_HPP_

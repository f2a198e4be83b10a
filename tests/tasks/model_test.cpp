// The tasks' random program, under a scheduler that preempts.

#include "kernel_fixture.hpp"
#include "task_program.hpp"

namespace gc_test::model_test {
namespace {

constexpr int kSteps = 100;

template <std::uint32_t kSeed>
void RunProgram() {
  task_program::Run(kSeed, kSteps);
}

TASK_TEST(Model, TasksBlockAnywhere) {
  const Task* const others[] = {&Spawn(RunProgram<0x1234567>, 1), &Spawn(RunProgram<0x2345678>, 2),
                                &Spawn(RunProgram<0x3456789>, 3)};
  RunProgram<0x456789A>();
  for (const Task* task : others) task->Join();
  task_program::Finish();
}

}  // namespace
}  // namespace gc_test::model_test

void task_program::Pause(bool long_enough) { vTaskDelay(long_enough ? 1 : 0); }

void task_program::Disagree(const char* check) { firmware_test::Fail(check, 0, 1); }

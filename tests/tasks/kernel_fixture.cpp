#include "kernel_fixture.hpp"

#include <algorithm>

#include "board.hpp"

// The test runner's count of the tests that have passed, which a reset leaves alone.
extern "C" volatile std::uint32_t board_retained[];

namespace gc_test {
namespace {

Task tasks[5];
std::size_t spawned = 0;
Mailbox<int> wake_ups;

void (*test_body)() = nullptr;
bool test_may_return = true;

void RunTask(void* argument) {
  Task& task = *static_cast<Task*>(argument);
  task.body();
  task.has_finished = true;
  vTaskDelete(nullptr);
}

void RunTest() {
  test_body();
  EXPECT_TRUE(test_may_return);
  RunWithHeap([] { EXPECT_TRUE(GC::Verify()); });
  board_retained[0] = board_retained[0] + 1;
  board::Reset();
}

}  // namespace

void (*volatile on_tick)() = nullptr;

void RunAsTask(void (*body)(), bool may_return) {
  test_body = body;
  test_may_return = may_return;
  wake_ups.Open();
  Spawn(RunTest, 1);
  vTaskStartScheduler();
}

Task& Spawn(void (*body)(), UBaseType_t priority) {
  EXPECT_LT(spawned, std::size(tasks));
  Task& task = tasks[spawned++];
  task.body = body;
  task.handle = xTaskCreateStatic(RunTask, "test", std::size(task.stack), &task, priority,
                                  task.stack, &task.control);
  return task;
}

void Task::Join() const {
  while (!has_finished) vTaskDelay(1);
}

void Task::Kill() {
  AbandonStack(std::begin(stack), std::end(stack));
  vTaskDelete(handle);
  std::fill(std::begin(stack), std::end(stack), 0xDEADDEAD);
}

void Sleep() { wake_ups.Receive(); }

void Block() { RunWithoutHeap(Sleep); }

void Unblock() { wake_ups.Send(); }

}  // namespace gc_test

extern "C" void vApplicationTickHook() {
  if (void (*const handler)() = gc_test::on_tick) handler();
}

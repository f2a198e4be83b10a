#include "kernel_fixture.hpp"

#include <algorithm>

#include "../ram/holding.hpp"
#include "board.hpp"

// The test runner's count of the tests that have passed, which a reset leaves alone.
extern "C" volatile std::uint32_t board_retained[];

namespace gc_test {
namespace {

Task tasks[5];
std::size_t spawned = 0;
os::Semaphore wake_ups;

void (*test_body)() = nullptr;
bool test_may_return = true;
ram_test::Slot* local_of_main = nullptr;

void RunTask(void* argument) {
  Task& task = *static_cast<Task*>(argument);
  task.body();
  task.has_finished = true;
  os::DeleteSelf();
}

void RunTest() {
  test_body();
  EXPECT_TRUE(test_may_return);
  RunWithHeap([] { EXPECT_TRUE(GC::Verify()); });
  Pass();
}

}  // namespace

void (*volatile on_tick)() = nullptr;

void RunAsTask(void (*body)(), bool may_return) {
  test_body = body;
  test_may_return = may_return;
  os::Start([] {
    wake_ups.Open(0);
    Spawn(RunTest, 1);
  });
}

[[gnu::noinline]] void RunAsTaskWithALocalOfMain(void (*body)()) {
  ram_test::Slot locals[500] = {};
  local_of_main = locals;
  RunAsTask(body);
  local_of_main = nullptr;
}

void ExpectHeldByTheLocalOfMain() {
  EXPECT_TRUE(ram_test::MovesDespite(nullptr));
  EXPECT_FALSE(ram_test::MovesDespite(local_of_main));
}

void Pass() {
  board_retained[0] = board_retained[0] + 1;
  board::Reset();
}

Task& Spawn(void (*body)(), unsigned priority) {
  EXPECT_LT(spawned, std::size(tasks));
  Task& task = tasks[spawned++];
  task.Start(body, priority);
  return task;
}

void Task::Start(void (*new_body)(), unsigned priority) {
  body = new_body;
  has_finished = false;
  os::Create(control, RunTask, this, priority, stack, sizeof stack);
}

void Task::Join() const {
  while (!has_finished) os::Delay(1);
}

void Task::Delete() {
  os::Delete(control);
  std::fill(std::begin(stack), std::end(stack), 0xDEADDEAD);
}

void Task::Kill() {
  AbandonStack(std::begin(stack), std::end(stack));
  Delete();
}

void Sleep() { wake_ups.Take(); }

void Block() { RunWithoutHeap(Sleep); }

void Unblock() { wake_ups.Give(); }

void WithAChain(void (*then)()) {
  RunWithHeap([then] {
    const Pointer<Node> chain = MakeChain(3);
    then();
    EXPECT_TRUE(IsChain(chain, 3));
  });
}

}  // namespace gc_test

void os::OnTick() {
  if (void (*const handler)() = gc_test::on_tick) handler();
}

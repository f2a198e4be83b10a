// Allocate and Free from tasks that do not have the heap, and from a handler. tests/tasks builds
// this for each kernel.

#include <algorithm>

#include "../tasks/kernel_fixture.hpp"
#include "tenure/allocator.hpp"

namespace gc_test::allocator_tasks_test {
namespace {

volatile bool has_allocated = false;

TASK_TEST(Allocate, WaitsForTheHeap) {
  has_allocated = false;
  const Task* waiter = nullptr;
  RunWithHeap([&] {
    waiter = &Spawn([] {
      void* const block = Allocate(8);
      has_allocated = block != nullptr;
      Free(block);
    });
    Free(Allocate(8));
    EXPECT_FALSE(has_allocated);
  });
  waiter->Join();
  EXPECT_TRUE(has_allocated);
}

template <unsigned char kValue, std::size_t kBytes>
void GrowABlock() {
  auto* block = static_cast<unsigned char*>(Allocate(kBytes));
  std::fill_n(block, kBytes, kValue);
  Sleep();
  block = static_cast<unsigned char*>(Reallocate(block, 2 * kBytes));
  EXPECT_TRUE(std::all_of(block, block + kBytes, [](int byte) { return byte == kValue; }));
  Free(block);
}

TASK_TEST(Allocate, KeepsTheArgumentsOfWaitingTasksApart) {
  const Task* tasks[2] = {};
  RunWithHeap([&] {
    tasks[0] = &Spawn(GrowABlock<1, 20>);
    tasks[1] = &Spawn(GrowABlock<2, 700>, 3);
  });
  RunWithHeap(Shake);
  Unblock();
  Unblock();
  for (const Task* const task : tasks) task->Join();
  EXPECT_EQ(RunWithHeap(Survivors), 0U);
}

TASK_FAULT_TEST(Allocate, InAHandler, Fault::kHeapInInterrupt) {
  on_tick = [] { static_cast<void>(Allocate(8)); };
  Sleep();
}

}  // namespace
}  // namespace gc_test::allocator_tasks_test

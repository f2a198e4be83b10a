// What the tests that run under FreeRTOS's calls share.
//
//     TASK_TEST(Suite, Name) { ... }
//
// runs its body as a task of priority 1, once on each heap that a HEAP_TEST gets.

#ifndef TENURE_TESTS_TASKS_KERNEL_FIXTURE_HPP_
#define TENURE_TESTS_TASKS_KERNEL_FIXTURE_HPP_

#include <iterator>

// clang-format off
#include "FreeRTOS.h"  // The kernel's other headers need it first.
#include "queue.h"
#include "task.h"
// clang-format on

#include "fixture.hpp"

#define TASK_TEST(suite, name)                                          \
  void suite##_##name##_Task();                                         \
  HEAP_TEST(suite, name) { gc_test::RunAsTask(suite##_##name##_Task); } \
  void suite##_##name##_Task()

#define TASK_FAULT_TEST(suite, name, fault)                                                 \
  void suite##_##name##_Task();                                                             \
  HEAP_FAULT_TEST(suite, name, fault) { gc_test::RunAsTask(suite##_##name##_Task, false); } \
  void suite##_##name##_Task()

namespace gc_test {

/// Starts the scheduler, which takes the main stack. So once `body` has returned and the heap is
/// found sound, the board is reset for the next test.
void RunAsTask(void (*body)(), bool may_return = true);

struct Task {
  /// Waits until the body has returned. The caller does not have the heap.
  void Join() const;

  /// Abandons its stack, deletes it, and overwrites the stack. The caller has the heap.
  void Kill();

  void (*body)();
  volatile bool has_finished;
  TaskHandle_t handle;
  StaticTask_t control;
  StackType_t stack[2048];
};

/// Of a priority above the caller's, it runs at once.
Task& Spawn(void (*body)(), UBaseType_t priority = 2);

/// A queue of four.
template <typename Item>
class Mailbox {
 public:
  void Open() { queue_ = xQueueCreateStatic(kCapacity, sizeof(Item), items_, &control_); }
  void Send(Item item = {}) { xQueueSend(queue_, &item, portMAX_DELAY); }
  void SendFromHandler(Item item = {}) { xQueueSendFromISR(queue_, &item, nullptr); }
  Item Receive() {
    Item item = {};
    while (xQueueReceive(queue_, &item, portMAX_DELAY) != pdTRUE) continue;
    return item;
  }

 private:
  static constexpr UBaseType_t kCapacity = 4;
  QueueHandle_t queue_;
  StaticQueue_t control_;
  std::uint8_t items_[kCapacity * sizeof(Item)];
};

/// Each waits until another task calls `Unblock`. `Block` gives up the heap meanwhile.
void Sleep();
void Block();
void Unblock();

/// If set, every tick's handler calls it.
extern void (*volatile on_tick)();

}  // namespace gc_test

#endif  // TENURE_TESTS_TASKS_KERNEL_FIXTURE_HPP_

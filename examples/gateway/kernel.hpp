// FreeRTOS's static queues and tasks, with types. None of this is about the heap.

#ifndef TENURE_EXAMPLES_GATEWAY_KERNEL_HPP_
#define TENURE_EXAMPLES_GATEWAY_KERNEL_HPP_

#include <cstdint>
#include <iterator>
#include <type_traits>

// clang-format off
#include "FreeRTOS.h"  // The kernel's other headers need it first.
#include "queue.h"
#include "task.h"
// clang-format on

template <typename Item, UBaseType_t kCapacity>
class Queue {
  static_assert(std::is_trivially_copyable_v<Item>, "A queue copies bytes: send a Token");

 public:
  void Send(const Item& item) {
    while (xQueueSend(queue_, &item, portMAX_DELAY) != pdTRUE) continue;
  }
  Item Receive() {
    Item item = {};
    while (xQueueReceive(queue_, &item, portMAX_DELAY) != pdTRUE) continue;
    return item;
  }

  bool SendInHandler(const Item& item) {
    return xQueueSendFromISR(queue_, &item, nullptr) == pdTRUE;
  }
  bool ReceiveInHandler(Item& item) {
    return xQueueReceiveFromISR(queue_, &item, nullptr) == pdTRUE;
  }

 private:
  StaticQueue_t control_ = {};
  std::uint8_t items_[kCapacity * sizeof(Item)] = {};
  QueueHandle_t queue_ = xQueueCreateStatic(kCapacity, sizeof(Item), items_, &control_);
};

template <void (*kBody)()>
void StartTask(const char* name, UBaseType_t priority) {
  static StackType_t stack[640];
  static StaticTask_t task;
  xTaskCreateStatic([](void*) { kBody(); }, name, std::size(stack), nullptr, priority, stack,
                    &task);
}

#endif  // TENURE_EXAMPLES_GATEWAY_KERNEL_HPP_

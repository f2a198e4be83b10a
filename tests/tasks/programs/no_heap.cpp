// A task initialises a local static, and nothing uses the heap.

// clang-format off
#include "FreeRTOS.h"  // The kernel's other headers need it first.
#include "task.h"
// clang-format on

#include "board.hpp"

namespace {

void Run(void* /*unused*/) {
  static const UBaseType_t priority = uxTaskPriorityGet(nullptr);
  board::Exit(priority == 2 ? 0 : 1);
}

}  // namespace

extern "C" void vApplicationTickHook() {}

int main() {
  static StackType_t stack[256];
  static StaticTask_t task;
  xTaskCreateStatic(Run, "run", 256, nullptr, 2, stack, &task);
  vTaskStartScheduler();
  return 1;
}

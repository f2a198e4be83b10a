// clang-format off
#include "FreeRTOS.h"  // The kernel's other headers need it first.
#include "semphr.h"
#include "task.h"
// clang-format on

#include "os.hpp"

extern "C" void vApplicationTickHook() { os::OnTick(); }

namespace os {
namespace {

template <typename Handle>
Handle HandleOf(Block& block) {
  return reinterpret_cast<Handle>(&block);
}

}  // namespace

void Start(void (*prepare)()) {
  prepare();
  vTaskStartScheduler();
}

void Create(Block& task, void (*entry)(void*), void* argument, unsigned priority, void* stack,
            std::size_t bytes) {
  xTaskCreateStatic(entry, "test", bytes / sizeof(StackType_t), argument, priority,
                    static_cast<StackType_t*>(stack), task.As<StaticTask_t>());
}

void Delete(Block& task) { vTaskDelete(HandleOf<TaskHandle_t>(task)); }
void DeleteSelf() { vTaskDelete(nullptr); }
void Suspend(Block& task) { vTaskSuspend(HandleOf<TaskHandle_t>(task)); }

const void* Self() { return xTaskGetCurrentTaskHandle(); }
void Delay(std::uint32_t ticks) { vTaskDelay(ticks); }
void Yield() { taskYIELD(); }
std::uint32_t Now() { return xTaskGetTickCount(); }

void LockScheduler() { vTaskSuspendAll(); }
void UnlockScheduler() { xTaskResumeAll(); }

void Semaphore::Open(unsigned count) {
  xQueueCreateStatic(4, 0, nullptr, block_.As<StaticQueue_t>());
  while (count-- != 0) Give();
}

void Semaphore::Take() {
  while (xSemaphoreTake(HandleOf<QueueHandle_t>(block_), portMAX_DELAY) != pdTRUE) continue;
}

void Semaphore::Give() { xSemaphoreGive(HandleOf<QueueHandle_t>(block_)); }
void Semaphore::GiveInHandler() {
  xQueueSendFromISR(HandleOf<QueueHandle_t>(block_), this, nullptr);
}

void Mutex::Open() { xSemaphoreCreateMutexStatic(block_.As<StaticSemaphore_t>()); }
void Mutex::Lock() { xSemaphoreTake(HandleOf<QueueHandle_t>(block_), portMAX_DELAY); }
void Mutex::Unlock() { xSemaphoreGive(HandleOf<QueueHandle_t>(block_)); }

}  // namespace os

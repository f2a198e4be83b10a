#include <algorithm>
#include <cstring>

#include "context.hpp"
#include "kernel.hpp"
#include "queue.h"
#include "semphr.h"
#include "task.h"

namespace {

using kernel::Masked;

std::uint8_t* Item(QueueHandle_t queue, UBaseType_t position) {
  return queue->items + (queue->first + position) % queue->capacity * queue->item_bytes;
}

// Tries until `attempt` succeeds or the time is up, and again whenever the object changes.
template <typename Attempt>
BaseType_t Retry(const void* object, TickType_t ticks, Attempt attempt) {
  kernel::RequireThread(ticks);
  const Masked masked;
  while (attempt() == pdFALSE) {
    if (ticks == 0) return pdFALSE;
    ticks = kernel::Await(object, ticks);
  }
  return pdTRUE;
}

}  // namespace

QueueHandle_t xQueueCreateStatic(UBaseType_t capacity, UBaseType_t item_bytes, std::uint8_t* items,
                                 StaticQueue_t* queue) {
  *queue = {items, capacity, item_bytes, 0, 0};
  return queue;
}

BaseType_t xQueueSendFromISR(QueueHandle_t queue, const void* item, BaseType_t* /*woken*/) {
  const Masked masked;
  if (queue->count == queue->capacity) return pdFALSE;
  std::memcpy(Item(queue, queue->count++), item, queue->item_bytes);
  kernel::Wake(queue);
  return pdTRUE;
}

BaseType_t xQueueReceiveFromISR(QueueHandle_t queue, void* item, BaseType_t* /*woken*/) {
  const Masked masked;
  if (queue->count == 0) return pdFALSE;
  std::memcpy(item, Item(queue, 0), queue->item_bytes);
  queue->first = (queue->first + 1) % queue->capacity;
  --queue->count;
  kernel::Wake(queue);
  return pdTRUE;
}

BaseType_t xQueueSend(QueueHandle_t queue, const void* item, TickType_t ticks) {
  return Retry(queue, ticks, [&] { return xQueueSendFromISR(queue, item, nullptr); });
}

BaseType_t xQueueReceive(QueueHandle_t queue, void* item, TickType_t ticks) {
  return Retry(queue, ticks, [&] { return xQueueReceiveFromISR(queue, item, nullptr); });
}

SemaphoreHandle_t xSemaphoreCreateRecursiveMutexStatic(StaticSemaphore_t* mutex) {
  *mutex = {};
  return mutex;
}

BaseType_t xSemaphoreTakeRecursive(SemaphoreHandle_t mutex, TickType_t ticks) {
  board::Require(xTaskGetSchedulerState() != taskSCHEDULER_NOT_STARTED,
                 "a mutex was taken before there was a task to hold it");
  TaskHandle_t self = xTaskGetCurrentTaskHandle();
  return Retry(mutex, ticks, [&] {
    if (mutex->holder != nullptr && mutex->holder != self) {
      if (ticks != 0) mutex->holder->priority = std::max(mutex->holder->priority, self->priority);
      return pdFALSE;
    }
    mutex->holder = self;
    ++mutex->depth;
    return pdTRUE;
  });
}

// The programs here hold one mutex at a time, so giving it ends all inheritance.
BaseType_t xSemaphoreGiveRecursive(SemaphoreHandle_t mutex) {
  kernel::RequireThread();
  const Masked masked;
  TaskHandle_t self = xTaskGetCurrentTaskHandle();
  if (mutex->holder != self) return pdFALSE;
  if (--mutex->depth == 0) {
    mutex->holder = nullptr;
    self->priority = self->own_priority;
    kernel::Wake(mutex);
  }
  return pdTRUE;
}

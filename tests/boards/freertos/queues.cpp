#include <algorithm>
#include <cstring>

#include "context.hpp"
#include "queue.h"
#include "semphr.h"
#include "task.h"

namespace {

using board::Require;
using kernel::Masked;

std::uint8_t* Item(QueueHandle_t queue, UBaseType_t position) {
  return queue->items + (queue->first + position) % queue->capacity * queue->item_bytes;
}

// What receivers and senders await.
const void* Filled(QueueHandle_t queue) { return &queue->count; }
const void* Emptied(QueueHandle_t queue) { return &queue->first; }

// Tries until `attempt` succeeds or the time is up, and again whenever it is woken.
template <typename Attempt>
BaseType_t Retry(const void* event, TickType_t ticks, Attempt attempt) {
  Require(!kernel::InHandler(), "a handler made a call that is for tasks");
  Require(ticks == 0 || !kernel::IsLocked(), "a task may not wait while it stops the rest");
  const Masked masked;
  while (attempt(ticks != 0) == pdFALSE) {
    if (ticks == 0) return pdFALSE;
    kernel::Await(event, ticks);
  }
  return pdTRUE;
}

BaseType_t TakeMutex(SemaphoreHandle_t mutex, TickType_t ticks) {
  Require(kernel::HasStarted(), "a mutex was taken before there was a task to hold it");
  return Retry(Filled(mutex), ticks, [&](bool will_wait) {
    StaticTask_t* const owner = mutex->owner;
    if (mutex->count != 0) {
      mutex->count = 0;
      mutex->owner = xTaskGetCurrentTaskHandle();
      ++mutex->owner->mutexes_owned;
      return pdTRUE;
    }
    Require(owner == nullptr || kernel::Exists(*owner), "a deleted task still owns a mutex");
    if (owner != nullptr && will_wait) xTaskPriorityInherit(owner);
    if (owner != nullptr && !will_wait && ticks != 0 && owner->mutexes_owned == 1) {
      const kernel::Task* const waiter = kernel::FirstAwaiting(Filled(mutex));
      owner->priority = std::max(owner->base_priority, waiter != nullptr ? waiter->priority : 0);
    }
    return pdFALSE;
  });
}

}  // namespace

QueueHandle_t xQueueCreateStatic(UBaseType_t capacity, UBaseType_t item_bytes, std::uint8_t* items,
                                 StaticQueue_t* queue) {
  *queue = {items, capacity, item_bytes, 0, 0, false, nullptr, 0};
  return queue;
}

BaseType_t xQueueSendFromISR(QueueHandle_t queue, const void* item, BaseType_t* /*woken*/) {
  const Masked masked;
  if (queue->count == queue->capacity) return pdFALSE;
  if (queue->item_bytes != 0) std::memcpy(Item(queue, queue->count), item, queue->item_bytes);
  ++queue->count;
  kernel::Wake(Filled(queue));
  return pdTRUE;
}

BaseType_t xQueueReceiveFromISR(QueueHandle_t queue, void* item, BaseType_t* /*woken*/) {
  const Masked masked;
  if (queue->count == 0) return pdFALSE;
  if (queue->item_bytes != 0) std::memcpy(item, Item(queue, 0), queue->item_bytes);
  queue->first = (queue->first + 1) % queue->capacity;
  --queue->count;
  kernel::Wake(Emptied(queue));
  return pdTRUE;
}

BaseType_t xQueueSend(QueueHandle_t queue, const void* item, TickType_t ticks) {
  return Retry(Emptied(queue), ticks,
               [&](bool) { return xQueueSendFromISR(queue, item, nullptr); });
}

BaseType_t xQueueReceive(QueueHandle_t queue, void* item, TickType_t ticks) {
  return Retry(Filled(queue), ticks,
               [&](bool) { return xQueueReceiveFromISR(queue, item, nullptr); });
}

BaseType_t xQueueReset(QueueHandle_t queue) {
  const Masked masked;
  queue->count = queue->depth = 0;
  queue->owner = nullptr;
  kernel::Wake(Emptied(queue));
  return pdTRUE;
}

SemaphoreHandle_t xSemaphoreCreateBinaryStatic(StaticSemaphore_t* semaphore) {
  return xQueueCreateStatic(1, 0, nullptr, semaphore);
}

SemaphoreHandle_t xSemaphoreCreateMutexStatic(StaticSemaphore_t* mutex) {
  *mutex = {nullptr, 1, 0, 0, 1, true, nullptr, 0};
  return mutex;
}

BaseType_t xSemaphoreTake(SemaphoreHandle_t semaphore, TickType_t ticks) {
  char nothing = 0;
  return semaphore->is_mutex ? TakeMutex(semaphore, ticks)
                             : xQueueReceive(semaphore, &nothing, ticks);
}

BaseType_t xSemaphoreGive(SemaphoreHandle_t semaphore) {
  const Masked masked;
  if (StaticTask_t* const owner = semaphore->owner) {
    Require(owner == xTaskGetCurrentTaskHandle(), "a task gave a mutex that another owns");
    semaphore->owner = nullptr;
    if (--owner->mutexes_owned == 0) owner->priority = owner->base_priority;
    kernel::Dispatch();
  }
  const char nothing = 0;
  return xQueueSend(semaphore, &nothing, 0);
}

SemaphoreHandle_t xSemaphoreCreateRecursiveMutexStatic(StaticSemaphore_t* mutex) {
  return xSemaphoreCreateMutexStatic(mutex);
}

BaseType_t xSemaphoreTakeRecursive(SemaphoreHandle_t mutex, TickType_t ticks) {
  const bool is_owner = mutex->owner == xTaskGetCurrentTaskHandle();
  if (!is_owner && TakeMutex(mutex, ticks) == pdFALSE) return pdFALSE;
  ++mutex->depth;
  return pdTRUE;
}

BaseType_t xSemaphoreGiveRecursive(SemaphoreHandle_t mutex) {
  if (mutex->owner != xTaskGetCurrentTaskHandle()) return pdFALSE;
  return --mutex->depth != 0 ? pdTRUE : xSemaphoreGive(mutex);
}

#ifndef TENURE_TESTS_BOARDS_FREERTOS_QUEUE_H_
#define TENURE_TESTS_BOARDS_FREERTOS_QUEUE_H_

#include "FreeRTOS.h"

using QueueHandle_t = StaticQueue_t*;

QueueHandle_t xQueueCreateStatic(UBaseType_t capacity, UBaseType_t item_bytes, std::uint8_t* items,
                                 StaticQueue_t* queue);
BaseType_t xQueueSend(QueueHandle_t queue, const void* item, TickType_t ticks);
BaseType_t xQueueReceive(QueueHandle_t queue, void* item, TickType_t ticks);
BaseType_t xQueueReset(QueueHandle_t queue);

/// A task that these wake runs as the handler returns. `woken` is null.
BaseType_t xQueueSendFromISR(QueueHandle_t queue, const void* item, BaseType_t* woken);
BaseType_t xQueueReceiveFromISR(QueueHandle_t queue, void* item, BaseType_t* woken);

#endif  // TENURE_TESTS_BOARDS_FREERTOS_QUEUE_H_

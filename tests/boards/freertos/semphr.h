#ifndef TENURE_TESTS_BOARDS_FREERTOS_SEMPHR_H_
#define TENURE_TESTS_BOARDS_FREERTOS_SEMPHR_H_

#include "queue.h"

using SemaphoreHandle_t = StaticSemaphore_t*;

SemaphoreHandle_t xSemaphoreCreateBinaryStatic(StaticSemaphore_t* semaphore);
SemaphoreHandle_t xSemaphoreCreateMutexStatic(StaticSemaphore_t* mutex);
BaseType_t xSemaphoreTake(SemaphoreHandle_t semaphore, TickType_t ticks);
BaseType_t xSemaphoreGive(SemaphoreHandle_t semaphore);

SemaphoreHandle_t xSemaphoreCreateRecursiveMutexStatic(StaticSemaphore_t* mutex);
BaseType_t xSemaphoreTakeRecursive(SemaphoreHandle_t mutex, TickType_t ticks);
BaseType_t xSemaphoreGiveRecursive(SemaphoreHandle_t mutex);

#endif  // TENURE_TESTS_BOARDS_FREERTOS_SEMPHR_H_

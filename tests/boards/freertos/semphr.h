#ifndef TENURE_TESTS_BOARDS_FREERTOS_SEMPHR_H_
#define TENURE_TESTS_BOARDS_FREERTOS_SEMPHR_H_

#include "FreeRTOS.h"

using SemaphoreHandle_t = StaticSemaphore_t*;

SemaphoreHandle_t xSemaphoreCreateRecursiveMutexStatic(StaticSemaphore_t* mutex);
BaseType_t xSemaphoreTakeRecursive(SemaphoreHandle_t mutex, TickType_t ticks);
BaseType_t xSemaphoreGiveRecursive(SemaphoreHandle_t mutex);

#endif  // TENURE_TESTS_BOARDS_FREERTOS_SEMPHR_H_

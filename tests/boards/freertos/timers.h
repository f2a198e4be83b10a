#ifndef TENURE_TESTS_BOARDS_FREERTOS_TIMERS_H_
#define TENURE_TESTS_BOARDS_FREERTOS_TIMERS_H_

#include "task.h"

using TimerHandle_t = StaticTimer_t*;

TimerHandle_t xTimerCreateStatic(const char* name, TickType_t period, BaseType_t repeats, void* id,
                                 void (*callback)(TimerHandle_t timer), StaticTimer_t* timer);
void* pvTimerGetTimerID(TimerHandle_t timer);

/// Each of these only queues a command for the timer task, waiting up to `ticks` for room.
BaseType_t xTimerStart(TimerHandle_t timer, TickType_t ticks);
BaseType_t xTimerDelete(TimerHandle_t timer, TickType_t ticks);
BaseType_t xTimerPendFunctionCall(void (*function)(void*, std::uint32_t), void* first,
                                  std::uint32_t second, TickType_t ticks);

TaskHandle_t xTimerGetTimerDaemonTaskHandle();

/// For `vTaskStartScheduler`.
void xTimerCreateTimerTask();

#endif  // TENURE_TESTS_BOARDS_FREERTOS_TIMERS_H_

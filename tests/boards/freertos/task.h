#ifndef TENURE_TESTS_BOARDS_FREERTOS_TASK_H_
#define TENURE_TESTS_BOARDS_FREERTOS_TASK_H_

#include "FreeRTOS.h"

using TaskHandle_t = StaticTask_t*;

inline constexpr BaseType_t taskSCHEDULER_SUSPENDED = 0;
inline constexpr BaseType_t taskSCHEDULER_NOT_STARTED = 1;
inline constexpr BaseType_t taskSCHEDULER_RUNNING = 2;

enum eTaskState { eRunning, eReady, eBlocked, eSuspended, eDeleted };

extern "C" {

TaskHandle_t xTaskCreateStatic(void (*entry)(void*), const char* name, std::uint32_t stack_words,
                               void* argument, UBaseType_t priority, StackType_t* stack,
                               StaticTask_t* task);
BaseType_t xTaskCreate(void (*entry)(void*), const char* name, std::uint32_t stack_words,
                       void* argument, UBaseType_t priority, TaskHandle_t* task);
void vTaskDelete(TaskHandle_t task);
void vTaskSuspend(TaskHandle_t task);
void vTaskStartScheduler();

void vTaskDelay(TickType_t ticks);
void vTaskDelayUntil(TickType_t* last_release, TickType_t period);
void taskYIELD();
void taskENTER_CRITICAL();
void taskEXIT_CRITICAL();
void vTaskSuspendAll();
BaseType_t xTaskResumeAll();

TickType_t xTaskGetTickCount();
BaseType_t xTaskGetSchedulerState();
TaskHandle_t xTaskGetCurrentTaskHandle();
UBaseType_t uxTaskPriorityGet(TaskHandle_t task);
eTaskState eTaskGetState(TaskHandle_t task);
BaseType_t xTaskPriorityInherit(TaskHandle_t owner);

/// The program defines this. SysTick calls it.
void vApplicationTickHook();

}  // extern "C"

#endif  // TENURE_TESTS_BOARDS_FREERTOS_TASK_H_

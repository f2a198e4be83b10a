/* The configuration of the tests and the gateway. */

#ifndef TENURE_TESTS_BOARDS_FREERTOS_CONFIG_H_
#define TENURE_TESTS_BOARDS_FREERTOS_CONFIG_H_

#include "kernel/tick.h"

/* What tenure::freertos needs. */
#define configSUPPORT_STATIC_ALLOCATION 1
#define configUSE_MUTEXES 1
#define configUSE_RECURSIVE_MUTEXES 1
#define INCLUDE_xTaskGetSchedulerState 1

/* What it needs in a program that has timers, or deletes tasks. */
#define configRECORD_STACK_HIGH_ADDRESS 1
#define INCLUDE_eTaskGetState 1
#define INCLUDE_vTaskDelay 1

#define configCPU_CLOCK_HZ (BOARD_COUNTS_PER_TICK * 1000)
#define configTICK_RATE_HZ 1000

#define configUSE_PREEMPTION 1
#define configUSE_TICK_HOOK 1
#define configMAX_PRIORITIES 8
#define configMINIMAL_STACK_SIZE 128
#define configSUPPORT_DYNAMIC_ALLOCATION 1
#define configUSE_16_BIT_TICKS 0
#define INCLUDE_uxTaskPriorityGet 1
#define INCLUDE_vTaskDelayUntil 1
#define INCLUDE_vTaskDelete 1
#define INCLUDE_vTaskSuspend 1
#define INCLUDE_xTimerPendFunctionCall 1

#define configUSE_TIMERS 1
#define configTIMER_QUEUE_LENGTH 4
#define configTIMER_TASK_PRIORITY 7
#define configTIMER_TASK_STACK_DEPTH 1024

#if __ARM_ARCH_ISA_THUMB == 2
#define configMAX_SYSCALL_INTERRUPT_PRIORITY 0x60
#endif

#endif /* TENURE_TESTS_BOARDS_FREERTOS_CONFIG_H_ */

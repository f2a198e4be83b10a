/* The configuration of the tests and the gateway. */

#ifndef TENURE_TESTS_BOARDS_FREERTOS_CONFIG_H_
#define TENURE_TESTS_BOARDS_FREERTOS_CONFIG_H_

/* What tenure::freertos needs. */
#define configSUPPORT_STATIC_ALLOCATION 1
#define configUSE_MUTEXES 1
#define configUSE_RECURSIVE_MUTEXES 1
#define INCLUDE_xTaskGetSchedulerState 1

/* QEMU runs an instruction a nanosecond. These rates make a tick last 64,000 of them. */
#if defined(__ARM_ARCH_6M__)
#define configCPU_CLOCK_HZ 1024000
#elif defined(__ARM_ARCH_8M_MAIN__)
#define configCPU_CLOCK_HZ 1280000
#else
#define configCPU_CLOCK_HZ 1600000
#endif
#define configTICK_RATE_HZ 1000

#define configUSE_PREEMPTION 1
#define configUSE_TICK_HOOK 1
#define configMAX_PRIORITIES 8
#define configMINIMAL_STACK_SIZE 128
#define configSUPPORT_DYNAMIC_ALLOCATION 0
#define configUSE_16_BIT_TICKS 0
#define INCLUDE_uxTaskPriorityGet 1
#define INCLUDE_vTaskDelay 1
#define INCLUDE_vTaskDelayUntil 1
#define INCLUDE_vTaskDelete 1

#endif /* TENURE_TESTS_BOARDS_FREERTOS_CONFIG_H_ */

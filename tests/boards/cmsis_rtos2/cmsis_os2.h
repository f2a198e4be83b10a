// The CMSIS-RTOS2 calls that the adapter and the tests make, on the project's own kernel.
//
// As in RTX5, a mutex goes straight to a waiter; a control block must have exactly the right size;
// most calls are refused while interrupts are masked; threads may be unprivileged; and unlocking
// the kernel does not switch to a thread that became ready meanwhile.

#ifndef TENURE_TESTS_BOARDS_CMSIS_RTOS2_CMSIS_OS2_H_
#define TENURE_TESTS_BOARDS_CMSIS_RTOS2_CMSIS_OS2_H_

#include <cstdint>

enum osStatus_t {
  osOK = 0,
  osError = -1,
  osErrorTimeout = -2,
  osErrorResource = -3,
  osErrorParameter = -4,
  osErrorISR = -6,
};
enum osKernelState_t { osKernelInactive, osKernelReady, osKernelRunning, osKernelLocked };
enum osThreadState_t { osThreadError = -1, osThreadReady = 1, osThreadRunning, osThreadBlocked };
enum osPriority_t : int { osPriorityNormal = 24 };

using osThreadId_t = void*;
using osMutexId_t = void*;
using osSemaphoreId_t = void*;
using osEventFlagsId_t = void*;

inline constexpr std::uint32_t osWaitForever = ~std::uint32_t{0};
inline constexpr std::uint32_t osMutexPrioInherit = 2, osMutexRobust = 8;
inline constexpr std::uint32_t osThreadUnprivileged = 2, osThreadPrivileged = 4;

struct osMutexAttr_t {
  const char* name;
  std::uint32_t attr_bits;
  void* cb_mem;
  std::uint32_t cb_size;
};
using osSemaphoreAttr_t = osMutexAttr_t;
using osEventFlagsAttr_t = osMutexAttr_t;

struct osThreadAttr_t : osMutexAttr_t {
  void* stack_mem;
  std::uint32_t stack_size;
  osPriority_t priority;
};

extern "C" {

osStatus_t osKernelInitialize();
osStatus_t osKernelStart();
osKernelState_t osKernelGetState();
std::int32_t osKernelLock();
std::int32_t osKernelRestoreLock(std::int32_t is_locked);
std::uint32_t osKernelGetTickCount();
std::uint32_t osKernelGetTickFreq();

osThreadId_t osThreadNew(void (*entry)(void*), void* argument, const osThreadAttr_t* attributes);
osThreadId_t osThreadGetId();
osThreadState_t osThreadGetState(osThreadId_t thread);
osPriority_t osThreadGetPriority(osThreadId_t thread);
osStatus_t osThreadSetPriority(osThreadId_t thread, osPriority_t priority);
osStatus_t osThreadYield();
osStatus_t osThreadSuspend(osThreadId_t thread);
osStatus_t osThreadTerminate(osThreadId_t thread);
__attribute__((__noreturn__)) void osThreadExit();  // As CMSIS spells it, which matters to Clang.
osStatus_t osDelay(std::uint32_t ticks);

osMutexId_t osMutexNew(const osMutexAttr_t* attributes);
osStatus_t osMutexAcquire(osMutexId_t mutex, std::uint32_t ticks);
osStatus_t osMutexRelease(osMutexId_t mutex);

osSemaphoreId_t osSemaphoreNew(std::uint32_t most, std::uint32_t count,
                               const osSemaphoreAttr_t* attributes);
osStatus_t osSemaphoreAcquire(osSemaphoreId_t semaphore, std::uint32_t ticks);
osStatus_t osSemaphoreRelease(osSemaphoreId_t semaphore);

osEventFlagsId_t osEventFlagsNew(const osEventFlagsAttr_t* attributes);
std::uint32_t osEventFlagsSet(osEventFlagsId_t flags, std::uint32_t bits);

}  // extern "C"

#endif  // TENURE_TESTS_BOARDS_CMSIS_RTOS2_CMSIS_OS2_H_

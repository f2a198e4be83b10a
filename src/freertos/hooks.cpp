// Every lock and task hook, for FreeRTOS. Compile this with the kernel's headers, and link with
// -Wl,--wrap=vTaskStartScheduler. The CMake target tenure::freertos does both.

#include "tenure/hooks.hpp"

#include "tenure/internal/fail.hpp"
#include "tenure/internal/port/interrupt_mask.hpp"

// clang-format off
#include "FreeRTOS.h"  // The kernel's other headers need it first.
#include "semphr.h"
#include "task.h"
// clang-format on

#if configSUPPORT_STATIC_ALLOCATION != 1
#error "Tenure's mutex is static: set configSUPPORT_STATIC_ALLOCATION to 1 in FreeRTOSConfig.h"
#endif
#if configUSE_MUTEXES != 1
#error "Tenure needs a mutex: set configUSE_MUTEXES to 1 in FreeRTOSConfig.h"
#endif
#if configUSE_RECURSIVE_MUTEXES != 1
#error "Initialisers of statics nest: set configUSE_RECURSIVE_MUTEXES to 1 in FreeRTOSConfig.h"
#endif
// Timers bring this call too. Recursive mutexes bring xTaskGetCurrentTaskHandle.
#if INCLUDE_xTaskGetSchedulerState != 1 && configUSE_TIMERS != 1
#error "Tenure runs before tasks do: set INCLUDE_xTaskGetSchedulerState to 1 in FreeRTOSConfig.h"
#endif
#if (defined(configNUMBER_OF_CORES) && configNUMBER_OF_CORES > 1) || \
    (defined(configNUM_CORES) && configNUM_CORES > 1)
#error "Masking interrupts holds one core only: for SMP, define the hooks yourself (docs/rtos.md)"
#endif
#if portUSING_MPU_WRAPPERS == 1
#error "An unprivileged task cannot mask interrupts: define the hooks yourself (docs/rtos.md)"
#endif

extern "C" void __real_vTaskStartScheduler();  // Undefined? Link with --wrap=vTaskStartScheduler.

namespace tenure {

// Weak, so that a program whose tasks do not use the heap links none of it.
[[gnu::weak]] void AbandonStack() noexcept;

namespace {

// The heap and local statics share one mutex. With two, a task that has the heap and reaches a
// static would deadlock with one whose initialiser allocates.
StaticSemaphore_t mutex_storage;
SemaphoreHandle_t volatile mutex = nullptr;

bool main_stack_is_abandoned = false;

bool SchedulerHasStarted() { return xTaskGetSchedulerState() != taskSCHEDULER_NOT_STARTED; }

// Before the scheduler starts, and with interrupts masked, no other task can get in the way. A call
// to the kernel would also leave the mask changed.
bool MayCallKernel() { return SchedulerHasStarted() && !internal::port::InterruptsAreMasked(); }

// Made by the first task that needs it.
SemaphoreHandle_t Mutex() {
  if (mutex == nullptr) {
    taskENTER_CRITICAL();
    if (mutex == nullptr) mutex = xSemaphoreCreateRecursiveMutexStatic(&mutex_storage);
    taskEXIT_CRITICAL();
  }
  return mutex;
}

// A task that may not wait goes on without the mutex. If another is already in the heap, or in the
// same initialiser, the caller finds that out and faults.
void Lock() {
  if (!MayCallKernel()) return;
  if (xTaskGetSchedulerState() == taskSCHEDULER_SUSPENDED) {
    xSemaphoreTakeRecursive(Mutex(), 0);
  } else {
    // Even this wait ends, without INCLUDE_vTaskSuspend or by xTaskAbortDelay.
    while (xSemaphoreTakeRecursive(Mutex(), portMAX_DELAY) != pdTRUE) continue;
  }
}

// The kernel refuses, harmlessly, a task that did not get the mutex.
void Unlock() {
  if (MayCallKernel()) xSemaphoreGiveRecursive(Mutex());
}

}  // namespace

// Unlike taskENTER_CRITICAL, this pair also works in handlers and before the scheduler starts.
std::uint32_t EnterCritical() { return portSET_INTERRUPT_MASK_FROM_ISR(); }
void ExitCritical(std::uint32_t state) { portCLEAR_INTERRUPT_MASK_FROM_ISR(state); }

void LockStaticInit() { Lock(); }
void UnlockStaticInit() { Unlock(); }

void LockHeap() {
  if (!main_stack_is_abandoned && SchedulerHasStarted()) {
    // C code started the scheduler past the wrapper. Compile the kernel's tasks.c with -fno-lto.
    internal::Fail(Fault::kUnknownStack, reinterpret_cast<void*>(__real_vTaskStartScheduler));
  }
  Lock();
}
void UnlockHeap() { Unlock(); }

// Before the scheduler starts, the kernel already names the task that it will run first.
const void* CurrentTask() { return SchedulerHasStarted() ? xTaskGetCurrentTaskHandle() : nullptr; }

}  // namespace tenure

extern "C" {

// The kernel hands the main stack to interrupts, which then overwrite the frames of `main`.
[[gnu::used]] void __wrap_vTaskStartScheduler() {
  void (*const abandon_stack)() = tenure::AbandonStack;
  if (abandon_stack != nullptr) abandon_stack();
  tenure::main_stack_is_abandoned = true;
  __real_vTaskStartScheduler();
}

// The CMake target forces this file into the link by asking for this name.
[[gnu::used]] void tenure_freertos_anchor() {}

}  // extern "C"

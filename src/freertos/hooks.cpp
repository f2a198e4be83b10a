// Every lock and task hook, for FreeRTOS. Compile this with the kernel's headers, and link with
// -Wl,--wrap=vTaskStartScheduler,--wrap=vTaskDelete. The CMake target tenure::freertos does both.

#include "tenure/hooks.hpp"

#include "tenure/internal/tasks/adapter.hpp"

// clang-format off
#include "FreeRTOS.h"  // The kernel's other headers need it first.
#include "semphr.h"
#include "task.h"
#include "timers.h"
// clang-format on

// The kernel has eTaskGetState with any of these.
#define TENURE_HAS_TASK_STATE \
  (INCLUDE_eTaskGetState == 1 || configUSE_TRACE_FACILITY == 1 || INCLUDE_xTaskAbortDelay == 1)
#define TENURE_CAN_DELETE                                                          \
  (INCLUDE_vTaskDelete == 1 && INCLUDE_vTaskDelay == 1 && TENURE_HAS_TASK_STATE && \
   configRECORD_STACK_HIGH_ADDRESS == 1)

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
#if configUSE_TIMERS == 1 && !TENURE_HAS_TASK_STATE
#error "Tenure looks for a stuck timer task: set INCLUDE_eTaskGetState to 1 in FreeRTOSConfig.h"
#endif

extern "C" {

// Undefined? Link with --wrap=vTaskStartScheduler and --wrap=vTaskDelete.
void __real_vTaskStartScheduler();
void __real_vTaskDelete(TaskHandle_t task);

// Only a program that deletes a task needs these settings, so it is the linker that asks for them.
void set_configRECORD_STACK_HIGH_ADDRESS_to_1_in_FreeRTOSConfig_h();
void set_INCLUDE_eTaskGetState_to_1_in_FreeRTOSConfig_h();
void set_INCLUDE_vTaskDelay_to_1_in_FreeRTOSConfig_h();

}  // extern "C"

namespace tenure {
namespace {

StaticSemaphore_t mutex_storage;
SemaphoreHandle_t volatile mutex = nullptr;

// Made by the first task that needs it. Any earlier, the kernel would leave interrupts masked.
SemaphoreHandle_t Mutex() {
  if (mutex == nullptr) {
    taskENTER_CRITICAL();
    if (mutex == nullptr) mutex = xSemaphoreCreateRecursiveMutexStatic(&mutex_storage);
    taskEXIT_CRITICAL();
  }
  return mutex;
}

// adapter.hpp says what each member is for.
struct FreeRtos {
  using Task = TaskHandle_t;
  static constexpr std::uint32_t kForever = static_cast<std::uint32_t>(portMAX_DELAY);

  // Before the scheduler starts, the kernel already names the task that it will run first.
  static Task Current() {
    const bool has_started = xTaskGetSchedulerState() != taskSCHEDULER_NOT_STARTED;
    return has_started ? xTaskGetCurrentTaskHandle() : nullptr;
  }
  static bool MayWait() { return xTaskGetSchedulerState() == taskSCHEDULER_RUNNING; }

  static bool Take(std::uint32_t ticks) {
    return xSemaphoreTakeRecursive(Mutex(), static_cast<TickType_t>(ticks)) == pdTRUE;
  }
  static void Give() { xSemaphoreGiveRecursive(mutex); }
  static void Yield() { taskYIELD(); }

  static void Sleep(std::uint32_t ticks) { vTaskDelay(static_cast<TickType_t>(ticks)); }
  static TickType_t Now() { return xTaskGetTickCount(); }
  static std::uint32_t TicksPerSecond() { return configTICK_RATE_HZ; }

  static bool RunsTimers() {
#if configUSE_TIMERS == 1
    return xTaskGetCurrentTaskHandle() == xTimerGetTimerDaemonTaskHandle();
#else
    return false;
#endif
  }

  static bool IsAsleep([[maybe_unused]] Task task) {
#if TENURE_HAS_TASK_STATE
    return eTaskGetState(task) == eBlocked;
#else
    return false;
#endif
  }

  struct Pause {
    Pause() { vTaskSuspendAll(); }
    ~Pause() { xTaskResumeAll(); }
  };

  // As if the caller were still waiting for the mutex. vTaskPrioritySet would need two settings.
  static void Promote(Task task) {
    taskENTER_CRITICAL();
    xTaskPriorityInherit(task);
    taskEXIT_CRITICAL();
  }

#if configRECORD_STACK_HIGH_ADDRESS == 1
  // StaticTask_t mirrors the control block of every task, static or not. The two fields are
  // pxStack and pxEndOfStack, the stack's last word, which no call gives before V11.
  static internal::StackBounds StackOf(Task task) {
    StaticTask_t block;
    __builtin_memcpy(&block, task, sizeof block);
    return {reinterpret_cast<std::uintptr_t>(block.pxDummy6),
            reinterpret_cast<std::uintptr_t>(block.pxDummy8) + sizeof(StackType_t)};
  }
#endif

  // A reset leaves a mutex taken, but with no owner, so any task may then give it.
  static void Reclaim() {
    xQueueReset(mutex);
    xSemaphoreGive(mutex);
  }
};

using Adapter = internal::Adapter<FreeRtos>;

// What `EnterCritical` gives if it has changed nothing. No mask has this value.
constexpr std::uint32_t kMaskedAlready = ~std::uint32_t{0};

#if TENURE_CAN_DELETE

// A call of vTaskDelete that may be waiting for the heap. Its victim can be deleted meanwhile, and
// the kernel would not notice a second deletion.
struct Deletion {
  TaskHandle_t caller;
  TaskHandle_t victim;  // Null once it is gone.
  Deletion* next;
};
Deletion* deletions = nullptr;

// The caller keeps other tasks out. Takes the deletion that this task began off the list.
void EndDeletionBy(TaskHandle_t task) {
  Deletion** link = &deletions;
  while (*link != nullptr && (*link)->caller != task) link = &(*link)->next;
  if (*link != nullptr) *link = (*link)->next;
}

// The caller keeps other tasks out.
void DeleteNow(TaskHandle_t task) {
  EndDeletionBy(task);
  for (Deletion* each = deletions; each != nullptr; each = each->next) {
    if (each->victim == task) each->victim = nullptr;
  }
  __real_vTaskDelete(task);
}

void Delete(TaskHandle_t task) {
  const TaskHandle_t self = FreeRtos::Current();
  if (self == nullptr) return __real_vTaskDelete(task);
  if (task == nullptr || task == self) {
    Adapter::Leave();
    taskENTER_CRITICAL();
    DeleteNow(self);
    taskEXIT_CRITICAL();  // The switch to another task is pending, and comes now.
    return;
  }
  taskENTER_CRITICAL();
  Deletion deletion = {self, task, deletions};
  deletions = &deletion;
  taskEXIT_CRITICAL();
  Adapter::Delete(task, [&] { return deletion.victim != nullptr; }, [task] { DeleteNow(task); });
  taskENTER_CRITICAL();
  EndDeletionBy(self);
  taskEXIT_CRITICAL();
}

#endif

}  // namespace

// Unlike taskENTER_CRITICAL, this pair also works in handlers and before the scheduler starts. The
// kernel's macro would replace a stricter mask with its own.
std::uint32_t EnterCritical() {
#ifdef configMAX_SYSCALL_INTERRUPT_PRIORITY
  if (internal::port::BasePriorityCovers(configMAX_SYSCALL_INTERRUPT_PRIORITY)) {
    return kMaskedAlready;
  }
#endif
  return portSET_INTERRUPT_MASK_FROM_ISR();
}

void ExitCritical(std::uint32_t state) {
  if (state != kMaskedAlready) portCLEAR_INTERRUPT_MASK_FROM_ISR(state);
}

void LockStaticInit() { Adapter::AnnounceAndLock(); }
void UnlockStaticInit() { Adapter::Unlock(); }

// If C code started the scheduler past the wrapper, compile the kernel's tasks.c with -fno-lto.
void LockHeap() {
  Adapter::RequireStart(reinterpret_cast<const void*>(__real_vTaskStartScheduler));
  Adapter::Lock();
}
bool TryLockHeap() {
  Adapter::RequireStart(reinterpret_cast<const void*>(__real_vTaskStartScheduler));
  return Adapter::TryLock();
}
void UnlockHeap() { Adapter::Unlock(); }

const void* CurrentTask() { return FreeRtos::Current(); }

}  // namespace tenure

extern "C" {

// The kernel hands the main stack to interrupts, which then overwrite the frames of `main`.
[[gnu::used]] void __wrap_vTaskStartScheduler() {
#if INCLUDE_vTaskDelete == 1
  // Or a link that wraps only this function would succeed, and delete tasks unseen.
  [[maybe_unused]] const volatile auto demanded = __real_vTaskDelete;
#endif
  tenure::Adapter::Start();
  __real_vTaskStartScheduler();
}

#if TENURE_CAN_DELETE
[[gnu::used]] void __wrap_vTaskDelete(TaskHandle_t task) { tenure::Delete(task); }
#elif INCLUDE_vTaskDelete == 1
// With a section of its own, --gc-sections drops this from a program that deletes no task.
[[gnu::section(".text.__wrap_vTaskDelete")]] void __wrap_vTaskDelete(TaskHandle_t /*task*/) {
#if INCLUDE_vTaskDelay != 1
  set_INCLUDE_vTaskDelay_to_1_in_FreeRTOSConfig_h();
#endif
#if !TENURE_HAS_TASK_STATE
  set_INCLUDE_eTaskGetState_to_1_in_FreeRTOSConfig_h();
#endif
#if configRECORD_STACK_HIGH_ADDRESS != 1
  set_configRECORD_STACK_HIGH_ADDRESS_to_1_in_FreeRTOSConfig_h();
#endif
}
#endif

// The CMake target forces this file into the link by asking for this name.
[[gnu::used]] void tenure_freertos_anchor() {}

}  // extern "C"

#include <algorithm>
#include <iterator>

#include "context.hpp"
#include "task.h"
#include "timers.h"

namespace {

using board::Require;
using kernel::Masked;

StaticTask_t* newest = nullptr;
volatile UBaseType_t suspensions = 0;
UBaseType_t critical_depth = 0;
bool yield_is_pending = false;

// For `xTaskCreate`, which has room for one task.
struct {
  StackType_t stack[1024];
  StaticTask_t task;
} dynamic;

StaticTask_t& Named(TaskHandle_t task) {
  return task != nullptr ? *task : *xTaskGetCurrentTaskHandle();
}

}  // namespace

const bool kernel::kRotatesAtEverySwitch = true;
bool kernel::IsLocked() { return suspensions != 0; }
void kernel::NoteReady(Task& /*task*/) {}
void kernel::NoteRunning(Task* /*task*/) {}

UBaseType_t portSET_INTERRUPT_MASK_FROM_ISR() {
  UBaseType_t mask = 0;
#ifdef configMAX_SYSCALL_INTERRUPT_PRIORITY
  asm volatile("mrs %0, basepri\n msr basepri, %1"
               : "=&r"(mask)
               : "r"(configMAX_SYSCALL_INTERRUPT_PRIORITY)
               : "memory");
#else
  asm volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
#endif
  return mask;
}

void portCLEAR_INTERRUPT_MASK_FROM_ISR(UBaseType_t mask) {
#ifdef configMAX_SYSCALL_INTERRUPT_PRIORITY
  asm volatile("msr basepri, %0\n isb" : : "r"(mask) : "memory");
#else
  asm volatile("msr primask, %0\n isb" : : "r"(mask) : "memory");
#endif
}

extern "C" {

void OnKernelTick() { vApplicationTickHook(); }

TaskHandle_t xTaskCreateStatic(void (*entry)(void*), const char* /*name*/,
                               std::uint32_t stack_words, void* argument, UBaseType_t priority,
                               StackType_t* stack, StaticTask_t* task) {
  const Masked masked;
  kernel::Create(*task, entry, argument, stack, stack_words * sizeof(StackType_t), priority);
  task->pxDummy6 = stack;
  task->pxDummy8 = stack + stack_words - 1;
  task->mutexes_owned = 0;
  task->is_dynamic = false;
  newest = task;
  return task;
}

BaseType_t xTaskCreate(void (*entry)(void*), const char* name, std::uint32_t stack_words,
                       void* argument, UBaseType_t priority, TaskHandle_t* task) {
  const Masked masked;
  if (kernel::Exists(dynamic.task) || stack_words > std::size(dynamic.stack)) return pdFALSE;
  *task =
      xTaskCreateStatic(entry, name, stack_words, argument, priority, dynamic.stack, &dynamic.task);
  dynamic.task.is_dynamic = true;
  return pdTRUE;
}

// Another task's memory is freed at once.
void vTaskDelete(TaskHandle_t task) {
  const Masked masked;
  StaticTask_t& victim = Named(task);
  kernel::Remove(victim);
  if (!victim.is_dynamic || &victim == kernel::Current()) return;
  std::fill(static_cast<StackType_t*>(victim.pxDummy6),
            static_cast<StackType_t*>(victim.pxDummy8) + 1, 0xDEADDEAD);
  victim = {};
}

void vTaskSuspend(TaskHandle_t task) {
  const Masked masked;
  Named(task).is_suspended = true;
  if (&Named(task) == kernel::Current()) kernel::Yield();
}

void vTaskStartScheduler() {
  xTimerCreateTimerTask();
  kernel::Start();
}

void vTaskDelay(TickType_t ticks) {
  if (ticks == 0) return taskYIELD();
  const Masked masked;
  kernel::Await(&ticks, ticks);  // Nothing wakes it.
}

void vTaskDelayUntil(TickType_t* last_release, TickType_t period) {
  const Masked masked;
  const TickType_t passed = kernel::Now() - *last_release;
  *last_release += period;
  if (passed < period) vTaskDelay(period - passed);
}

void taskYIELD() {
  const Masked masked;
  yield_is_pending = kernel::IsLocked();
  kernel::Yield();
}

void taskENTER_CRITICAL() {
  Require(!kernel::InHandler(), "a handler made a call that is for tasks");
  Require(kernel::HasStarted(),
          "FreeRTOS would leave interrupts masked until its scheduler starts");
  portSET_INTERRUPT_MASK_FROM_ISR();
  ++critical_depth;
}

void taskEXIT_CRITICAL() {
  if (--critical_depth == 0) portCLEAR_INTERRUPT_MASK_FROM_ISR(0);
}

void vTaskSuspendAll() {
  const Masked masked;
  suspensions = suspensions + 1;
}

BaseType_t xTaskResumeAll() {
  const Masked masked;
  suspensions = suspensions - 1;
  yield_is_pending ? taskYIELD() : kernel::Dispatch();
  return pdTRUE;
}

TickType_t xTaskGetTickCount() { return kernel::Now(); }

BaseType_t xTaskGetSchedulerState() {
  if (!kernel::HasStarted()) return taskSCHEDULER_NOT_STARTED;
  return suspensions == 0 ? taskSCHEDULER_RUNNING : taskSCHEDULER_SUSPENDED;
}

// FreeRTOS too names a task before any has run.
TaskHandle_t xTaskGetCurrentTaskHandle() {
  return kernel::HasStarted() ? static_cast<StaticTask_t*>(kernel::Current()) : newest;
}

UBaseType_t uxTaskPriorityGet(TaskHandle_t task) {
  const Masked masked;
  return Named(task).priority;
}

eTaskState eTaskGetState(TaskHandle_t task) {
  const Masked masked;
  if (!kernel::Exists(*task)) return eDeleted;
  if (task->is_suspended) return eSuspended;
  if (task->awaited != nullptr) return eBlocked;
  return task == kernel::Current() ? eRunning : eReady;
}

BaseType_t xTaskPriorityInherit(TaskHandle_t owner) {
  owner->priority = std::max(owner->priority, kernel::Current()->priority);
  return pdTRUE;
}

}  // extern "C"

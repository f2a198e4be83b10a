#include "board.hpp"
#include "context.hpp"
#include "kernel.hpp"
#include "other_stack.hpp"
#include "task.h"

namespace {

using board::Require;
using kernel::Masked;

// The running task goes to the back at each switch, so equals take turns.
StaticTask_t* tasks = nullptr;
StaticTask_t* current = nullptr;
bool started = false;
UBaseType_t suspensions = 0;
UBaseType_t critical_depth = 0;
TickType_t now = 0;

// `main` becomes the idle task, on this stack.
StaticTask_t idle;
alignas(8) StackType_t idle_stack[configMINIMAL_STACK_SIZE];

// Gives false if the task was not listed.
bool Unlist(const StaticTask_t* task) {
  StaticTask_t** link = &tasks;
  while (*link != nullptr && *link != task) link = &(*link)->next;
  if (*link == nullptr) return false;
  *link = task->next;
  return true;
}

void Append(StaticTask_t* task) {
  StaticTask_t** link = &tasks;
  while (*link != nullptr) link = &(*link)->next;
  *link = task;
  task->next = nullptr;
}

void YieldTo(const StaticTask_t& task) {
  if (started && task.priority > current->priority) board::TriggerPendSV();
}

[[noreturn]] void BecomeIdle() {
  // As FreeRTOS does, give handlers all of the main stack, over the frames of `main`.
  std::uint32_t vector = board::Register(0xE000ED08);
  asm volatile("ldr %0, [%0]\n msr msp, %0" : "+l"(vector));
  board::StartSysTick(configCPU_CLOCK_HZ / configTICK_RATE_HZ);
  board::TriggerPendSV();
  for (;;) asm volatile("cpsie i\n wfi" : : : "memory");
}

}  // namespace

UBaseType_t portSET_INTERRUPT_MASK_FROM_ISR() {
  UBaseType_t mask = 0;
  asm volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
  return mask;
}

void portCLEAR_INTERRUPT_MASK_FROM_ISR(UBaseType_t mask) {
  asm volatile("msr primask, %0\n isb" : : "r"(mask) : "memory");
}

void kernel::RequireThread(TickType_t ticks_to_wait) {
  std::uint32_t exception = 0;
  asm volatile("mrs %0, ipsr" : "=r"(exception));
  Require(exception == 0, "a handler made a call that is for tasks");
  Require(ticks_to_wait == 0 || suspensions == 0, "a task may not wait while suspending the rest");
}

TickType_t kernel::Await(const void* event, TickType_t ticks) {
  Require(started, "nothing can wait before the scheduler starts");
  Require(critical_depth == 0, "a task may not wait in a critical section");
  current->awaited = event;
  current->ticks_left = ticks;
  board::TriggerPendSV();
  asm volatile("cpsie i\n isb\n cpsid i" : : : "memory");
  return current->ticks_left;
}

void kernel::Wake(const void* event) {
  for (StaticTask_t* task = tasks; task != nullptr; task = task->next) {
    if (task->awaited != event) continue;
    task->awaited = nullptr;
    YieldTo(*task);
  }
}

extern "C" {

[[gnu::used]] void* SwitchStack(void* stack) {
  Require(stack >= current->stack_limit, "a task overflowed its stack");
  if (suspensions != 0) return stack;
  current->saved_stack = stack;
  if (Unlist(current)) Append(current);
  current = &idle;
  for (StaticTask_t* task = tasks; task != nullptr; task = task->next) {
    if (task->awaited == nullptr && task->priority > current->priority) current = task;
  }
  return current->saved_stack;
}

void SysTick_Handler() {
  ++now;
  for (StaticTask_t* task = tasks; task != nullptr; task = task->next) {
    if (task->awaited == nullptr || task->ticks_left == portMAX_DELAY) continue;
    if (--task->ticks_left == 0) task->awaited = nullptr;
  }
  vApplicationTickHook();
  board::TriggerPendSV();
}

TaskHandle_t xTaskCreateStatic(void (*entry)(void*), const char* /*name*/,
                               std::uint32_t stack_words, void* argument, UBaseType_t priority,
                               StackType_t* stack, StaticTask_t* task) {
  Require(priority > 0, "priority 0 is the idle task's alone");
  auto* const top = reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(stack + stack_words) &
                                            ~std::uintptr_t{7});
  *task = {
      board::PrepareStack(top, entry, argument), stack, nullptr, priority, priority, nullptr, 0};
  const Masked masked;
  Append(task);
  if (!started) current = task;  // So FreeRTOS too names a task before any has run.
  YieldTo(*task);
  return task;
}

void vTaskDelete(TaskHandle_t task) {
  const Masked masked;
  Unlist(task != nullptr ? task : current);
  if (task == nullptr || task == current) board::TriggerPendSV();
}

void vTaskStartScheduler() {
  portSET_INTERRUPT_MASK_FROM_ISR();
  idle.stack_limit = idle_stack;
  current = &idle;
  started = true;
  board::CallOnStack(BecomeIdle, &idle_stack + 1, board::StackPointer::kProcess);
}

void vTaskDelay(TickType_t ticks) {
  kernel::RequireThread(ticks);
  if (ticks == 0) return taskYIELD();
  const Masked masked;
  kernel::Await(&now, ticks);
}

void vTaskDelayUntil(TickType_t* last_release, TickType_t period) {
  kernel::RequireThread(period);
  const Masked masked;
  const TickType_t passed = now - *last_release;
  *last_release += period;
  if (passed < period) kernel::Await(&now, period - passed);
}

void taskYIELD() { board::TriggerPendSV(); }

void taskENTER_CRITICAL() {
  kernel::RequireThread();
  Require(started, "FreeRTOS would leave interrupts masked until its scheduler starts");
  portSET_INTERRUPT_MASK_FROM_ISR();
  ++critical_depth;
}

void taskEXIT_CRITICAL() {
  if (--critical_depth == 0) portCLEAR_INTERRUPT_MASK_FROM_ISR(0);
}

void vTaskSuspendAll() {
  const Masked masked;
  ++suspensions;
}

BaseType_t xTaskResumeAll() {
  const Masked masked;
  if (--suspensions == 0) board::TriggerPendSV();
  return pdTRUE;
}

TickType_t xTaskGetTickCount() {
  const Masked masked;
  return now;
}

BaseType_t xTaskGetSchedulerState() {
  if (!started) return taskSCHEDULER_NOT_STARTED;
  return suspensions == 0 ? taskSCHEDULER_RUNNING : taskSCHEDULER_SUSPENDED;
}

TaskHandle_t xTaskGetCurrentTaskHandle() { return current; }

UBaseType_t uxTaskPriorityGet(TaskHandle_t task) {
  const Masked masked;
  return (task != nullptr ? task : current)->priority;
}

}  // extern "C"

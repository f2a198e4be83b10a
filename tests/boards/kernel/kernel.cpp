#include "kernel.hpp"

#include "board.hpp"
#include "context.hpp"
#include "other_stack.hpp"
#include "tick.h"

namespace kernel {
namespace {

using board::Require;

// Of equals that are ready, the first on this list runs.
Task* tasks = nullptr;
Task* volatile current = nullptr;
volatile std::uint32_t now = 0;

// `main` becomes the idle task, on this stack.
Task idle;
alignas(8) std::uint32_t idle_stack[128];

// Gives false if the task was not listed.
bool Unlist(const Task& task) {
  Task** link = &tasks;
  while (*link != nullptr && *link != &task) link = &(*link)->next;
  if (*link == nullptr) return false;
  *link = task.next;
  return true;
}

void Append(Task& task) {
  Task** link = &tasks;
  while (*link != nullptr) link = &(*link)->next;
  *link = &task;
  task.next = nullptr;
}

void MoveToBack(Task& task) {
  if (Unlist(task)) Append(task);
}

Task& Choose() {
  Task* best = &idle;
  for (Task* task = tasks; task != nullptr; task = task->next) {
    const bool is_ready = task->awaited == nullptr && !task->is_suspended;
    if (is_ready && task->priority > best->priority) best = task;
  }
  return *best;
}

void MakeReady(Task& task, bool was_woken) {
  task.was_woken = was_woken;
  NoteReady(task);
  task.awaited = nullptr;
  MoveToBack(task);
}

std::uint32_t Control() {
  std::uint32_t control = 0;
  asm volatile("mrs %0, control" : "=r"(control));
  return control;
}

bool ThreadIsUnprivileged() { return (Control() & 1) != 0; }

void SetThreadUnprivileged(bool is_unprivileged) {
  const std::uint32_t control = (Control() & ~1U) | (is_unprivileged ? 1U : 0U);
  asm volatile("msr control, %0\n isb" : : "r"(control) : "memory");
}

[[noreturn]] void BecomeIdle() {
  // As FreeRTOS does, give handlers all of the main stack, over the frames of `main`.
  std::uint32_t vector = board::Register(0xE000ED08);
  asm volatile("ldr %0, [%0]\n msr msp, %0" : "+l"(vector));
  board::Register(0xE000ED20) = 0xFFFF0000;  // PendSV and SysTick have the lowest priority.
  board::StartSysTick(BOARD_COUNTS_PER_TICK);
  board::TriggerPendSV();
  for (;;) asm volatile("cpsie i\n wfi" : : : "memory");
}

}  // namespace

Masked::Masked() : was_unprivileged_(!InHandler() && ThreadIsUnprivileged()), mask_(0) {
  if (was_unprivileged_) asm volatile("svc 0" : : : "memory");
  asm volatile("mrs %0, primask\n cpsid i" : "=r"(mask_) : : "memory");
}

Masked::~Masked() {
  asm volatile("msr primask, %0\n isb" : : "r"(mask_) : "memory");
  if (was_unprivileged_) SetThreadUnprivileged(true);
}

bool InHandler() {
  std::uint32_t exception = 0;
  asm volatile("mrs %0, ipsr" : "=r"(exception));
  return exception != 0;
}

bool InterruptsAreMasked() {
  std::uint32_t primask = 0;
  std::uint32_t basepri = 0;
  asm volatile("mrs %0, primask" : "=r"(primask));
#if __ARM_ARCH_ISA_THUMB == 2
  asm volatile("mrs %0, basepri" : "=r"(basepri));
#endif
  return (primask | basepri) != 0;
}

void Start() {
  asm volatile("cpsid i" : : : "memory");
  idle.stack_limit = idle_stack;
  current = &idle;
  board::CallOnStack(BecomeIdle, &idle_stack + 1, board::StackPointer::kProcess);
  __builtin_unreachable();
}

bool HasStarted() { return current != nullptr; }

std::uint32_t Now() { return now; }

Task* Current() { return current; }

void Create(Task& task, void (*entry)(void*), void* argument, void* stack, std::size_t bytes,
            unsigned priority) {
  Require(priority > 0, "priority 0 is the idle task's alone");
  Require(!Exists(task), "a task was created over one that exists");
  const std::uintptr_t top = (reinterpret_cast<std::uintptr_t>(stack) + bytes) & ~std::uintptr_t{7};
  task = {};
  task.saved_stack = board::PrepareStack(reinterpret_cast<void*>(top), entry, argument);
  task.stack_limit = stack;
  task.priority = task.base_priority = priority;
  Append(task);
  Dispatch();
}

void Remove(Task& task) {
  Require(Unlist(task), "a task was deleted twice");
  if (&task != current) return;
  Require(!IsLocked(), "a task may not delete itself while it stops the rest");
  board::TriggerPendSV();
}

bool Exists(const Task& task) {
  const Task* each = tasks;
  while (each != nullptr && each != &task) each = each->next;
  return each != nullptr;
}

void Dispatch() {
  if (HasStarted() && !IsLocked() && Choose().priority > current->priority) board::TriggerPendSV();
}

void Yield() {
  MoveToBack(*current);
  board::TriggerPendSV();
}

bool Await(const void* event, std::uint32_t& ticks) {
  Require(HasStarted() && !InHandler(), "only a task can wait");
  Require(!IsLocked(), "a task may not wait while it stops the rest");
  Task& self = *current;
  self.awaited = event;
  self.ticks_left = ticks;
  Yield();
  asm volatile("cpsie i\n isb\n cpsid i" : : : "memory");
  Require(self.awaited == nullptr, "a task may not wait with interrupts masked");
  ticks = self.ticks_left;
  return self.was_woken;
}

Task* FirstAwaiting(const void* event) {
  Task* best = nullptr;
  for (Task* task = tasks; task != nullptr; task = task->next) {
    if (task->awaited == event && (best == nullptr || task->priority > best->priority)) best = task;
  }
  return best;
}

Task* Wake(const void* event) {
  Task* const task = FirstAwaiting(event);
  if (task == nullptr) return nullptr;
  MakeReady(*task, true);
  Dispatch();
  return task;
}

}  // namespace kernel

using namespace kernel;

extern "C" {

[[gnu::used]] void* SwitchStack(void* stack) {
  const Masked masked;
  Require(stack >= current->stack_limit, "a task overflowed its stack");
  if (IsLocked()) return stack;
  current->saved_stack = stack;
  current->is_unprivileged = ThreadIsUnprivileged();
  if (kRotatesAtEverySwitch) MoveToBack(*current);
  current = &Choose();
  SetThreadUnprivileged(current->is_unprivileged);
  NoteRunning(current != &idle ? current : nullptr);
  return current->saved_stack;
}

void SVC_Handler() { SetThreadUnprivileged(false); }

void SysTick_Handler() {
  {
    const Masked masked;
    now = now + 1;
    for (Task *task = tasks, *next = nullptr; task != nullptr; task = next) {
      next = task->next;
      if (task->awaited == nullptr || task->ticks_left == kForever) continue;
      if (--task->ticks_left == 0) MakeReady(*task, false);
    }
    if (!IsLocked()) Yield();
  }
  OnKernelTick();
}

}  // extern "C"

#include "scheduler.hpp"

#include "board.hpp"
#include "context.hpp"
#include "other_stack.hpp"
#include "tenure/hooks.hpp"

namespace rtos {
namespace {

using board::Require;

struct alignas(8) Stack {
  std::uint32_t room[1056];
} stacks[2];

void* volatile waiting_stack = nullptr;
void (*volatile both_tasks)() = nullptr;
volatile std::uint32_t time_slice = 0;
volatile bool second_has_finished = false;
volatile int current = 0;

void RunFirstTask() {
  board::StartSysTick(time_slice);
  both_tasks();
  while (!second_has_finished) Yield();
  board::StopSysTick();
}

void RunSecondTask(void* /*unused*/) {
  both_tasks();
  second_has_finished = true;
  for (;;) Yield();
}

}  // namespace

extern "C" [[gnu::used]] void* SwitchStack(void* stack) {
  Require(stack >= stacks[current].room, "a task overflowed its stack");
  void* const next = waiting_stack;
  waiting_stack = stack;
  current = 1 - current;
  return next;
}

void RunTwoTasks(void (*task)(), std::uint32_t ticks) {
  both_tasks = task;
  time_slice = ticks;
  second_has_finished = false;

  waiting_stack = board::PrepareStack(&stacks[1] + 1, RunSecondTask, nullptr);
  board::CallOnStack(RunFirstTask, &stacks[0] + 1, board::StackPointer::kProcess);
  waiting_stack = nullptr;
}

bool SchedulerIsRunning() { return waiting_stack != nullptr; }

int CurrentTask() { return current; }

void Yield() { board::TriggerPendSV(); }

void RecursiveMutex::Lock() {
  Require(SchedulerIsRunning(), "a mutex was locked outside a task");
  for (;; Yield()) {
    const std::uint32_t state = tenure::EnterCritical();
    const bool available = depth_ == 0 || owner_ == current;
    if (available) {
      owner_ = current;
      depth_ = depth_ + 1;
    }
    tenure::ExitCritical(state);
    if (available) return;
  }
}

void RecursiveMutex::Unlock() {
  Require(depth_ > 0 && owner_ == current, "a task unlocked a mutex that it does not hold");
  asm volatile("" : : : "memory");  // What the mutex guards is written before it is free.
  depth_ = depth_ - 1;
}

}  // namespace rtos

void SysTick_Handler() { board::TriggerPendSV(); }

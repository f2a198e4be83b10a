#include "scheduler.hpp"

#include "board.hpp"
#include "other_stack.hpp"
#include "tenure/hooks.hpp"

namespace rtos {
namespace {

// What PendSV_Handler and the core push, from the lowest address.
struct Frame {
  std::uint32_t r4_to_r7[4], r8_to_r11[4], exception_return;
#ifdef __ARM_FP
  std::uint32_t s16_to_s31[16];
#endif
  std::uint32_t r0_to_r3[4], r12, lr, pc, xpsr;
};

struct alignas(8) Stack {
  std::uint32_t room[1025];
  Frame first_frame;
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

void RunSecondTask() {
  both_tasks();
  second_has_finished = true;
  for (;;) Yield();
}

void Require(bool condition, const char* complaint) {
  if (condition) return;
  board::Print("rtos: ", complaint, "\n");
  board::Exit(1);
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
  constexpr std::uint32_t kThreadModeOnProcessStack = 0xFFFFFFFD;
  constexpr std::uint32_t kThumbState = 1U << 24;
  Frame& second = stacks[1].first_frame;
  second.exception_return = kThreadModeOnProcessStack;
  second.pc = reinterpret_cast<std::uintptr_t>(RunSecondTask) & ~1U;
  second.xpsr = kThumbState;
  both_tasks = task;
  time_slice = ticks;
  second_has_finished = false;

  waiting_stack = &second;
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

// In Cortex-M0 instructions, which every core runs, apart from those for the FPU.
[[gnu::naked]] void PendSV_Handler() {
  asm volatile(
      ".syntax unified\n mrs r0, psp\n"
#ifdef __ARM_FP
      "vstmdb r0!, {s16-s31}\n"
#endif
      "subs r0, #36\n mov r1, r0\n stmia r1!, {r4-r7}\n"
      "mov r3, r8\n mov r4, r9\n mov r5, r10\n mov r6, r11\n mov r7, lr\n stmia r1!, {r3-r7}\n"
      "bl SwitchStack\n"
      "mov r1, r0\n adds r0, #16\n ldmia r0!, {r3-r7}\n"
      "mov r8, r3\n mov r9, r4\n mov r10, r5\n mov r11, r6\n mov lr, r7\n ldmia r1!, {r4-r7}\n"
#ifdef __ARM_FP
      "vldmia r0!, {s16-s31}\n"
#endif
      "msr psp, r0\n bx lr");
}

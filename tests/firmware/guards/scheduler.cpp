#include "scheduler.hpp"

#include "board.hpp"
#include "tenure/hooks.hpp"
#include "test.hpp"

namespace rtos {
namespace {

// What PendSV_Handler and the core push, from the lowest address.
struct Frame {
  std::uint32_t r8_to_r11[4], r4_to_r7[4], exception_return;
  std::uint32_t r0_to_r3[4], r12, lr, pc, xpsr;
};

struct alignas(8) {
  std::uint32_t room[513];
  Frame frame;
} second_stack;

void* volatile waiting_stack = nullptr;
void (*volatile second_task)() = nullptr;
volatile int current = 0;

void RunSecondTask() {
  second_task();
  second_task = nullptr;
  for (;;) Yield();
}

}  // namespace

extern "C" [[gnu::used]] void* SwitchStack(void* stack) {
  void* const next = waiting_stack;
  waiting_stack = stack;
  current = 1 - current;
  return next;
}

void RunTwoTasks(void (*task)(), std::uint32_t ticks) {
  constexpr std::uint32_t kThreadModeOnMainStack = 0xFFFFFFF9;
  constexpr std::uint32_t kThumbState = 1U << 24;
  second_stack.frame.exception_return = kThreadModeOnMainStack;
  second_stack.frame.pc = reinterpret_cast<std::uintptr_t>(RunSecondTask) & ~1U;
  second_stack.frame.xpsr = kThumbState;
  second_task = task;
  waiting_stack = &second_stack.frame;

  board::StartSysTick(ticks);
  task();
  while (second_task != nullptr) Yield();
  board::StopSysTick();
  waiting_stack = nullptr;
}

bool SchedulerIsRunning() { return waiting_stack != nullptr; }

void Yield() { board::TriggerPendSV(); }

void RecursiveMutex::Lock() {
  EXPECT_TRUE(SchedulerIsRunning());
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
  EXPECT_TRUE(depth_ > 0 && owner_ == current);
  depth_ = depth_ - 1;
}

}  // namespace rtos

void SysTick_Handler() { board::TriggerPendSV(); }

// In Cortex-M0 instructions, which every core runs. The tasks use no floating point.
[[gnu::naked]] void PendSV_Handler() {
  asm volatile(
      "push {r4-r7, lr}\n mov r4, r8\n mov r5, r9\n mov r6, r10\n mov r7, r11\n push {r4-r7}\n"
      "mov r0, sp\n bl SwitchStack\n mov sp, r0\n"
      "pop {r4-r7}\n mov r8, r4\n mov r9, r5\n mov r10, r6\n mov r11, r7\n pop {r4-r7, pc}");
}

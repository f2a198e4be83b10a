#include "context.hpp"

#include <cstdint>

namespace board {
namespace {

// What PendSV_Handler and the core push, from the lowest address.
struct Frame {
  std::uint32_t r4_to_r7[4], r8_to_r11[4], exception_return;
#ifdef __ARM_FP
  std::uint32_t s16_to_s31[16];
#endif
  std::uint32_t r0_to_r3[4], r12, lr, pc, xpsr;
};

}  // namespace

void* PrepareStack(void* top, void (*entry)(void*), void* argument) {
  constexpr std::uint32_t kThreadModeOnProcessStack = 0xFFFFFFFD;
  constexpr std::uint32_t kThumbState = 1U << 24;
  Frame& frame = static_cast<Frame*>(top)[-1];
  frame = {};
  frame.exception_return = kThreadModeOnProcessStack;
  frame.r0_to_r3[0] = reinterpret_cast<std::uintptr_t>(argument);
  frame.pc = reinterpret_cast<std::uintptr_t>(entry) & ~1U;
  frame.xpsr = kThumbState;
  return &frame;
}

}  // namespace board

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

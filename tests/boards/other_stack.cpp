#include "other_stack.hpp"

// In Cortex-M0 instructions, which every core runs. CONTROL's other bits belong to the FPU.
[[gnu::naked, gnu::noinline]] void board::CallOnStack(void (* /*function*/)(), void* /*top*/,
                                                      StackPointer /*which*/) {
  asm volatile(
      ".syntax unified\n push {r4, r5, r6, lr}\n mov r4, sp\n mov r5, r2\n"
      "msr psp, r1\n mrs r3, control\n orrs r3, r5\n msr control, r3\n isb\n mov sp, r1\n"
      "blx r0\n"
      "mrs r3, control\n bics r3, r5\n msr control, r3\n isb\n mov sp, r4\n pop {r4, r5, r6, pc}");
}

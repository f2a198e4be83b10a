#ifndef TENURE_INTERNAL_PORT_REGISTERS_HPP_
#define TENURE_INTERNAL_PORT_REGISTERS_HPP_

namespace tenure::internal::port {

/// Makes the calling function keep every callee-saved register in its frame, where a scan finds
/// them. That includes d8 to d15, which an FPU and the vector extension each bring.
[[gnu::always_inline]] inline void SpillRegisters() {
#if defined(__clang__) && defined(__arm__) && !defined(__ARM_FP) && !defined(__ARM_FEATURE_MVE)
  // Clang's builtin would save d8-d15 too, which faults here. r7 is the frame pointer.
  asm volatile("" : : "r"(__builtin_frame_address(0)) : "r4", "r5", "r6", "r8", "r9", "r10", "r11");
#else
  __builtin_unwind_init();
#endif
}

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_REGISTERS_HPP_

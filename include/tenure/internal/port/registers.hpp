#ifndef TENURE_INTERNAL_PORT_REGISTERS_HPP_
#define TENURE_INTERNAL_PORT_REGISTERS_HPP_

#include <cstdint>

namespace tenure::internal::port {

/// As a local, it makes its function keep every callee-saved register in its frame, where a scan
/// finds them. That includes d8 to d15, which an FPU and the vector extension each bring.
class SpilledRegisters {
 public:
  SpilledRegisters(const SpilledRegisters&) = delete;
  SpilledRegisters& operator=(const SpilledRegisters&) = delete;

#if defined(__clang__) && defined(__arm__) && !defined(__ARM_FP) && !defined(__ARM_FEATURE_MVE)
  // Clang's builtin would save d8-d15 too, which faults here. r7 is the frame pointer.
  [[gnu::always_inline]] SpilledRegisters() {
    asm volatile(""
                 :
                 : "r"(__builtin_frame_address(0))
                 : "r4", "r5", "r6", "r8", "r9", "r10", "r11");
  }
#elif !defined(__clang__) && defined(__thumb__) && !defined(__thumb2__)
  // At -Os GCC neither uses nor saves r8-r11 on these cores, but a caller built otherwise has them.
  [[gnu::always_inline]] SpilledRegisters() {
    __builtin_unwind_init();
    asm volatile("mov %0, r8\n mov %1, r9\n mov %2, r10\n mov %3, r11"
                 : "=l"(high_[0]), "=l"(high_[1]), "=l"(high_[2]), "=l"(high_[3]));
  }
  [[gnu::always_inline]] ~SpilledRegisters() { asm volatile("" : : "m"(high_) : "memory"); }

 private:
  volatile std::uint32_t high_[4];
#else
  [[gnu::always_inline]] SpilledRegisters() { __builtin_unwind_init(); }
#endif
};

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_REGISTERS_HPP_

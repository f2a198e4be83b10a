#ifndef TENURE_INTERNAL_PORT_INTERRUPT_MASK_HPP_
#define TENURE_INTERNAL_PORT_INTERRUPT_MASK_HPP_

#include <cstdint>

namespace tenure::internal::port {

/// Whether the caller has masked any interrupt, and with that the one that switches tasks.
inline bool InterruptsAreMasked() {
  std::uint32_t primask = 0;
  std::uint32_t basepri = 0;
#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
  asm volatile("mrs %0, primask" : "=r"(primask));
#if __ARM_ARCH_ISA_THUMB == 2
  asm volatile("mrs %0, basepri" : "=r"(basepri));
#endif
#endif
  return (primask | basepri) != 0;
}

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_INTERRUPT_MASK_HPP_

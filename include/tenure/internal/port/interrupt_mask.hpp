#ifndef TENURE_INTERNAL_PORT_INTERRUPT_MASK_HPP_
#define TENURE_INTERNAL_PORT_INTERRUPT_MASK_HPP_

#include <cstdint>

namespace tenure::internal::port {

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#define TENURE_INTERNAL_READ_(name, value) asm volatile("mrs %0, " name : "=r"(value))
#else
#define TENURE_INTERNAL_READ_(name, value)
#endif

/// BASEPRI. Zero masks nothing, and is all that a core without the register gives.
inline std::uint32_t BasePriority() {
  std::uint32_t basepri = 0;
#if defined(__ARM_ARCH_ISA_THUMB) && __ARM_ARCH_ISA_THUMB == 2
  TENURE_INTERNAL_READ_("basepri", basepri);
#endif
  return basepri;
}

/// Whether BASEPRI masks every interrupt that this value of it would.
inline bool BasePriorityCovers(std::uint32_t level) {
  const std::uint32_t basepri = BasePriority();
  return basepri != 0 && basepri <= level;
}

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M' && __ARM_ARCH_ISA_THUMB == 2
/// Interrupts are off meanwhile, because the first Cortex-M7s put a new value into effect late.
inline void SetBasePriority(std::uint32_t level) {
  std::uint32_t primask = 0;
  asm volatile("mrs %0, primask\n cpsid i\n msr basepri, %1\n isb\n msr primask, %0"
               : "=&r"(primask)
               : "r"(level)
               : "memory");
}
#endif

/// Whether the caller has masked any interrupt, and with that the one that switches tasks.
inline bool InterruptsAreMasked() {
  std::uint32_t primask = 0;
  TENURE_INTERNAL_READ_("primask", primask);
  return (primask | BasePriority()) != 0;
}

/// Whether threads run without privilege at present, and so cannot mask interrupts. Handlers can.
inline bool ThreadsAreUnprivileged() {
  std::uint32_t control = 0;
  TENURE_INTERNAL_READ_("control", control);
  return (control & 1) != 0;
}

#undef TENURE_INTERNAL_READ_

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
/// Sets PRIMASK, and gives what `RestoreInterrupts` needs.
inline std::uint32_t MaskInterrupts() {
  std::uint32_t mask = 0;
  asm volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
  return mask;
}

inline void RestoreInterrupts(std::uint32_t mask) {
  asm volatile("msr primask, %0" : : "r"(mask) : "memory");
}
#endif

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_INTERRUPT_MASK_HPP_

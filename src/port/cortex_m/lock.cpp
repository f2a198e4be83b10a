#include "tenure/hooks.hpp"
#include "tenure/internal/port.hpp"  // Refuses a build without -mcpu, before the assembler does.

namespace tenure {

[[gnu::weak]] std::uint32_t EnterCritical() {
  std::uint32_t mask = 0;
  asm volatile("mrs %0, primask\n cpsid i" : "=r"(mask) : : "memory");
  return mask;
}

[[gnu::weak]] void ExitCritical(std::uint32_t state) {
  asm volatile("msr primask, %0" : : "r"(state) : "memory");
}

}  // namespace tenure

#ifndef TENURE_INTERNAL_PORT_CORTEX_M_HPP_
#define TENURE_INTERNAL_PORT_CORTEX_M_HPP_

#include <cstdint>

namespace tenure::internal::port {

[[gnu::always_inline]] inline bool InInterrupt() {
  std::uint32_t exception = 0;
  asm("mrs %0, ipsr" : "=r"(exception));  // Not volatile: it is constant within one call.
  return exception != 0;
}

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_CORTEX_M_HPP_

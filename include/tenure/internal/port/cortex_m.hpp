#ifndef TENURE_INTERNAL_PORT_CORTEX_M_HPP_
#define TENURE_INTERNAL_PORT_CORTEX_M_HPP_

#include <cstdint>
#include <utility>

namespace tenure::internal::port {

[[gnu::always_inline]] inline std::uint32_t ExceptionNumber() {
  std::uint32_t exception = 0;
  asm("mrs %0, ipsr" : "=r"(exception));  // Not volatile: it is constant within one call.
  return exception;
}

[[gnu::always_inline]] inline bool InInterrupt() { return ExceptionNumber() != 0; }

// Written in C++, this gets a needless instruction to mask the count.
[[gnu::always_inline]] inline std::uint32_t RotateRight(std::uint32_t bits, std::uint32_t count) {
#ifdef __thumb2__
  asm("ror %0, %1, %2" : "=r"(bits) : "r"(bits), "r"(count));
  return bits;
#else
  return (bits >> (count % 32)) | (bits << ((0 - count) % 32));
#endif
}

// For two words that lie side by side. GCC seldom sees that one instruction can read both.
template <typename First, typename Second>
[[gnu::always_inline]] inline std::pair<First, Second> LoadPair(const First& first,
                                                                const Second& second) {
#if defined(__thumb2__) && !defined(__clang__)
  First a;
  Second b;
  // A 64-bit operand gets an address in the instruction's range. The others say what it reads.
  const auto* const both = static_cast<const std::uint64_t*>(static_cast<const void*>(&first));
  // The first output may not be the base register: Cortex-M3 up to r2p0 can then restart an
  // interrupted `ldrd` with the wrong base (erratum 602117).
  asm("ldrd %0, %1, %2" : "=&r"(a), "=r"(b) : "m"(*both), "m"(first), "m"(second));
  return {a, b};
#else
  return {first, second};
#endif
}

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_CORTEX_M_HPP_

#ifndef TENURE_TESTS_LINK_PROGRAMS_INSTRUCTIONS_HPP_
#define TENURE_TESTS_LINK_PROGRAMS_INSTRUCTIONS_HPP_

#include <cstdint>

#include "board.hpp"

// Exact instruction counts, for the Cortex-M3 board with TENURE_QEMU_SHIFT=8: an instruction then
// takes 256 ns, and SysTick counts down every 40 ns.
namespace instructions {

inline void StartClock() { board::StartSysTick(1U << 24); }

[[gnu::always_inline]] inline std::uint32_t Now() { return board::Register(0xE000E018); }

/// Those between two readings of `Now`.
inline std::uint32_t Between(std::uint32_t start, std::uint32_t end) {
  return ((start - end) * 40 + 128) / 256 - 1;
}

/// Those of a call, with the few that set it up.
template <typename Function>
[[gnu::noinline]] std::uint32_t Of(Function function) {
  const std::uint32_t start = Now();
  function();
  return Between(start, Now());
}

}  // namespace instructions

#endif  // TENURE_TESTS_LINK_PROGRAMS_INSTRUCTIONS_HPP_

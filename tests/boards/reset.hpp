#ifndef TENURE_TESTS_BOARDS_RESET_HPP_
#define TENURE_TESTS_BOARDS_RESET_HPP_

#include <cstdint>

#include "board.hpp"

extern "C" char __data_start[], __data_source[], __data_end[];

namespace board {

/// What every startup style does first: enables the FPU, if there is one, and copies .data.
[[gnu::always_inline]] inline void PrepareCore() {
#ifdef __ARM_FP
  Register(0xE000ED88) = 0xFU << 20;
  asm volatile("dsb\n isb");
#endif
  const char* source = __data_source;
  for (volatile char* data = __data_start; data < __data_end; ++data) *data = *source++;
  asm volatile("" : : : "memory");
}

}  // namespace board

#endif  // TENURE_TESTS_BOARDS_RESET_HPP_

#ifndef TENURE_TESTS_FIRMWARE_GC_COSTS_SHORT_STOPWATCH_HPP_
#define TENURE_TESTS_FIRMWARE_GC_COSTS_SHORT_STOPWATCH_HPP_

#include <cstdint>

#include "board.hpp"

namespace gc_test {

/// Counts up to two million instructions on any board, with TENURE_QEMU_SHIFT=8. It reads SysTick,
/// whose rate it measures first.
class ShortStopwatch {
 public:
  [[gnu::always_inline]] ShortStopwatch() {
    if (ticks_per_thousand_ == 0) Calibrate();
    start_ = board::Register(kValue);
  }

  [[gnu::always_inline]] std::uint32_t Read() const { return Instructions(TicksSince(start_)); }

 private:
  static constexpr std::uintptr_t kControl = 0xE000E010;
  static constexpr std::uintptr_t kReload = 0xE000E014;
  static constexpr std::uintptr_t kValue = 0xE000E018;
  static constexpr std::uint32_t kMostTicks = 0xFF'FFFF;

  [[gnu::always_inline]] static std::uint32_t TicksSince(std::uint32_t start) {
    return (start - board::Register(kValue)) & kMostTicks;
  }

  [[gnu::noinline]] static std::uint32_t Instructions(std::uint32_t ticks) {
    return static_cast<std::uint32_t>(std::uint64_t{ticks} * 1000 / ticks_per_thousand_);
  }

  [[gnu::noinline]] static void RunAThousand() { asm volatile(".rept 997\n nop\n .endr"); }

  [[gnu::noinline]] static void Calibrate() {
    board::Register(kReload) = kMostTicks;
    board::Register(kControl) = 0b101;  // The core's clock, and no interrupt.
    RunAThousand();
    const std::uint32_t start = board::Register(kValue);
    RunAThousand();
    ticks_per_thousand_ = TicksSince(start);
  }

  static inline std::uint32_t ticks_per_thousand_ = 0;
  std::uint32_t start_;
};

}  // namespace gc_test

#endif  // TENURE_TESTS_FIRMWARE_GC_COSTS_SHORT_STOPWATCH_HPP_

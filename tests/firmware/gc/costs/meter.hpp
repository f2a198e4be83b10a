// What the tests of costs share. They run on the Cortex-M3 board with TENURE_QEMU_SHIFT=8.

#ifndef TENURE_TESTS_FIRMWARE_GC_COSTS_METER_HPP_
#define TENURE_TESTS_FIRMWARE_GC_COSTS_METER_HPP_

#include <cstddef>
#include <cstdint>

#include "board.hpp"
#include "fixture.hpp"

namespace gc_test {

/// Counts up to 600 million instructions. One takes 256 ns, and the board's timer 0 counts down
/// every 40 ns.
class Stopwatch {
 public:
  Stopwatch() {
    if (board::Register(kControl) == 0) {
      board::Register(kReload) = ~0U;
      board::Register(kControl) = 1;
    }
    start_ = board::Register(kValue);
  }

  [[gnu::always_inline]] std::uint32_t Read() const {
    const std::uint32_t ticks = start_ - board::Register(kValue);
    return static_cast<std::uint32_t>(std::uint64_t{ticks} * 40 / 256);
  }

 private:
  static constexpr std::uintptr_t kControl = 0x40000000;
  static constexpr std::uintptr_t kValue = 0x40000004;
  static constexpr std::uintptr_t kReload = 0x40000008;

  std::uint32_t start_;
};

/// With the few that set the call up.
template <typename Function>
[[gnu::noinline]] std::uint32_t InstructionsOf(Function function) {
  const Stopwatch stopwatch;
  function();
  return stopwatch.Read();
}

inline std::uint32_t CostOfCollecting(int generation = GC::GetMaxGeneration()) {
  ScrubStack();
  return InstructionsOf([generation] { GC::Collect(generation); });
}

/// The board has 16 MiB here that the linker script leaves alone.
inline void* SpareRam() { return reinterpret_cast<void*>(0x21000000); }

inline RegionHeap NewHeapOf(std::size_t bytes, HeapOptions options = {}) {
  return NewRegionHeapOfKind(current_kind, SpareRam(), bytes, options);
}

/// `cost(scale)` builds a scene and measures it. Each tenfold scale up to `largest` may cost twelve
/// times the one before.
inline void ExpectLinear(std::uint32_t (*cost)(std::uint32_t scale), std::uint32_t largest = 10) {
  std::uint32_t previous = cost(1);
  for (std::uint32_t scale = 10; scale <= largest; scale *= 10) {
    const std::uint32_t next = cost(scale);
    board::Print("  ", previous, " instructions, and at ten times the size ", next, "\n");
    EXPECT_GT(next, previous);
    EXPECT_LE(next, 12 * previous);
    previous = next;
  }
}

}  // namespace gc_test

#endif  // TENURE_TESTS_FIRMWARE_GC_COSTS_METER_HPP_

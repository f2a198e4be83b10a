// What tests, examples and benchmarks need of a QEMU board. None of it allocates.

#ifndef TENURE_TESTS_BOARDS_BOARD_HPP_
#define TENURE_TESTS_BOARDS_BOARD_HPP_

#include <cstdint>
#include <type_traits>

// A program may define these; the defaults report the exception and exit.
extern "C" {
void HardFault_Handler();
void SVC_Handler();
void PendSV_Handler();
void SysTick_Handler();
}

namespace board {

/// Ends QEMU with this status. Unlike `exit`, it runs no destructor.
[[noreturn]] void Exit(int status);

/// Resets the core. Only `board_retained`, 64 bytes that start as zero, keeps its contents.
[[noreturn]] void Reset();

void Write(const char* text);
void WriteNumber(std::uint32_t magnitude, bool negative);

template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
void Write(Integer value) {
  const auto bits = static_cast<std::uint32_t>(value);
  const bool negative = std::is_signed_v<Integer> && static_cast<std::int32_t>(bits) < 0;
  WriteNumber(negative ? 0 - bits : bits, negative);
}

/// Writes strings and 32-bit integers to QEMU's standard output.
template <typename... Parts>
void Print(Parts... parts) {
  (Write(parts), ...);
}

inline volatile std::uint32_t& Register(std::uintptr_t address) {
  return *reinterpret_cast<volatile std::uint32_t*>(address);
}

/// Calls `SysTick_Handler` every `ticks` ticks of the core clock.
void StartSysTick(std::uint32_t ticks);
void StopSysTick();

/// Runs `PendSV_Handler`: at once, unless interrupts are masked or a handler is running.
void TriggerPendSV();

}  // namespace board

#endif  // TENURE_TESTS_BOARDS_BOARD_HPP_

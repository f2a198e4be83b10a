#include "uart.hpp"

#include <cstdint>

#include "board.hpp"

namespace {

// The collector cannot see the address in a real DMA register. Inverting the bits hides this one.
volatile std::uintptr_t inverted_address = 0;
volatile std::size_t remaining = 0;

}  // namespace

void uart::StartDma(const char* bytes, std::size_t count) {
  inverted_address = ~reinterpret_cast<std::uintptr_t>(bytes);
  remaining = count;
  board::StartSysTick(500);
}

bool uart::IsBusy() { return remaining != 0; }

void SysTick_Handler() {
  if (remaining == 0) return board::StopSysTick();
  const char text[] = {*reinterpret_cast<const char*>(~inverted_address), '\0'};
  board::Print(text);
  inverted_address = inverted_address - 1;
  remaining = remaining - 1;
}

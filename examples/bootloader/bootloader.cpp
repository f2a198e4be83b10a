// A bootloader never exits, so it runs its drivers' destructors itself before it jumps. An
// interrupt left on would reach an application that has no handler for it.

#include <cstdint>
#include <tenure/atexit.hpp>

#include "board.hpp"

struct VectorTable {
  std::uint32_t stack;
  std::uint32_t reset;
};
extern "C" const VectorTable application;  // The link gives its address.

namespace {

volatile int ticks = 0;

class Timer {
 public:
  Timer() { board::StartSysTick(100); }
  ~Timer() { board::StopSysTick(); }

  void Wait(int count) const {
    while (ticks < count) {
    }
  }
};

Timer timer;

[[noreturn]] void Jump(const VectorTable& table) {
  constexpr std::uintptr_t kVectorTableOffset = 0xE000ED08;
  board::Register(kVectorTableOffset) = reinterpret_cast<std::uintptr_t>(&table);
  asm volatile("dsb\n isb\n msr msp, %0\n bx %1" : : "r"(table.stack), "r"(table.reset) : "memory");
  __builtin_unreachable();
}

}  // namespace

void SysTick_Handler() { ticks = ticks + 1; }

int main() {
  timer.Wait(3);
  board::Print("bootloader: starting the application\n");
  tenure::Finalize();  // Every driver's destructor, newest first.
  Jump(application);
}

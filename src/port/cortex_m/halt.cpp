#include "../halt.hpp"

#include "tenure/internal/port.hpp"  // Refuses a build without -mcpu, before the assembler does.

namespace tenure::internal::port {

// A loop, not a breakpoint: with no debugger attached that would become a HardFault, whose handler
// may reset the chip and lose the cause.
[[gnu::weak, gnu::noinline]] void Halt(Fault fault, const void* address) {
  for (;;) asm volatile("cpsid i" : : "r"(fault), "r"(address));
}

}  // namespace tenure::internal::port

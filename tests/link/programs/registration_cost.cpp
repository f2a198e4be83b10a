// Prints the instructions of 100 no-ops, to prove the clock, and then of 30 registrations.

#include "instructions.hpp"

extern "C" int __aeabi_atexit(void* object, void (*destructor)(void*), void* module);

int main() {
  instructions::StartClock();
  board::Print(instructions::Of([] { asm volatile(".rept 100\n nop\n .endr"); }), "\n");
  for (int i = 0; i < 30; ++i) {
    board::Print(instructions::Of([] { __aeabi_atexit(nullptr, [](void*) {}, nullptr); }), "\n");
  }
  board::Exit(0);
}

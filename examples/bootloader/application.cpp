// Handles no interrupt: the board reports any that arrives, and exits.

#include "board.hpp"

int main() {
  for (int i = 0; i < 100'000; ++i) asm volatile("nop");  // Many of the bootloader's periods.
  board::Print("application: no interrupt arrived\n");
}

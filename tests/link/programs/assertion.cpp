// Calls `__assert`, whose arguments differ between C libraries, and prints the fault's text.

#include <cassert>

#include "board.hpp"
#include "tenure/fault.hpp"

void tenure::OnFault(Fault fault, const void* address) {
  board::Print(static_cast<const char*>(address));
  board::Exit(fault == Fault::kTerminate ? 0 : 1);
}

int main() {
#ifdef __PICOLIBC__
  __assert("the condition", "the file", 1);
#else
  __assert("the file", 1, "the condition");
#endif
}

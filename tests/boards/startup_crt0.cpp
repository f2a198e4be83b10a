// Hands over to the C library's own start files.

#include "reset.hpp"

extern "C" {

[[noreturn]] void _start();

void Reset_Handler() {
  board::PrepareCore();
  _start();
}

}  // extern "C"

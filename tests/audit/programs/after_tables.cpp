// A table that leads to the heap, and that only an interrupt uses. The test's linker script puts it
// just after the marks that start-up code loads.

#include <cstdlib>

#include "board.hpp"

void* volatile buffer;
volatile int choice;

void Reserve() { buffer = std::malloc(8); }
void Release() { buffer = nullptr; }

extern void (*const kCommands[2])();
[[gnu::section(".commands")]] void (*const kCommands[2])() = {Reserve, Release};

void SysTick_Handler() { kCommands[choice](); }

int main() { return 0; }

// Prints which words the scan of the main stack covers, on a board that misleads it.
//
//   GUARD_ZERO        the MPU forbids the first 32 bytes, as a trap for null pointers
//   STALE_VECTOR=N    vector 0 is N, as when the table is still a bootloader's

#include <cstdint>

#include "board.hpp"
#include "tenure/gc.hpp"

extern "C" char board_stack_top[];

namespace {

// Runs before the heap looks for the stack.
void PrepareBoard() {
#ifdef GUARD_ZERO
  board::Register(0xE000ED9C) = 0x10;          // MPU_RBAR: region 0 starts at address 0.
  board::Register(0xE000EDA0) = (4 << 1) | 1;  // MPU_RASR: 32 bytes, with no access.
  board::Register(0xE000ED94) = 5;             // MPU_CTRL: on, over the default map.
#endif
#ifdef STALE_VECTOR
  alignas(256) static std::uintptr_t vectors[16] = {STALE_VECTOR};
  board::Register(0xE000ED08) = reinterpret_cast<std::uintptr_t>(vectors);  // VTOR
#endif
  asm volatile("dsb\n isb" : : : "memory");
}
[[gnu::used, gnu::section(".preinit_array")]] void (*const kPrepare)() = PrepareBoard;

tenure::Heap<8192> heap;
constexpr int kObjects = 8;

// Under stress an object moves unless the scan meets its address. A stale word may hold a few.
bool IsScanned(int* volatile* words) {
  static tenure::Pointer<int> objects[kObjects];
  for (int i = 0; i < kObjects; ++i) words[i] = (objects[i] = tenure::Make<int>()).get();
  for (int i = 0; i < kObjects; ++i) words[i] = objects[i].get();
  tenure::Make<int>();
  bool are_held = true;
  for (int i = 0; i < kObjects; ++i) {
    are_held = are_held && words[i] == objects[i].get();
    words[i] = nullptr;  // Or it would hold an object of the next call's.
  }
  return are_held;
}

}  // namespace

void HardFault_Handler() {
  board::Print("HardFault\n");
  board::Exit(0);
}

int main() {
  tenure::GC::SetStress(true);
  int* volatile locals[kObjects];
  board::Print("main: ", IsScanned(locals), "\n");
  board::Print("above: ", IsScanned(reinterpret_cast<int**>(board_stack_top + 4096)), "\n");
#ifdef GUARD_ZERO
  std::uintptr_t word = 0;
  asm volatile("ldr %0, [%0]" : "+l"(word));
#endif
}

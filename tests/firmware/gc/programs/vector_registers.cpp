// Prints whether the stack scan would meet an address that is only in d8, or only in d15.

#include <cstdint>

#include "../../../../src/port/stack.hpp"
#include "board.hpp"

namespace {

using Word = std::uintptr_t;

Word Search(Word complement, Word end, Word /*unused*/, const Word* stack) {
  for (; reinterpret_cast<Word>(stack) < end; ++stack) {
    if (~*stack == complement) return 1;
  }
  return 0;
}

[[gnu::noinline]] Word IsSpilled(Word complement) {
  const auto end = reinterpret_cast<Word>(__builtin_frame_address(0));
  return tenure::internal::port::CallWithRegistersOnStack(complement, end, 0, Search);
}

}  // namespace

int main() {
  board::Register(0xE000ED88) = 0xF << 20;  // CPACR: allow the vector registers.
  asm volatile("dsb\n isb\n vmov s16, %0\n vmov s31, %1" : : "r"(0xA1A1A1A1), "r"(0xB2B2B2B2));
  board::Print(IsSpilled(0x5E5E5E5E), IsSpilled(0x4D4D4D4D), IsSpilled(0x3C3C3C3C), "\n");
}

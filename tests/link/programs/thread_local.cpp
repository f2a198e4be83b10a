// A thread_local between two statics, in a program with one thread. Each prints its name.

#include "board.hpp"

extern "C" {

[[gnu::used]] alignas(8) char thread_block[64];

// It may change no other register.
[[gnu::naked, gnu::used]] void* __aeabi_read_tp() {
  asm volatile("ldr r0, =thread_block\n bx lr\n .ltorg");
}

}  // extern "C"

namespace {

struct Traced {
  explicit Traced(const char* text) : name(text) {}
  ~Traced() { board::Print(name, " "); }
  const char* name;
};

Traced earlier("earlier");

}  // namespace

int main() {
  thread_local const Traced own("thread_local");
  static const Traced later("later");
}

// Collects while an object's address is in d15 and nowhere else, and says whether the object moved.

#include <cstdint>

#include "board.hpp"
#include "tenure/gc.hpp"

namespace {

tenure::Heap<8192> heap;
tenure::Pointer<int> object;

// The complement, which a scan does not recognise.
[[gnu::noinline]] std::uintptr_t HiddenAddress() {
  const volatile std::uintptr_t hidden = ~reinterpret_cast<std::uintptr_t>(object.get());
  return hidden;
}

[[gnu::noinline]] void MakeObject() { object = tenure::Make<int>(); }

[[gnu::naked, gnu::noinline]] void CallHolding(std::uintptr_t /*hidden*/, void (* /*collect*/)()) {
  asm volatile(
      "push {r4, lr}\n vpush {d15}\n mvns r0, r0\n vmov d15, r0, r0\n movs r0, #0\n blx r1\n"
      "vpop {d15}\n pop {r4, pc}");
}

[[gnu::noinline]] void ScrubStack() {
  volatile std::uintptr_t words[256];
  for (volatile std::uintptr_t& word : words) word = 0;
}

}  // namespace

int main() {
  board::Register(0xE000ED88) = 0xFU << 20;  // Enables the vector unit.
  asm volatile("dsb\n isb");
  MakeObject();
  const std::uintptr_t before = HiddenAddress();
  ScrubStack();
  CallHolding(before, [] { tenure::GC::Collect(0); });
  board::Print(HiddenAddress() == before ? "held" : "moved");
}

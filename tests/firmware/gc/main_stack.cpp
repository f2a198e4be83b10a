// Uses the heap on the main stack with no configuration, before `main` and from its own frame.

#include "tenure/gc.hpp"

namespace {

using tenure::GC;

// Under stress the object moves unless the scan reaches the caller's frame.
[[gnu::always_inline]] inline bool HoldsARawPointer() {
  GC::SetStress(true);
  const tenure::Pointer<int> held = tenure::Make<int>();
  int* volatile const raw = held.get();
  for (int i = 0; i < 3; ++i) tenure::Make<int>();
  return raw == held && GC::Verify();
}

// The Heap makes this frame large, so the stack's base is far from where it is constructed.
[[gnu::noinline]] bool WorksWithALocalHeap() {
  const tenure::Heap<32 * 1024> heap;
  return HoldsARawPointer();
}

const bool kWorkedBeforeMain = WorksWithALocalHeap();

}  // namespace

int main() {
  const tenure::Heap<32 * 1024> heap;
  return kWorkedBeforeMain && HoldsARawPointer() ? 0 : 1;
}

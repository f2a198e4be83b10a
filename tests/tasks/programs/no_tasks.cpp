// Uses the heap on the main stack. It defines the hooks, which nothing should call or keep.

#include "tenure/gc.hpp"
#include "tenure/hooks.hpp"

void tenure::LockHeap() { __builtin_trap(); }
void tenure::UnlockHeap() { __builtin_trap(); }
const void* tenure::CurrentTask() { __builtin_trap(); }

int main() {
  const tenure::Heap<4096> heap;
  const tenure::Pointer<int> kept = tenure::Make<int>(0);
  for (int i = 0; i < 1000; ++i) tenure::Make<int>(i);
  tenure::GC::Collect();
  return *kept;
}

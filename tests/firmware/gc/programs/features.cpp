// Uses the heap, and those of its optional features that are defined.

#include "tenure/gc.hpp"

int main() {
  const tenure::Heap<4096> heap;
#ifdef STRESS
  tenure::GC::SetStress(true);
#endif
  tenure::Pointer<int> number = tenure::Make<int>(3);
  tenure::GC::Collect();
#ifdef WEAK
  number = tenure::WeakPointer(number).Lock();
#endif
#ifdef VERIFY
  if (!tenure::GC::Verify()) return 1;
#endif
  return *number;
}

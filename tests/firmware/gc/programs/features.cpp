// Uses the heap, and those of its optional features that are defined.

#include "tenure/gc.hpp"

#ifdef ALLOCATOR
#include "tenure/allocator.hpp"
#endif
#ifdef VECTOR
#include "tenure/containers/vector.hpp"
#endif

int main() {
#ifdef REAL_TIME
  const tenure::Heap<4096> heap{tenure::RealTime{5'000}};
#else
  const tenure::Heap<4096> heap;
#endif
#ifdef STRESS
  tenure::GC::SetStress(true);
#endif
  tenure::Pointer<int> number = tenure::Make<int>(3);
  tenure::GC::Collect();
#ifdef WEAK
  number = tenure::WeakPointer(number).Lock();
#endif
#ifdef STATS
  if (tenure::GC::GetStats().objects != 1) return 1;
#endif
#ifdef ALIGNED
  tenure::MakeAlignedArray<char>(1, 32);
#endif
#ifdef TASKS
  tenure::RunWithHeap([] { tenure::GC::Step(); });
#endif
#ifdef TOKEN
  number = tenure::MakeToken(number).Take();
#endif
#ifdef ABANDON
  static char stack[64];
  tenure::AbandonStack(stack, stack + sizeof stack);
#endif
#ifdef DESTRUCTOR
  struct Loud {
    ~Loud() { asm volatile(""); }
  };
  tenure::Make<Loud>();
#endif
#ifdef RAM_RANGE
  const tenure::RamRange range(&number, 0, tenure::RamRange::kNoPointers);
#endif
#ifdef ALLOCATOR
  tenure::Free(tenure::Allocate(8));
#endif
#ifdef VECTOR
  tenure::Vector<tenure::Pointer<int>>(1, number).reserve(8);
#endif
#ifdef VERIFY
  if (!tenure::GC::Verify()) return 1;
#endif
  return *number;
}

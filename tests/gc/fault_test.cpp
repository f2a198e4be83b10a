// Each misuse that the heap can detect anywhere. tests/firmware/gc has those that need a core.

#include "fixture.hpp"

namespace gc_test::fault_test {
namespace {

Node* volatile dangling = nullptr;

void (*last_wish)() = nullptr;
struct Dying {
  ~Dying() { last_wish(); }
};

void DieWishing(void (*wish)(), int generation) {
  last_wish = wish;
  Make<Dying>();
  GC::Collect(generation);
}

FAULT_TEST(NoHeap, Make, Fault::kNoHeap) { Make<int>(); }
FAULT_TEST(NoHeap, TryMakeArray, Fault::kNoHeap) { TryMakeArray<int>(0); }
FAULT_TEST(NoHeap, Collect, Fault::kNoHeap) { GC::Collect(); }
FAULT_TEST(NoHeap, SetStress, Fault::kNoHeap) { GC::SetStress(true); }

OWN_HEAP_FAULT_TEST(NoHeap, AfterOneHasEnded, Fault::kNoHeap) {
  {
    const auto heap = NewHeap<2048>();
    Make<int>();
  }
  Pointer<int> p = new (p) int;
}

HEAP_FAULT_TEST(SecondHeap, WhileTheFirstExists, Fault::kSecondHeap) { const Heap<2048> second; }

FAULT_TEST(BadOptions, NurseryFillsTheHeap, Fault::kBadHeapOptions) {
  const Heap<4096> heap({4096, 0});
}
OWN_HEAP_FAULT_TEST(BadOptions, RootsFillTheHeap, Fault::kBadHeapOptions) {
  const auto heap = NewHeap<4096>({0, 4090});
}
FAULT_TEST(BadOptions, TogetherFillTheHeap, Fault::kBadHeapOptions) {
  const Heap<4096> heap({2048, 2048});
}
FAULT_TEST(BadOptions, NurseryOverflows, Fault::kBadHeapOptions) {
  const Heap<4096> heap({~std::size_t{0}, 0});
}
OWN_HEAP_FAULT_TEST(BadOptions, RootsOverflow, Fault::kBadHeapOptions) {
  const auto heap = NewHeap<4096>({0, ~std::size_t{0}});
}

OWN_HEAP_FAULT_TEST(RootsFull, WithoutAnyCollection, Fault::kRootsFull) {
  const auto heap = NewHeap<4096>({0, 8 * sizeof(void*)});
  const Pointer<int> number = Make<int>();
  Pointer<int> roots[400];
  for (Pointer<int>& root : roots) root = number;
  test::FailNow("the fault comes before the heap's end", 0);
}

HEAP_FAULT_TEST(Foreign, Local, Fault::kForeignPointer) {
  Node local;
  const Pointer<Node> pointer = &local;
}

HEAP_FAULT_TEST(Foreign, Static, Fault::kForeignPointer) {
  static int outside = 0;
  Pointer<int> pointer;
  pointer = &outside;
}

FAULT_TEST(Foreign, WithoutAHeap, Fault::kForeignPointer) {
  int local = 0;
  const Pointer<int> pointer = &local;
}

HEAP_FAULT_TEST(Foreign, CollectedObject, Fault::kForeignPointer) {
  dangling = Make<Node>().get();
  GC::Collect();
  const Pointer<Node> pointer = dangling;
}

HEAP_FAULT_TEST(Foreign, PastTheEnd, Fault::kForeignPointer) {
  const Pointer<Node> first = Make<Node>();
  const Pointer<Node> second = Make<Node>();
  const Pointer<Node> pointer = first.get() + 1;
}

HEAP_FAULT_TEST(InDestructor, Collects, Fault::kHeapInDestructor) {
  DieWishing([] { GC::Collect(0); }, 0);
}

HEAP_FAULT_TEST(InDestructor, RevivesItself, Fault::kHeapInDestructor) {
  struct Phoenix {
    ~Phoenix() { *nest = this; }
    Pointer<Phoenix>* nest;
  };
  Pointer<Phoenix> nest;
  Make<Phoenix>(&nest);
  GC::Collect(0);
}

HEAP_FAULT_TEST(CollectForbidden, Full, Fault::kCollectForbidden) {
  const NoCollectScope scope;
  GC::Collect();
}

HEAP_FAULT_TEST(CollectForbidden, YoungAfterAnInnerScope, Fault::kCollectForbidden) {
  const NoCollectScope outer;
  {
    const NoCollectScope inner;
  }
  GC::Collect(0);
}

HEAP_FAULT_TEST(UnownedNew, KeptAsARawPointer, Fault::kUnownedNew) {
  Pointer<Node> p;
  Node* const raw = new (p) Node;
  p = raw;
}

HEAP_FAULT_TEST(UnownedNew, OnlyAFieldIsKept, Fault::kUnownedNew) {
  Pointer<int> p;
  p = &(new (p) Node)->value;
}

OWN_HEAP_FAULT_TEST(PinOutlivesHeap, Local, Fault::kPinOutlivesHeap) {
  Pin<int> pin;
  const auto heap = NewHeap<2048>();
  pin = Make<int>();
}

}  // namespace
}  // namespace gc_test::fault_test

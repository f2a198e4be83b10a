// Makes and drops linked objects, with `new` or with as much of the heap as FEATURES says.

#if FEATURES == 0
#include <memory>

struct Node {
  std::unique_ptr<Node> next;
};

int main() {
  auto node = std::make_unique<Node>();
  node->next = std::make_unique<Node>();
  asm volatile("" : : "r"(node.get()) : "memory");
}
#else
#include "tenure/allocator.hpp"
#include "tenure/gc.hpp"

struct Node {
#ifdef DESTRUCTOR
  ~Node() { asm volatile("nop"); }
#endif
  tenure::Pointer<Node> next;
};

int main() {
  // A local, so that the RAM figure is what lies outside it.
#ifdef REAL_TIME
  const tenure::Heap<4096> heap{tenure::RealTime{5'000}};
#else
  const tenure::Heap<4096> heap;
#endif
  auto node = tenure::Make<Node>();
  node->next = tenure::Make<Node>();
#ifdef BLOCKS
  tenure::Free(tenure::Reallocate(tenure::Allocate(10), 20));
#endif
#if FEATURES > 1
  const tenure::WeakPointer weak(node);
  const tenure::Pin pin(node);
  tenure::RunWithHeap([&] { node->next = new (node) Node; });
#endif
#if FEATURES > 2
  tenure::GC::SetStress(tenure::GC::Verify() && tenure::GC::GetStats().objects != 0);
#endif
  tenure::GC::Collect();
}
#endif

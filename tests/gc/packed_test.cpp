// A Pointer in a packed struct is a fault if it is misaligned, and works if it is not.

#include "fixture.hpp"

namespace gc_test::packed_test {
namespace {

#pragma pack(push, 1)
struct Misaligned {
  char tag;
  Pointer<Node> node;
};
struct Aligned {
  Pointer<Node> node;
  char tag;
};
#pragma pack(pop)

HEAP_TEST(Packed, AnAlignedPointerWorks) {
  const Pointer<Aligned> packet = Make<Aligned>(MakeChain(2), 'a');
  Shake();
  EXPECT_EQ(Counted::alive, 2);
  EXPECT_EQ(packet->node.get()->value, 2);
}

// A Cortex-M0 takes a HardFault on the first access, before the heap can look.
#ifndef __ARM_ARCH_6M__
HEAP_FAULT_TEST(Packed, InTheHeap, Fault::kMisalignedPointer) {
  const Pointer<Node> node = Make<Node>();
  Make<Misaligned>('m', node);
}

HEAP_FAULT_TEST(Packed, OnTheStack, Fault::kMisalignedPointer) {
  const Pointer<Node> node = Make<Node>();
  alignas(void*) const Misaligned packet{'m', node};
}

HEAP_FAULT_TEST(Packed, AssignedTo, Fault::kMisalignedPointer) {
  const Pointer<Misaligned> packet = Make<Misaligned>();
  packet->node = Make<Node>();
}

HEAP_FAULT_TEST(Packed, BuiltInPlaceByMake, Fault::kMisalignedPointer) {
  alignas(void*) const Misaligned packet{'m', Make<Node>()};
  GC::Collect();
}
#endif

}  // namespace
}  // namespace gc_test::packed_test

// Running out of memory, and recovering.

#include <limits>

#include "fixture.hpp"

namespace gc_test::exhaustion_test {
namespace {

struct Block {
  Pointer<Block> next;
  std::size_t filler[30];
};

// Fills the heap with live objects.
Pointer<Block> Exhaust() {
  Pointer<Block> head;
  while (const Pointer<Block> block = TryMake<Block>()) {
    block->next = head;
    block->filler[29] = head ? head->filler[29] + 1 : 1;
    head = block;
  }
  return head;
}

bool IsIntact(const Pointer<Block>& head) {
  std::size_t expected = head->filler[29];
  for (const Block* block = head.get(); block != nullptr; block = block->next.get()) {
    if (block->filler[29] != expected--) return false;
  }
  return expected == 0;
}

HEAP_TEST(Exhaustion, ComesOnlyWhenNearlyAllOfTheHeapIsLive) {
  const Pointer<Block> head = Exhaust();
  EXPECT_GT(GC::GetTotalBytesAllocated(), kHeapBytes / 100 * 82);
  EXPECT_TRUE(IsIntact(head));
}

HEAP_TEST(Exhaustion, IsAFaultThatHarmsNothing) {
  struct Wide : Counted {
    char bytes[4 * sizeof(Block)];
  };
  Pointer<Block> head = Exhaust();
  const test::ToleratedFault fault(Fault::kOutOfMemory);
  EXPECT_FALSE(TryMake<Wide>());
  EXPECT_FALSE(TryMakeArray<Wide>(1));
  EXPECT_EQ(fault.count(), 0);
  Pointer<Wide> classic = new (classic) Wide;
  EXPECT_FALSE(classic);
  EXPECT_FALSE(Make<Wide>());
  EXPECT_FALSE(MakeArray<Wide>(1));
  EXPECT_FALSE(MakeArrayForOverwrite<Wide>(1));
  EXPECT_EQ(fault.count(), 4);
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_TRUE(GC::Verify());
  EXPECT_TRUE(IsIntact(head));

  for (int i = 0; i < 20; ++i) head = head->next;
  EXPECT_TRUE(Make<Wide>());
  EXPECT_TRUE(IsIntact(head));
  EXPECT_EQ(fault.count(), 4);
}

HEAP_TEST(Exhaustion, ALengthThatOverflowsIsOutOfMemory) {
  constexpr std::size_t kMax = std::numeric_limits<std::size_t>::max();
  const test::ToleratedFault fault(Fault::kOutOfMemory);
  for (const std::size_t count : {kMax, kMax - 7, kMax / 2 + 1, kMax / 8 + 2, kHeapBytes}) {
    EXPECT_FALSE(MakeArray<std::uint64_t>(count));
    EXPECT_FALSE(MakeArrayForOverwrite<char>(count));
    EXPECT_FALSE(TryMakeArray<Node>(count));
  }
  EXPECT_EQ(fault.count(), 10);
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(Exhaustion, InsideAConstructorLeavesTheOuterObjectWhole) {
  struct Greedy : Counted {
    Pointer<Block> all = Exhaust();
    int after = 5;
  };
  const Pointer<Greedy> greedy = Make<Greedy>();
  EXPECT_EQ(greedy->after, 5);
  EXPECT_TRUE(IsIntact(greedy->all));
}

HEAP_TEST(Exhaustion, OldGarbageIsCollectedFirst) {
  for (int round = 0; round < 3; ++round) {
    Exhaust();
    EXPECT_TRUE(TryMakeArray<char>(10 * kKiB));
  }
}

HEAP_FAULT_TEST(Exhaustion, InANoCollectScopeIsTheSameFault, Fault::kOutOfMemory) {
  const NoCollectScope scope;
  for (int i = 0; i < 17; ++i) MakeArray<char>(kKiB);
}

}  // namespace
}  // namespace gc_test::exhaustion_test

// Collected objects that own memory from `malloc`, through the standard library.

#include <functional>
#include <list>
#include <string>
#include <vector>

#include "fixture.hpp"

namespace gc_test::malloc_memory_test {
namespace {

struct Owner : Counted {
  std::vector<Pointer<Owner>> children;
};

HEAP_TEST(MallocMemory, APointerInAVectorIsARootAsTheVectorGrows) {
  std::vector<Pointer<Node>> chains;
  for (int i = 0; i < 40; ++i) chains.insert(chains.begin(), MakeChain(i % 3));
  Shake();
  for (std::size_t i = 0; i < 40; ++i)
    EXPECT_TRUE(IsChain(chains[39 - i], static_cast<int>(i % 3)));
  chains.clear();
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(MallocMemory, OneCollectionFollowsDestructorsThatReleaseRoots) {
  Pointer<Owner> top = Make<Owner>();
  for (int i = 0; i < 8; ++i) {
    const Pointer<Owner> parent = Make<Owner>();
    parent->children.push_back(top);
    top = parent;
  }
  EXPECT_EQ(Survivors(), 9U);
  top = nullptr;
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(MallocMemory, ACycleThroughItLastsUntilTheHeapEnds) {
  {
    const Pointer<Owner> owner = Make<Owner>();
    owner->children.push_back(owner);
  }
  EXPECT_EQ(Survivors(), 1U);
}

HEAP_TEST(MallocMemory, AFunctionFieldKeepsWhatItCaptures) {
  auto callback = Make<std::function<bool()>>([chain = MakeChain(3)] { return IsChain(chain, 3); });
  Shake();
  EXPECT_TRUE((*callback)());
  callback = nullptr;
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(MallocMemory, AShortStringStaysAndALongOneMoves) {
  EXPECT_EQ(CountMoves([]() -> Pointer<void> { return Make<std::string>("short"); }), 0);
  EXPECT_GE(CountMoves([]() -> Pointer<void> { return Make<std::string>(40U, 'x'); }), kMost);
}

HEAP_TEST(MallocMemory, AListWorksInAnImmovableType) {
  struct Queue : Immovable {
    std::list<int> items;
  };
  Pointer<Node> below = MakeChain(10);
  const Pointer<Queue> queue = Make<Queue>();
  below = nullptr;
  for (int i = 1; i <= 3; ++i) {
    InOwnFrame([&] { queue->items.push_back(i); });
    InOwnFrame(Shake);
  }
  int digits = 0;
  for (const int item : queue->items) digits = 10 * digits + item;
  EXPECT_EQ(digits, 123);
}

}  // namespace
}  // namespace gc_test::malloc_memory_test

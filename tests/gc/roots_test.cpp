// Roots run out only with memory, unless `root_bytes` sets a limit.

#include <memory>
#include <vector>

#include "fixture.hpp"

namespace gc_test::roots_test {
namespace {

// The root table needs an entry for each of these.
template <typename Handle>
struct Scattered {
  Handle handle;
  void* distance[32] = {};
};
using ScatteredRoots = std::vector<Scattered<Pointer<Node>>>;

[[gnu::noinline]] int Descend(int depth, void (*at_the_bottom)()) {
  volatile char line[32 * sizeof(void*)];
  line[0] = 1;
  const Pointer<int> level = Make<int>(depth);
  if (depth == 1) at_the_bottom();
  const int below = depth > 1 ? Descend(depth - 1, at_the_bottom) : 0;
  return below + (*level == depth ? line[0] : 0);
}

// Room for roots that cannot be had by collecting: these copy a Pointer, and allocate nothing.
void Share(ScatteredRoots& roots, const Pointer<Node>& node) {
  for (auto& root : roots) root.handle = node;
}

std::size_t CountEqual(const ScatteredRoots& roots, const Pointer<Node>& node) {
  std::size_t count = 0;
  for (const auto& root : roots) count += root.handle == node ? 1 : 0;
  return count;
}

OWN_HEAP_TEST(Roots, ADeepRecursionGrowsTheTable) {
  const auto heap = NewHeap<32 * kKiB>();
  EXPECT_EQ(Descend(500, Shake), 500);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Roots, TheTableGrowsWhileObjectsMove) { EXPECT_EQ(Descend(120, Shake), 120); }

HEAP_TEST(Roots, TheTableGrowsWithoutAnAllocation) {
  const Pointer<Node> node = MakeChain(2);
  ScatteredRoots roots(500);
  Share(roots, node);
  Shake();
  EXPECT_EQ(CountEqual(roots, node), 500U);
}

HEAP_TEST(Roots, CopyingAPointerNeverCollects) {
  const Pointer<Node> node = Make<Node>();
  Make<Node>();
  ScatteredRoots roots(500);
  Share(roots, node);
  EXPECT_EQ(Counted::alive, 2);
}

HEAP_TEST(Roots, TheTableGrowsInANoCollectScope) {
  const NoCollectScope scope;
  EXPECT_EQ(Descend(300, [] {}), 300);
}

HEAP_TEST(Roots, TheTableGrowsInADestructor) {
  struct Announcer {
    ~Announcer() { Share(*roots, *node); }
    ScatteredRoots* roots;
    const Pointer<Node>* node;
  };
  for (const int generation : {0, 1}) {
    const Pointer<Node> node = MakeChain(2);
    ScatteredRoots roots(300);
    {
      const NoCollectScope all_die_together;
      for (int i = 0; i < 40; ++i) Make<Node>();
      Make<Announcer>(&roots, &node);
      for (int i = 0; i < 40; ++i) Make<Node>();
    }
    GC::Collect(generation);
    Shake();
    EXPECT_EQ(CountEqual(roots, node), 300U);
    EXPECT_EQ(Counted::alive, 2);
  }
}

// The last few roots that a destructor makes are filed only after the sweep.
OWN_HEAP_TEST(Roots, TheTableGrowsForTheLastRootOfADestructor) {
  struct Announcer {
    ~Announcer() { Share(*roots, *node); }
    ScatteredRoots* roots;
    const Pointer<Node>* node;
  };
  for (std::size_t count = 1; count < 24; ++count) {
    const auto heap = NewHeap<4 * kKiB>();
    const Pointer<Node> node = Make<Node>();
    ScatteredRoots roots(count);
    Make<Announcer>(&roots, &node);
    GC::Collect();
    EXPECT_TRUE(GC::Verify());
    EXPECT_EQ(CountEqual(roots, node), count);
  }
}

HEAP_TEST(Roots, TheTableGrowsForWeakPointers) {
  Pointer<Node> node = Make<Node>();
  std::vector<Scattered<WeakPointer<Node>>> watchers(300);
  for (auto& watcher : watchers) watcher.handle = node;
  Shake();
  for (const auto& watcher : watchers) EXPECT_TRUE(watcher.handle.Lock() == node);
  node = nullptr;
  GC::Collect();
  for (const auto& watcher : watchers) EXPECT_FALSE(watcher.handle.Lock());
}

HEAP_TEST(Roots, TheTableGrowsIntoMemoryThatIsInPieces) {
  struct Post : Immovable {
    Pointer<Post> next;
    char wood[kKiB / 4];
  };
  GC::SetStress(false);
  const Pointer<Node> node = Make<Node>();
  Pointer<Post> fence;
  while (const Pointer<Post> post = TryMake<Post>()) {
    post->next = fence;
    fence = post;
  }
  for (Pointer<Post> at = fence; at && at->next; at = at->next) at->next = at->next->next;
  GC::Collect();

  ScatteredRoots roots(250);
  Share(roots, node);
  Shake();
  EXPECT_EQ(CountEqual(roots, node), 250U);
}

HEAP_TEST(Roots, TheTableIsNoObject) {
  const Pointer<Node> node = Make<Node>();
  ScatteredRoots roots(300);
  Share(roots, node);
  EXPECT_EQ(Survivors(), 1U);
  EXPECT_EQ(GC::GetTotalBytesAllocated(), sizeof(Node));
}

HEAP_TEST(Roots, TheTableGivesItsMemoryBack) {
  const std::size_t free_bytes = GC::GetStats().free_bytes;
  InOwnFrame([] {
    ScatteredRoots roots(500);
    Share(roots, Make<Node>());
    GC::Collect();
  });
  GC::Collect();
  EXPECT_EQ(GC::GetStats().free_bytes, free_bytes);
}

OWN_HEAP_TEST(Roots, ThoseOfDeadObjectsDoNotFillTheTable) {
  struct Message {
    std::vector<Pointer<Node>> recipients;
  };
  for (const std::size_t each : {1U, 10U, 100U}) {
    const auto heap = NewHeap();
    const Pointer<Node> recipient = Make<Node>(7);
    for (int i = 0; i < 1500; ++i) Make<Message>()->recipients.assign(each, recipient);
    EXPECT_EQ(Survivors(), 1U);
  }
}

// They outlive a young collection, so only a full one releases their roots.
OWN_HEAP_TEST(Roots, ThoseOfOldDeadObjectsDoNotFillTheTable) {
  struct Message {
    std::unique_ptr<ScatteredRoots> recipients = std::make_unique<ScatteredRoots>(2);
  };
  const auto heap = NewHeap<8 * kKiB>();
  const Pointer<Node> recipient = Make<Node>(7);
  for (int i = 0; i < 1500; ++i) {
    const Pointer<Message> message = Make<Message>();
    Share(*message->recipients, recipient);
    GC::Collect(0);
  }
  EXPECT_EQ(Survivors(), 1U);
}

// A program cannot know how much garbage the heap holds when its recursion begins.
OWN_HEAP_TEST(Roots, ARecursionThatAllocatesFindsRoomAmongGarbage) {
  const auto heap = NewHeap();
  InOwnFrame([] {
    Pointer<Node> chain;
    while (const Pointer<Node> node = TryMake<Node>(0, chain)) chain = node;
  });
  EXPECT_EQ(Descend(300, [] {}), 300);
}

OWN_HEAP_FAULT_TEST(Roots, RunOutWithTheMemory, Fault::kRootsFull) {
  const auto heap = NewHeap<2 * kKiB>();
  ScatteredRoots roots(500);
  Share(roots, Make<Node>());
  test::FailNow("500 entries do not fit", 0);
}

OWN_HEAP_FAULT_TEST(Roots, StopAtALimitThatWasGiven, Fault::kRootsFull) {
  const auto heap = NewHeap({0, 40 * 2 * sizeof(void*)});
  ScatteredRoots roots(80);
  Share(roots, Make<Node>());
  test::FailNow("the table does not grow", 0);
}

}  // namespace
}  // namespace gc_test::roots_test

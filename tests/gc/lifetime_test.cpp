// Which objects a collection destroys, and what their destructors see.

#include <optional>

#include "fixture.hpp"

namespace gc_test::lifetime_test {
namespace {

Pointer<Node> global;

[[gnu::noinline]] int ReturnAtStep(int step) {
  const Pointer<Node> outer = Make<Node>(1);
  if (step == 0) return outer->value;
  for (int i = 1;; ++i) {
    const Pointer<Node> inner = Make<Node>(i, outer);
    if (i == step) return inner->value;
  }
}

HEAP_TEST(Lifetime, ACycleDiesInTheNextFullCollection) {
  Pointer<Node> self = Make<Node>();
  self->next = self;
  Pointer<Node> ring = MakeChain(3);
  ring->next->next->next = ring;
  Shake();
  EXPECT_EQ(Counted::alive, 4);
  self = ring = nullptr;
  EXPECT_EQ(Counted::alive, 4);
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(Lifetime, AWordOnTheStackKeepsNothingAlive) {
  Node* volatile const stale = MakeChain(3).get();
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_TRUE(stale != nullptr);
}

HEAP_TEST(Lifetime, ARawFieldKeepsNothingAlive) {
  struct Borrower {
    Node* raw;
  };
  const Pointer<Borrower> borrower = Make<Borrower>();
  borrower->raw = Make<Node>().get();
  EXPECT_EQ(Survivors(), 1U);
}

HEAP_TEST(Lifetime, ARootThatIsNeverReadAgainStillCounts) {
  {
    const Pointer<Node> unused = Make<Node>();
    EXPECT_EQ(Survivors(), 1U);
  }
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Lifetime, ATemporaryCountsUntilItsExpressionEnds) {
  EXPECT_EQ((Make<Node>(), Survivors()), 1U);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Lifetime, EarlyReturnsLeaveNoRoot) {
  for (int step = 1; step < 4; ++step) EXPECT_EQ(ReturnAtStep(step) + ReturnAtStep(0), step + 1);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Lifetime, RootsMayEndInAnyOrder) {
  std::optional<Pointer<Node>> roots[40];
  test::Random random(1);
  std::size_t count = 0;
  for (int step = 1; step <= 300; ++step) {
    const std::uint32_t index = random.Below(40);
    if (roots[index].has_value()) {
      roots[index].reset();
      --count;
    } else {
      roots[index].emplace(Make<Node>());
      ++count;
    }
    if (step % 60 != 0) continue;
    EXPECT_EQ(Survivors(), count);
  }
}

HEAP_TEST(Lifetime, AnOldObjectKeepsAYoungOneThroughEveryKindOfStore) {
  const Pointer<Node[]> old = MakeArray<Node>(200);
  old[199].next = Make<Node>();
  GC::Collect();
  {
    const NoCollectScope all_are_young;
    const Pointer<Node> copied = Make<Node>(1);
    old[0].next = copied;
    old[50].next = Make<Node>(1);
    old[100].next = Make<Node>(1).get();
    old[150].~Node();
    ::new (&old[150]) Node(0, Make<Node>(1));
    old[199].next = Make<Node>(1);
  }
  GC::Collect(0);
  Churn();
  for (const int i : {0, 50, 100, 150, 199}) EXPECT_TRUE(IsChain(old[i].next, 1));
}

HEAP_TEST(Destructor, MayUseAndRelinkLiveObjects) {
  struct Popper {
    ~Popper() {
      const Pointer<Node> top = global;
      own = top->next.get();
      global = own;
    }
    Pointer<Node> own;
  };
  for (const int generation : {0, 1}) {
    global = MakeChain(3);
    Make<Popper>();
    GC::Collect(generation);
    EXPECT_TRUE(GC::Verify());
    EXPECT_TRUE(IsChain(global, 2));
  }
  EXPECT_EQ(Counted::alive, 2);
}

HEAP_TEST(Destructor, MayStoreAYoungSurvivorInAnOldObject) {
  struct Linker {
    ~Linker() { global->next = young->get(); }
    Pin<Node>* young;
  };
  global = Make<Node>(2);
  GC::Collect();
  Pin young(Make<Node>(1));
  Make<Linker>(&young);
  GC::Collect(0);
  young.reset();
  InOwnFrame(Shake);
  EXPECT_TRUE(IsChain(global, 2));
}

HEAP_TEST(Destructor, DoesNotRunWhenAnObjectMoves) {
  static int runs = 0;
  struct Watched {
    Watched() = default;
    Watched(const Watched& /*other*/) { runs += 1000; }
    ~Watched() { ++runs; }
  };
  runs = 0;
  EXPECT_GE(CountMoves<Watched>(), kMost);
  EXPECT_EQ(runs, 0);
  GC::Collect();
  EXPECT_EQ(runs, kBatch);
}

}  // namespace
}  // namespace gc_test::lifetime_test

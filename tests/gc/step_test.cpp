// GC::Step, RealTime and HeapStats::overruns.

#include <algorithm>
#include <optional>
#include <utility>

#include "fixture.hpp"

namespace gc_test::step_test {
namespace {

Pointer<Node> global;

std::size_t Collections() { return GC::GetStats().generations[0].collections; }

// As an idle task does, for long enough to outlast the rests.
void KeepStepping() {
  for (int i = 0; i < 1000; ++i) FinishSteps();
}

HEAP_TEST(Step, GivesFalseOnlyOnceTheGarbageIsGone) {
  Pointer<Node> old = MakeChain(60);
  GC::Collect();
  const Pointer<Node> kept = MakeChain(20);
  MakeChain(30);
  old = nullptr;
  FinishSteps();
  EXPECT_EQ(Counted::alive, 20);
}

HEAP_TEST(Step, DoesNothingMoreUntilTheProgramDoes) {
  const Pointer<Node> kept = MakeChain(20);
  FinishSteps();
  const std::size_t before = Collections();
  for (int i = 0; i < 10; ++i) EXPECT_FALSE(GC::Step());
  EXPECT_EQ(Collections(), before);
}

// Nothing is allocated between the two rounds of steps. Each drop frees little, so a real-time heap
// rests after it.
HEAP_TEST(Step, NoticesEveryWayOfDroppingAnObject) {
  const auto expect_collected = [](auto drop) {
    KeepStepping();
    const int before = Counted::alive;
    drop();
    FinishSteps();
    EXPECT_EQ(Counted::alive, before - 1);
  };
  global = MakeChain(5);
  expect_collected([] { global = global->next; });
  expect_collected([] { global->next->next->next = nullptr; });
  expect_collected([] { global->next = std::move(global->next->next); });
  expect_collected([] { global->next = global; });
  expect_collected([] { global.reset(); });

  std::optional<Pointer<Node>> local = Make<Node>();
  expect_collected([&] { local.reset(); });
  const auto field = Make<std::optional<Pointer<Node>>>(Make<Node>());
  expect_collected([&] { field->reset(); });
  Pin pin(Make<Node>());
  expect_collected([&] { pin.reset(); });
  global = Make<Node>();
  expect_collected([] { const Pointer<Node> taken = std::move(global); });
}

HEAP_TEST(Step, NoticesTheEndOfAnArrowThatKeptAnObject) {
  struct Idler : Counted {
    void Idle(Pointer<Idler>& last) {
      last = nullptr;
      FinishSteps();
    }
  };
  Pointer<Idler> idler = Make<Idler>();
  idler->Idle(idler);
  EXPECT_EQ(Counted::alive, 1);
  FinishSteps();
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(Step, FollowsDestructorsThatReleaseRoots) {
  struct Link : Counted {
    Pin<Link> next;
  };
  Pointer<Link> head;
  for (int i = 0; i < 5; ++i) head = Make<Link>(Link{{}, head});
  head = nullptr;
  KeepStepping();
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(Step, DoesNothingInANoCollectScope) {
  const NoCollectScope scope;
  MakeChain(10);
  EXPECT_FALSE(GC::Step());
  EXPECT_EQ(Counted::alive, 10);
}

DEFAULT_HEAP_TEST(Step, CollectsWholeAndGivesFalse) {
  MakeChain(200);
  EXPECT_FALSE(GC::Step());
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_FAULT_TEST(InDestructor, Steps, Fault::kHeapInDestructor) {
  struct Impatient {
    ~Impatient() { GC::Step(); }
  };
  Pin(Make<Impatient>()).reset();
  FinishSteps();
}

FAULT_TEST(NoHeap, Step, Fault::kNoHeap) { GC::Step(); }

FAULT_TEST(BadOptions, NoPause, Fault::kBadHeapOptions) { const Heap<4096> heap{RealTime{0}}; }

FAULT_TEST(BadOptions, APauseTooShortToWork, Fault::kBadHeapOptions) {
  const Heap<4096> heap{RealTime{kShortestPause.pause - 10}};
}

TEST(RealTime, ALongerPauseTakesFewerSteps) {
  int fewest = 1'000'000;
  for (const RealTime limit : {kShortestPause, RealTime{20'000}, RealTime{0xFFFF'FFFF}}) {
    const Heap<kHeapBytes> heap{limit};
    const Pointer<Node> kept = MakeChain(200);
    FinishSteps();
    BeginIdleCycle();
    const int steps = FinishSteps();
    EXPECT_EQ(Counted::alive, 200);
    EXPECT_LT(steps, fewest);
    fewest = steps;
  }
}

TEST(Idle, WaitsUntilASixteenthOfTheFreeMemoryIsAllocated) {
  const Heap<kHeapBytes> heap{kShortestPause};
  const Pointer<Node> kept = MakeChain(50);
  GC::Collect();
  const std::size_t free = GC::GetFreeBytes();
  while (free - GC::GetFreeBytes() < free / 17) {
    InOwnFrame([] { Make<int>(); });  // A local beyond the Heap would count like a global.
    ASSERT_TRUE(!GC::Step());
  }
  MakeArray<char>(free / 200);
  FinishSteps();
  EXPECT_EQ(GC::GetFreeBytes(), free);
}

TEST(Idle, RestsAfterCyclesThatFreeLittleButStillComesRound) {
  const Heap<kHeapBytes> heap{kShortestPause};
  Pointer<Node> kept = MakeChain(100);
  GC::Collect();
  constexpr int kTicks = 2000;
  int steps = 0;
  for (int tick = 0; tick < kTicks; ++tick) {
    Pin<Node>{kept}.reset();
    steps += FinishSteps() - 1;
  }
  EXPECT_LT(steps, kTicks / 8);
  kept = nullptr;
  KeepStepping();
  EXPECT_EQ(Counted::alive, 0);
}

TEST(Idle, NeedsNoRestAfterCyclesThatFreeMuch) {
  const Heap<kHeapBytes> heap{kShortestPause};
  Pointer<Node> chains[5];
  for (Pointer<Node>& chain : chains) chain = MakeChain(60);
  GC::Collect();
  for (Pointer<Node>& chain : chains) {
    const int before = Counted::alive;
    chain = nullptr;
    FinishSteps();
    EXPECT_EQ(Counted::alive, before - 60);
  }
}

TEST(RealTime, OldGarbageGoesWithinSoManyYoungCycles) {
  const Heap<kHeapBytes> heap{kShortestPause};
  Pointer<Pointer<int>[]> table = MakeArray<Pointer<int>>(300);
  for (Pointer<int>& entry : table) entry = Make<int>();
  global = Make<Node>();
  GC::Collect();
  global = nullptr;
  const std::size_t before = Collections();
  while (Counted::alive != 0) {
    Make<int>();
    if (GC::GetFreeBytes() % 512 != 0) continue;
    ASSERT_TRUE(Collections() <= before + 65);
  }
}

TEST(Overruns, CountAnAllocationThatCouldNotWait) {
  const Heap<kHeapBytes> heap{kShortestPause};
  Pointer<Node> chain = MakeChain(250);
  GC::Collect();
  EXPECT_EQ(GC::GetStats().overruns, 0U);
  chain = nullptr;
  EXPECT_TRUE(TryMakeArray<char>(GC::GetFreeBytes() + kKiB));
  EXPECT_EQ(GC::GetStats().overruns, 1U);
}

DEFAULT_HEAP_TEST(Overruns, AreNotCountedWithoutRealTime) {
  Shake();
  EXPECT_FALSE(TryMakeArray<char>(kHeapBytes));
  EXPECT_EQ(GC::GetStats().overruns, 0U);
}

// Whatever lists the free memory may leave out short gaps, or try only the first of a size.
OWN_HEAP_TEST(Gaps, ARequestFindsTheOnlyOneThatFits) {
  struct Cell : Immovable {
    void* word;
  };
  static Pointer<Cell> cells[kHeapBytes / (8 * sizeof(void*))];
  for (const std::size_t longest : {1U, 2U, 3U, 9U, 21U}) {
    const auto heap = NewHeap<4 * kKiB>();
    std::size_t count = 0;
    while ((cells[count] = TryMake<Cell>())) ++count;
    std::sort(cells, cells + count, [](auto& a, auto& b) { return a.get() < b.get(); });
    for (std::size_t gap = 0; gap < 5; ++gap) {
      const std::size_t length = gap == 2 ? longest : longest - 1;
      for (std::size_t i = 0; i < length; ++i) cells[10 + 30 * gap + i] = nullptr;
    }
    // A Cell takes two words, and so do an array's header and length.
    EXPECT_TRUE(TryMakeArray<void*>(2 * longest - 2));
  }
}

}  // namespace
}  // namespace gc_test::step_test

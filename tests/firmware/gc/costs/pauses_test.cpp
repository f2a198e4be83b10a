// What a real-time heap promises: bounded pauses, no overruns, and defragmenting when idle.

#include <algorithm>
#include <utility>
#include <vector>

#include "meter.hpp"

namespace gc_test::pauses_test {
namespace {

constexpr std::uint32_t kPause = 5'000;
constexpr std::size_t kUsualHeap = 64 * 1024;

struct Cell {
  Pointer<Cell> next, other;
};

// A real-time heap that times each allocation and step that goes through it, and checks the longest
// as it ends.
class TimedHeap {
 public:
  explicit TimedHeap(std::size_t bytes = kUsualHeap, std::uint32_t pause = kPause)
      : heap_(RealTime{pause}, SpareRam(), bytes), pause_(pause) {}

  ~TimedHeap() {
    board::Print("  the longest pause is ", longest_, " of ", pause_, "\n");
    EXPECT_EQ(GC::GetStats().overruns, 0U);
    EXPECT_LE(longest_, pause_ + allowance);
    EXPECT_GT(GC::GetStats().generations[0].collections, 0U);
    EXPECT_TRUE(GC::Verify());
  }

  template <typename T = Cell>
  Pointer<T> New() {
    return Time([] { return Make<T>(); });
  }

  Pointer<char[]> NewBuffer(std::size_t bytes) {
    return Time([bytes] { return MakeArrayForOverwrite<char>(bytes); });
  }

  void Idle() {
    ScrubStack();
    while (Time(GC::Step)) {
    }
  }

  /// Turns this many bytes over, through a queue whose objects live long enough to grow old.
  void Work(std::size_t bytes = 3 * kUsualHeap) {
    Pointer<char[]> queue[16];
    test::Random random(8);
    for (std::size_t i = 0; i < bytes / 128; ++i) {
      queue[random.Below(16)] = NewBuffer(8 + random.Below(224));
    }
  }

  static inline std::uint32_t destructors = 0;
  std::uint32_t most_destructors = 0;
  std::uint32_t allowance = 0;  // For what is outside the bound.

 private:
  // The loop that calls an element's destructor counts as part of it.
  static constexpr std::uint32_t kInstructionsPerDestructor = 10;

  template <typename Operation>
  [[gnu::noinline]] auto Time(Operation operation) -> decltype(operation()) {
    destructors = 0;
    const Stopwatch stopwatch;
    auto result = operation();
    const std::uint32_t cost = stopwatch.Read();
    longest_ = std::max(longest_, cost - kInstructionsPerDestructor * destructors);
    most_destructors = std::max(most_destructors, destructors);
    return result;
  }

  RegionHeap heap_;
  std::uint32_t pause_;
  std::uint32_t longest_ = 0;
};

struct Mortal {
  ~Mortal() { ++TimedHeap::destructors; }
};

Pointer<Cell> MakeList(TimedHeap& heap, std::size_t cells) {
  Pointer<Cell> list;
  while (cells-- != 0) {
    const Pointer<Cell> cell = heap.New();
    cell->next = std::exchange(list, cell);
  }
  return list;
}

// Making and zeroing an array is the program's own time.
template <typename Element>
Pointer<Element[]> MakeTable(std::size_t count) {
  return MakeArray<Element>(count);
}

TEST(Pause, HoldsAtAnyHeapSize) {
  for (const std::size_t bytes : {8U << 10, 64U << 10, 1U << 20, 4U << 20}) {
    TimedHeap heap(bytes);
    Pointer<Cell> list = MakeList(heap, bytes / 128);
    heap.Work(bytes + bytes / 2);
    list->next = nullptr;
    heap.Idle();
  }
}

TEST(Pause, HoldsAtAnyLimit) {
  for (const std::size_t pause : {kShortestPause.pause, 3'000U, 12'000U, 50'000U}) {
    TimedHeap heap(kUsualHeap, pause);
    Pointer<Cell> list = MakeList(heap, 500);
    heap.Work();
    list->next = nullptr;
    heap.Idle();
  }
}

TEST(Pause, HoldsWith300Pins) {
  TimedHeap heap;
  std::vector<Pin<char[]>> pins(300);
  for (Pin<char[]>& pin : pins) {
    pin = heap.NewBuffer(24);
    heap.NewBuffer(40);
  }
  const Pointer<Cell> list = MakeList(heap, 300);
  heap.Work();
  heap.Idle();
}

template <typename Handle, std::size_t kDistance>
void ExpectToHoldWithRoots(std::size_t heap_bytes = kUsualHeap) {
  struct Root {
    Handle handle;
    char distance[kDistance];
  };
  TimedHeap heap(heap_bytes);
  std::vector<Root> roots(1000);
  Pointer<Cell> list;
  InOwnFrame([&] {  // Stale addresses on the stack would cost time outside the bound.
    for (Root& root : roots) {
      const Pointer<Cell> cell = heap.New();
      cell->next = std::exchange(list, cell);
      root.handle = cell;
      heap.New();
    }
  });
  heap.Work();
  list = nullptr;
  heap.Idle();
}

TEST(Pause, HoldsWith1000Roots) { ExpectToHoldWithRoots<Pointer<Cell>, 1>(); }
TEST(Pause, HoldsWith1000WeakRoots) { ExpectToHoldWithRoots<WeakPointer<Cell>, 1>(); }

// Their table takes 12 KiB, and each costs a collection as much as a live object.
TEST(Pause, HoldsWith1000RootsFarApart) {
  ExpectToHoldWithRoots<Pointer<Cell>, 124>(2 * kUsualHeap);
}

TEST(Pause, HoldsWithADeadArrayOf10000Destructors) {
  TimedHeap heap;
  MakeTable<Mortal>(10'000);
  for (int i = 0; i < 10'000; ++i) heap.New();
  MakeTable<Mortal>(10'000);
  heap.Idle();
  EXPECT_EQ(GC::GetStats().objects, 0U);
  EXPECT_LE(heap.most_destructors, 32U);
}

// At 32 a step, these requests would use up the heap before the array was gone.
TEST(Pause, RunsMoreDestructorsRatherThanOverrun) {
  TimedHeap heap;
  MakeTable<Mortal>(10'000);
  heap.Work();
  EXPECT_LE(heap.most_destructors, 200U);
}

TEST(Pause, RunsOnlyAFewDestructorsOfSmallObjects) {
  TimedHeap heap;
  for (int i = 0; i < 20'000; ++i) heap.New<Mortal>();
  heap.Idle();
  EXPECT_GT(heap.most_destructors, 0U);
  EXPECT_LE(heap.most_destructors, 32U);
}

TEST(Pause, HoldsWithAnArrayOf10000PointersAliveAndThenDead) {
  TimedHeap heap(4 * kUsualHeap);
  auto table = MakeTable<Pointer<Cell>>(10'000);
  for (std::size_t i = 0; i < table.size(); ++i) table[i] = i % 4 == 0 ? heap.New() : table[i - 1];
  heap.Work(6 * kUsualHeap);
  table = nullptr;
  heap.Idle();
}

TEST(Pause, HoldsWithAPointerToTheEndOfALargeArray) {
  TimedHeap heap(1 << 20);
  Pointer<char> last;
  InOwnFrame([&] { last = &heap.NewBuffer(400'000)[399'999]; });
  heap.Work(1 << 20);
  heap.Idle();
  last = nullptr;
  heap.Idle();
}

// Whichever field marking follows first, it has to remember the other.
TEST(Pause, HoldsWithAGraphThatOverflowsAnyMarkStack) {
  TimedHeap heap(4 * kUsualHeap);
  Pointer<Cell> comb;
  for (int i = 0; i < 2500; ++i) {
    const Pointer<Cell> cell = heap.New();
    cell->next = std::exchange(comb, cell);
    cell->other = heap.New();
    if (i % 2 == 0) std::swap(cell->next, cell->other);
  }
  heap.Work(6 * kUsualHeap);
  heap.Idle();
}

TEST(Pause, HoldsAmongManyShortGaps) {
  struct Post : Immovable {
    Pointer<Post> next;
  };
  TimedHeap heap(4 * kUsualHeap);
  Pointer<Post> fence;
  for (int i = 0; i < 8000; ++i) {
    const Pointer<Post> post = heap.New<Post>();
    post->next = std::exchange(fence, post);
  }
  for (Pointer<Post> at = fence; at; at = at->next) at->next = at->next->next;
  heap.Idle();
  heap.Work(6 * kUsualHeap);
}

// Long-lived buffers are replaced at random, and each replacement makes some short-lived garbage.
void RunHalfLive(std::uint32_t smallest, std::uint32_t largest) {
  TimedHeap heap;
  const std::size_t each = (smallest + largest) / 2 + 16;
  const auto table = MakeTable<Pointer<char[]>>(GC::GetFreeBytes() / 2 / each);
  test::Random random(9);
  const auto size = [&] { return smallest + random.Below(largest - smallest + 1); };
  for (Pointer<char[]>& entry : table) entry = heap.NewBuffer(size());
  for (std::size_t i = 0; i < 8 * table.size(); ++i) {
    table[random.Below(table.size())] = heap.NewBuffer(size());
    heap.NewBuffer(size());
  }
}

TEST(NoOverrun, HalfLiveWithTinyObjects) { RunHalfLive(4, 12); }
TEST(NoOverrun, HalfLiveWithSmallObjects) { RunHalfLive(8, 64); }
TEST(NoOverrun, HalfLiveWithMessages) { RunHalfLive(8, 256); }

TEST(NoOverrun, ForAStreamOf4KiBRequests) {
  for (const std::size_t live_cells : {0U, 600U, 1200U}) {
    TimedHeap heap;
    const Pointer<Cell> list = MakeList(heap, live_cells);
    Pointer<char[]> frames[2];
    for (int i = 0; i < 600; ++i) frames[i % 2] = heap.NewBuffer(4096);
  }
}

TEST(NoOverrun, For4KiBRequestsAmongScatteredSurvivors) {
  TimedHeap heap;
  const auto kept = MakeTable<Pointer<char[]>>(200);
  test::Random random(10);
  for (int i = 0; i < 600; ++i) {
    heap.NewBuffer(4096);
    for (int j = 0; j < 4; ++j) kept[random.Below(200)] = heap.NewBuffer(8 + random.Below(80));
  }
}

TEST(Pace, RecoversFromOneLargeRequest) {
  const RegionHeap heap(RealTime{kPause}, SpareRam(), kUsualHeap);
  const Pointer<Node> old = MakeChain(600);
  const auto churn = [] {
    for (int i = 0; i < 20'000; ++i) Make<Cell>();
  };
  churn();
  const std::uint32_t before = InstructionsOf(churn);
  MakeArrayForOverwrite<char>(16 * 1024);
  churn();
  churn();
  EXPECT_LE(InstructionsOf(churn), before + before / 20);
}

void ExpectLargestBlock(std::size_t least_percent, std::size_t most_percent = 100) {
  const HeapStats stats = GC::GetStats();
  const std::size_t percent = 100 * stats.largest_free_bytes / stats.free_bytes;
  board::Print("  the largest block is ", percent, "% of the free memory\n");
  EXPECT_GE(percent, least_percent);
  EXPECT_LE(percent, most_percent);
}

// Fills the heap with Cells between buffers that then die. `link` may join the Cells.
template <typename Link>
void ExpectToDefragment(std::size_t heap_bytes, std::size_t percent, Link link,
                        std::uint32_t allowance = 0) {
  TimedHeap heap(heap_bytes);
  heap.allowance = allowance;
  std::vector<Pointer<Cell>> cells(heap_bytes / 160);
  InOwnFrame([&] {
    const auto spacers = MakeTable<Pointer<char[]>>(cells.size());
    const NoCollectScope scope;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      cells[i] = Make<Cell>();
      spacers[i] = MakeArrayForOverwrite<char>(104);
    }
    link(cells);
  });
  GC::Collect(0);  // It frees the spacers, and moves nothing.
  ExpectLargestBlock(0, 15);
  heap.Idle();
  ExpectLargestBlock(percent);
}

TEST(Defragmenting, GathersScatteredObjects) {
  for (const std::size_t bytes : {kUsualHeap, 4 * kUsualHeap}) {
    ExpectToDefragment(bytes, 90, [](auto&) {});
  }
}

TEST(Defragmenting, GathersDenselyLinkedObjects) {
  ExpectToDefragment(kUsualHeap, 75, [](std::vector<Pointer<Cell>>& cells) {
    test::Random random(11);
    for (const Pointer<Cell>& cell : cells) {
      cell->next = cells[random.Below(cells.size())];
      cell->other = cells[random.Below(cells.size())];
    }
  });
}

// Four objects, evenly spread, with this many Pointers to each.
template <std::size_t kReferrers>
void MakeFourPopular(std::vector<Pointer<Cell>>& cells) {
  for (std::size_t i = 0; i < 4 * kReferrers; ++i) {
    cells[i]->next = cells[(i % 4 + 1) * cells.size() / 5];
  }
}

// Such a move fills its step, so the scan of this test's stack comes on top.
TEST(Defragmenting, MovesObjectsWith40Referrers) {
  ExpectToDefragment(kUsualHeap, 90, MakeFourPopular<40>, 900);
}

// Redirecting them all would not fit in a step.
TEST(Defragmenting, GathersTheRestAroundObjectsWith100Referrers) {
  ExpectToDefragment(kUsualHeap, 20, MakeFourPopular<100>);
}

TEST(Defragmenting, GathersLargeBuffers) {
  TimedHeap heap;
  Pointer<char[]> buffers[6];
  InOwnFrame([&] {
    const NoCollectScope scope;
    for (Pointer<char[]>& buffer : buffers) {
      MakeArrayForOverwrite<char>(7000);
      buffer = MakeArrayForOverwrite<char>(1000);
    }
  });
  heap.Idle();
  ExpectLargestBlock(90);
}

OWN_HEAP_TEST(Idle, AStepWithNothingToDoIsNearlyFree) {
  const RegionHeap heap = NewHeapOf(kUsualHeap);
  const Pointer<Node> chain = MakeChain(500);
  FinishSteps();
  const std::uint32_t cost = InstructionsOf(GC::Step);
  board::Print("  ", cost, "\n");
  EXPECT_LE(cost, 150U);
}

}  // namespace
}  // namespace gc_test::pauses_test

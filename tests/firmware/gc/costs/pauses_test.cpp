// What a real-time heap promises: bounded and even pauses, no overruns, and large holes.

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "meter.hpp"
#include "short_stopwatch.hpp"

namespace gc_test::pauses_test {
namespace {

// Cortex-M0 needs nearly twice the instructions for the same work, and its board has less RAM.
constexpr bool kIsM0 = kShortestPause.pause > 2'500;
constexpr std::uint32_t kPause = kIsM0 ? 11'000 : 5'000;
constexpr std::uint32_t kMostDestructors = kIsM0 ? 40 : 32;  // In a step of that length.
constexpr std::size_t kUsualHeap = 64 * 1024;

constexpr std::size_t kLargestHeap = kIsM0 ? 512 * 1024 : 4096 * 1024;

void* HeapRam() {
  alignas(8) static char ram[kIsM0 ? kLargestHeap : 1];
  return kIsM0 ? ram : SpareRam();
}

struct Cell {
  Pointer<Cell> next, other;
};

// A real-time heap that times each allocation and step that goes through it, and checks the longest
// as it ends.
class TimedHeap {
 public:
  explicit TimedHeap(std::size_t bytes = kUsualHeap, std::uint32_t pause = kPause,
                     HeapOptions options = {})
      : heap_(RealTime{pause}, HeapRam(), std::min(bytes, kLargestHeap), options), pause_(pause) {}

  ~TimedHeap() {
    board::Print("  the longest pause is ", longest_, " of ", pause_, "\n");
    EXPECT_EQ(GC::GetStats().overruns, 0U);
    EXPECT_LE(longest_, pause_);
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
    BeginIdleCycle();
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
  bool times_calls = true;

 private:
  // The loop that calls an element's destructor counts as part of it.
  static constexpr std::uint32_t kInstructionsPerDestructor = 10;

  template <typename Operation>
  [[gnu::noinline]] auto Time(Operation operation) -> decltype(operation()) {
    destructors = 0;
    const ShortStopwatch stopwatch;
    auto result = operation();
    const std::uint32_t cost = stopwatch.Read();
    if (times_calls) longest_ = std::max(longest_, cost - kInstructionsPerDestructor * destructors);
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
  for (const std::size_t bytes : {8U << 10, 64U << 10, unsigned{kLargestHeap}}) {
    TimedHeap heap(bytes);
    Pointer<Cell> list = MakeList(heap, bytes / 128);
    heap.Work(bytes + bytes / 2);
    list->next = nullptr;
    heap.Idle();
  }
}

TEST(Pause, HoldsAtAnyLimit) {
  for (const std::size_t pause :
       {kShortestPause.pause, kShortestPause.pause + 500, 12'000U, 50'000U}) {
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
  for (Root& root : roots) {
    const Pointer<Cell> cell = heap.New();
    cell->next = std::exchange(list, cell);
    root.handle = cell;
    heap.New();
  }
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
  EXPECT_LE(heap.most_destructors, kMostDestructors);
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
  EXPECT_LE(heap.most_destructors, kMostDestructors);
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
  constexpr std::size_t kBytes = kIsM0 ? 100'000 : 400'000;
  last = &heap.NewBuffer(kBytes)[kBytes - 1];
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

TEST(Pause, HoldsWith256Locals) {
  TimedHeap heap(kUsualHeap, kShortestPause.pause);
  Pointer<Cell> locals[256];
  for (std::size_t i = 0; i < 10'000; ++i) {
    locals[i % 256] = heap.New();
    if (i % 2000 == 300) heap.Idle();
  }
}

struct Visitor {
  [[gnu::noinline]] void Visit(TimedHeap& heap, int depth) const {
    if (depth == 0) return heap.Work();
    next->Visit(heap, depth - 1);
    if (depth % 100 == 0) heap.Idle();
  }

  Pointer<Visitor> next;
};

TEST(Pause, HoldsInside400UnfinishedArrows) {
  TimedHeap heap;
  Pointer<Visitor> list;
  for (int i = 0; i <= 400; ++i) list = Make<Visitor>(Visitor{list});
  for (const int depth : {25, 400, 100}) list->Visit(heap, depth);
}

TEST(Pause, HoldsAsAFixedRootTableFills) {
  struct alignas(128) Far {
    Pointer<Cell> root;
  };
  static Far far[92];
  TimedHeap heap(kUsualHeap, kPause, {0, 100 * 8});
  const Pointer<Cell> list = MakeList(heap, 500);
  for (Far& each : far) each.root = heap.New();
}

// Garbage owns the roots, in memory from `malloc`. Only collections keep the table from filling.
TEST(Pause, HoldsWhileCyclesMakeRoomForRoots) {
  struct alignas(128) Far {
    Pointer<Cell> root;
  };
  struct Owner {
    std::unique_ptr<Far> far = std::make_unique<Far>();
  };
  TimedHeap heap(kUsualHeap, kPause, {0, 400 * 8});
  heap.times_calls = false;  // `malloc` and `free` are the program's own time.
  const Pointer<Cell> cell = heap.New();
  for (int i = 0; i < 2000; ++i) heap.New<Owner>()->far->root = cell;
}

TEST(Overruns, CountALongSearchInANoCollectScope) {
  const RegionHeap heap(RealTime{kPause}, HeapRam(), kUsualHeap);
  Pointer<Cell> list;
  {
    const NoCollectScope scope;
    while (const Pointer<Cell> cell = TryMake<Cell>()) {
      cell->next = std::exchange(list, cell);
      TryMakeArray<char>(130);
    }
    EXPECT_EQ(GC::GetStats().overruns, 0U);
  }
  GC::Collect(0);  // It frees the buffers, and moves nothing.
  const NoCollectScope scope;
  EXPECT_FALSE(TryMakeArray<char>(200));
  EXPECT_EQ(GC::GetStats().overruns, 1U);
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

TEST(NoOverrun, ForARareLargeRequestAmongSmallBuffers) {
  TimedHeap heap;
  const auto kept = MakeTable<Pointer<char[]>>(380);
  test::Random random(11);
  for (int i = 1; i <= 12'000; ++i) {
    kept[random.Below(380)] = heap.NewBuffer(8 + random.Below(56));
    if (i % 700 == 0) heap.NewBuffer(4096);
  }
}

// The instructions of the mean turn of 256 Cells, and of the dearest.
std::pair<std::uint32_t, std::uint32_t> TimeTurns(const Pointer<Pointer<Cell>[]>& kept, int turns) {
  test::Random random(12);
  std::uint32_t total = 0, dearest = 0;
  for (int turn = 0; turn < turns; ++turn) {
    const ShortStopwatch stopwatch;
    for (int i = 0; i < 256; ++i) kept[random.Below(kept.size())] = Make<Cell>();
    const std::uint32_t cost = stopwatch.Read();
    total += cost;
    dearest = std::max(dearest, cost);
  }
  return {total / static_cast<std::uint32_t>(turns), dearest};
}

TEST(Pace, IsEven) {
  const RegionHeap heap(RealTime{kPause}, HeapRam(), kUsualHeap);
  const auto kept = MakeTable<Pointer<Cell>>(800);
  TimeTurns(kept, 30);
  const auto [mean, dearest] = TimeTurns(kept, 60);
  board::Print("  the mean turn is ", mean, ", and the dearest ", dearest, "\n");
  EXPECT_LE(dearest, mean + mean * 3 / 5);
}

TEST(Pace, RecoversFromOneLargeRequest) {
  const RegionHeap heap(RealTime{kPause}, HeapRam(), kUsualHeap);
  const Pointer<Node> old = MakeChain(600);
  const auto kept = MakeTable<Pointer<Cell>>(1);
  TimeTurns(kept, 80);
  const std::uint32_t before = TimeTurns(kept, 80).first;
  MakeArrayForOverwrite<char>(16 * 1024);
  TimeTurns(kept, 80);
  EXPECT_LE(TimeTurns(kept, 80).first, before + before / 10);
}

std::size_t LargestBlockPercent() {
  const HeapStats stats = GC::GetStats();
  return 100 * stats.largest_free_bytes / stats.free_bytes;
}

TEST(Placement, ObjectsThatCannotMoveLeaveALargeHole) {
  struct Device : Immovable {
    char state[60];
  };
  TimedHeap heap;
  const auto devices = MakeTable<Pointer<Device>>(50);
  const auto lines = MakeTable<Pointer<char[]>>(20);
  test::Random random(13);
  for (std::size_t i = 0; i < 20'000; ++i) {
    lines[i % 20] = heap.NewBuffer(1 + random.Below(100));
    if (i % 20 == 0) devices[random.Below(50)] = heap.New<Device>();
    if (i % 2000 == 0) heap.NewBuffer(6 * 1024);
  }
}

TEST(Placement, OnlyAWholeCollectionGathersTheFreeMemory) {
  TimedHeap heap;
  std::vector<Pointer<Cell>> cells(kUsualHeap / 160);
  InOwnFrame([&] {
    const NoCollectScope scope;
    for (Pointer<Cell>& cell : cells) {
      cell = Make<Cell>();
      MakeArrayForOverwrite<char>(104);
    }
  });
  heap.Idle();
  EXPECT_LE(LargestBlockPercent(), 20U);
  GC::Collect();
  EXPECT_GE(LargestBlockPercent(), 90U);
}

TEST(Idle, AStepWithNothingToDoIsNearlyFree) {
  const RegionHeap heap(RealTime{kPause}, HeapRam(), kUsualHeap);
  const Pointer<Node> chain = MakeChain(500);
  FinishSteps();
  const ShortStopwatch stopwatch;
  GC::Step();
  const std::uint32_t cost = stopwatch.Read();
  board::Print("  ", cost, "\n");
  EXPECT_LE(cost, kPause / 30);
}

}  // namespace
}  // namespace gc_test::pauses_test

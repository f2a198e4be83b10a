// Operations whose cost must not depend on the heap's size, or jump at some size of request.

#include <string>
#include <utility>
#include <vector>

#include "fence.hpp"
#include "meter.hpp"

namespace gc_test::operations_test {
namespace {

struct Cell {
  Pointer<Cell> next;
  std::uint32_t data[2] = {};
};

Pointer<Cell> MakeOldCells(std::size_t count) {
  Pointer<Cell> list;
  while (count-- != 0) list = Make<Cell>(list);
  GC::Collect();
  return list;
}

template <typename Operation>
std::uint32_t Average(std::uint32_t times, Operation operation) {
  const std::uint32_t total = InstructionsOf([&] {
    for (std::uint32_t i = 0; i < times; ++i) operation();
  });
  return total / times;
}

// `cost(scale)` is that of one operation, in a scene of that scale.
void ExpectConstant(std::uint32_t (*cost)(std::uint32_t scale), std::uint32_t most) {
  const std::uint32_t small = cost(1);
  const std::uint32_t large = cost(10);
  board::Print("  ", small, " instructions each, and at ten times the size ", large, "\n");
  EXPECT_LE(large, small + small / 2);
  EXPECT_LE(large, most);
}

// Up to about a sixteenth of the heap. A collection of the old objects would take some 200,000.
TEST(ShortLivedBuffers, OfAnySizeDieYoung) {
  for (std::size_t bytes = 100; bytes <= 3600; bytes += bytes / 4) {
    const RegionHeap heap = NewHeapOf(64 * 1024);
    const Pointer<Cell> old = MakeOldCells(1500);
    const std::uint32_t each = Average(300, [bytes] { MakeArrayForOverwrite<char>(bytes); });
    board::Print("  ", bytes, " bytes: ", each, "\n");
    EXPECT_LT(each, 3000U);
  }
}

template <Pointer<void> (*kMakeOne)()>
std::uint32_t CostWithoutCollecting(std::uint32_t scale) {
  const RegionHeap heap = NewHeapOf(25 * 1024 * scale);
  const Pointer<Post> fence = MakeFence(200 * scale);
  const Pointer<Cell> old = MakeOldCells(400 * scale);
  const NoCollectScope urgent;
  const std::size_t before = GC::GetFreeBytes();
  kMakeOne();
  const std::size_t size = std::max<std::size_t>(before - GC::GetFreeBytes(), 16);
  return Average(GC::GetStats().largest_free_bytes / 2 / size, kMakeOne);
}

Pointer<void> MakeCell() { return Make<Cell>(); }
Pointer<void> MakeBuffer() { return MakeArrayForOverwrite<char>(300).data(); }
Pointer<void> MakeAligned() { return MakeAlignedArray<char>(8, 32).data(); }
Pointer<void> MakeImmovable() {
  struct Driver : Immovable {
    std::uint32_t registers[3];
  };
  return Make<Driver>();
}

OWN_HEAP_TEST(InANoCollectScope, ASmallObject) {
  ExpectConstant(CostWithoutCollecting<MakeCell>, 500);
}
OWN_HEAP_TEST(InANoCollectScope, ABuffer) {
  ExpectConstant(CostWithoutCollecting<MakeBuffer>, 1000);
}
OWN_HEAP_TEST(InANoCollectScope, AnImmovableObject) {
  ExpectConstant(CostWithoutCollecting<MakeImmovable>, 1000);
}
OWN_HEAP_TEST(InANoCollectScope, AnAlignedArray) {
  ExpectConstant(CostWithoutCollecting<MakeAligned>, 1500);
}

// Collections included. A third of the heap is live, and part of the rest is in short gaps.
template <Pointer<void> (*kMakeOne)()>
std::uint32_t CostOfTurnover(std::uint32_t scale) {
  const RegionHeap heap = NewHeapOf(25 * 1024 * scale);
  const Pointer<Post> fence = MakeFence(200 * scale);
  const Pointer<Cell> old = MakeOldCells(400 * scale);
  return Average(2000 * scale, kMakeOne);
}

OWN_HEAP_TEST(Turnover, OfSmallObjects) { ExpectConstant(CostOfTurnover<MakeCell>, 400); }
OWN_HEAP_TEST(Turnover, OfImmovableObjects) { ExpectConstant(CostOfTurnover<MakeImmovable>, 1500); }
OWN_HEAP_TEST(Turnover, OfAlignedArrays) { ExpectConstant(CostOfTurnover<MakeAligned>, 3000); }

// Their table takes a sixth of the heap.
OWN_HEAP_TEST(Roots, CostTheSameToSetAndDropInAHeapOfAnySize) {
  struct Scattered {
    Pointer<Cell> pointer;
    void* distance[31] = {};
  };
  ExpectConstant(
      [](std::uint32_t scale) {
        const RegionHeap heap = NewHeapOf(8 * 1024 * scale);
        const Pointer<Cell> cell = Make<Cell>();
        std::vector<Scattered> roots(200 * scale);
        test::Random random(7);
        return Average(1000 * scale, [&] {
          Pointer<Cell>& root = roots[random.Below(200 * scale)].pointer;
          root = root ? nullptr : cell;
        });
      },
      1000);
}

OWN_HEAP_TEST(Pins, CostTheSameToSetAndReleaseHoweverManyThereAre) {
  ExpectConstant(
      [](std::uint32_t scale) {
        const RegionHeap heap = NewHeapOf(64 * 1024);
        const Pointer<Cell> cell = Make<Cell>();
        std::vector<Pin<Cell>> pins(200 * scale);
        test::Random random(7);
        return Average(1000 * scale, [&] {
          Pin<Cell>& pin = pins[random.Below(200 * scale)];
          pin.get() != nullptr ? pin.reset() : void(pin = cell);
        });
      },
      300);
}

OWN_HEAP_TEST(GetStats, IsQuickEnoughForTelemetry) {
  const RegionHeap heap = NewHeapOf(256 * 1024);
  const Pointer<Cell> old = MakeOldCells(12'000);
  const std::uint32_t packed = InstructionsOf(GC::GetStats);
  board::Print("  ", packed, "\n");
  EXPECT_LE(packed, 20'000U);
}

OWN_HEAP_TEST(GetStats, IsLinearInTheNumberOfGaps) {
  ExpectLinear([](std::uint32_t scale) {
    const RegionHeap heap = NewHeapOf(25 * 1024 * scale);
    const Pointer<Post> fence = MakeFence(1000 * scale);
    return InstructionsOf(GC::GetStats);
  });
}

OWN_HEAP_TEST(GetFreeBytes, TakesConstantTime) {
  ExpectConstant(
      [](std::uint32_t scale) {
        const RegionHeap heap = NewHeapOf(25 * 1024 * scale);
        const Pointer<Post> fence = MakeFence(1000 * scale);
        Make<Cell>();
        return InstructionsOf(GC::GetFreeBytes);
      },
      60);
}

struct Record {
  Pointer<Record> next;
  std::string name;  // While short, it points into itself.
};

// A real-time heap does not promise this: it has no nursery whose gaps it could fill again.
TEST(ObjectsThatPointIntoThemselves, ArePackedAndLeaveYoungPausesShort) {
  for (const int garbage_each : {1, 3, 10}) {
    const RegionHeap heap = NewHeapOf(64 * 1024);
    Pointer<Record> kept;
    for (int i = 0; i < 800; ++i) {
      kept = Make<Record>(kept, "sensor");
      for (int j = 0; j < garbage_each; ++j) Make<Record>(nullptr, "scratch");
    }
    for (int i = 0; i < 3; ++i) GC::Collect(0), GC::Collect();
    const std::uint32_t idle_pause = CostOfCollecting(0);
    const HeapStats stats = GC::GetStats();
    board::Print("  ", stats.largest_free_bytes, " of ", stats.free_bytes,
                 " free bytes in one block; ", idle_pause, " instructions\n");
    EXPECT_LT(idle_pause, 25'000U);
    EXPECT_TRUE(TryMakeArray<char>(stats.free_bytes / 4));
  }
}

}  // namespace
}  // namespace gc_test::operations_test

// GC and NoCollectScope: generations, figures and stress mode.

#include "fixture.hpp"

namespace gc_test::control_test {
namespace {

static_assert(GC::GetGenerationCount() >= 2);
static_assert(GC::GetMaxGeneration() == GC::GetGenerationCount() - 1);

constexpr int kOldest = GC::GetMaxGeneration();

std::size_t Collections(int generation) {
  return GC::GetStats().generations[generation].collections;
}

void ExpectFiguresAddUp() {
  const HeapStats stats = GC::GetStats();
  std::size_t used = 0;
  std::size_t capacity = 0;
  for (const HeapStats::Generation& generation : stats.generations) {
    EXPECT_LE(generation.used_bytes, generation.capacity_bytes);
    used += generation.used_bytes;
    capacity += generation.capacity_bytes;
  }
  EXPECT_EQ(used, stats.used_bytes);
  EXPECT_EQ(capacity, used + stats.free_bytes);
  EXPECT_LE(used, stats.peak_bytes);
  EXPECT_LE(stats.peak_bytes, capacity);
  EXPECT_LT(capacity, kHeapBytes);
  EXPECT_LE(stats.largest_free_bytes, stats.free_bytes);
  EXPECT_LE(GC::GetTotalBytesAllocated(), used);
}

HEAP_TEST(Generations, ASurvivorIsPromoted) {
  // Under stress a real-time heap is usually marking, and what it marks is old.
  if (current_kind == HeapKind::kRealTime) GC::SetStress(false);
  Pointer<Node> node;
  InOwnFrame([&] { node = Make<Node>(); });
  EXPECT_EQ(GC::GetGeneration(node), 0);
  for (int generation = 0; generation < kOldest; ++generation) GC::Collect(generation);
  EXPECT_EQ(GC::GetGeneration(node), kOldest);
}

HEAP_TEST(Generations, AYoungCollectionLeavesOldGarbage) {
  Pointer<Node> old;
  InOwnFrame([&] { old = Make<Node>(); });
  GC::Collect();
  Make<Node>();
  ASSERT_EQ(GC::GetGeneration(old), kOldest);
  old = nullptr;
  const std::size_t young_before = Collections(0);
  const std::size_t full_before = Collections(kOldest);
  GC::Collect(0);
  EXPECT_EQ(Counted::alive, 1);
  EXPECT_EQ(Collections(0), young_before + 1);
  EXPECT_EQ(Collections(kOldest), full_before);
  GC::Collect(kOldest);
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_EQ(Collections(0), young_before + 2);
  EXPECT_EQ(Collections(kOldest), full_before + 1);
}

HEAP_TEST(Generations, OnesThatDoNotExistAreClamped) {
  Make<Node>();
  GC::Collect(-1);
  EXPECT_EQ(Counted::alive, 0);
  const std::size_t before = Collections(kOldest);
  GC::Collect(kOldest + 5);
  EXPECT_EQ(Collections(kOldest), before + 1);
}

TEST(Generations, ShortLivedGarbageNeedsNoFullCollection) {
  const Heap<kHeapBytes> heap;
  const Pointer<Node> chain = MakeChain(100);
  for (int i = 0; i < 5000; ++i) Make<Node>();
  EXPECT_GT(Collections(0), 5U);
  EXPECT_EQ(Collections(kOldest), 0U);
  EXPECT_TRUE(IsChain(chain, 100));
}

HEAP_TEST(Figures, TotalBytesIsTheSumOfSizeof) {
  EXPECT_EQ(GC::GetTotalBytesAllocated(), 0U);
  const auto byte = Make<char>();
  const auto shorts = MakeArray<std::int16_t>(7);
  const auto doubles = MakeArray<double>(3);
  const auto empty = MakeArray<Node>(0);
  Pointer<Node> node = Make<Node>();
  node = nullptr;
  EXPECT_EQ(GC::GetTotalBytesAllocated(), 1 + 14 + 24 + sizeof(Node));
  GC::Collect();
  EXPECT_EQ(GC::GetTotalBytesAllocated(), 1U + 14U + 24U);
}

HEAP_TEST(Figures, StatsFollowTheObjects) {
  ExpectFiguresAddUp();
  Pointer<Node> chain = MakeChain(50);
  Pointer<char[]> large = MakeArray<char>(6 * kKiB);
  const HeapStats full = GC::GetStats();
  EXPECT_EQ(full.objects, 51U);
  EXPECT_GE(full.used_bytes, 6 * kKiB + 50 * sizeof(Node));
  ExpectFiguresAddUp();
  chain = nullptr;
  large = nullptr;
  GC::Collect();
  const HeapStats empty = GC::GetStats();
  EXPECT_EQ(empty.objects, 0U);
  EXPECT_EQ(empty.used_bytes, 0U);
  EXPECT_EQ(empty.peak_bytes, full.used_bytes);
  ExpectFiguresAddUp();
}

HEAP_TEST(Figures, ThePeakIncludesWhatWasNeverAskedAbout) {
  MakeArray<char>(8 * kKiB);
  GC::Collect();
  EXPECT_GE(GC::GetStats().peak_bytes, 8 * kKiB);
}

HEAP_TEST(Figures, LargestFreeIsTheLongestArrayThatFits) {
  const Pointer<Node> chain = MakeChain(150);
  const NoCollectScope scope;
  for (std::size_t largest; (largest = GC::GetStats().largest_free_bytes) != 0;) {
    EXPECT_FALSE(TryMakeArray<char>(largest + 1));
    ASSERT_TRUE(TryMakeArray<char>(largest));
  }
  ExpectFiguresAddUp();
}

TEST(Figures, AreZeroWithoutAHeap) {
  GC::SetStress(false);
  const HeapStats stats = RunWithHeap(GC::GetStats);
  EXPECT_EQ(stats.objects, 0U);
  EXPECT_EQ(stats.free_bytes, 0U);
  EXPECT_EQ(stats.largest_free_bytes, 0U);
  EXPECT_EQ(GC::GetTotalBytesAllocated(), 0U);
  EXPECT_TRUE(GC::Verify());
}

HEAP_TEST(NoCollectScope, TakesAllThatIsFreeAndMovesNothing) {
  const Pointer<Node> first = Make<Node>();
  const Place place = PlaceOf(first);
  const std::size_t collections = Collections(0);
  {
    const NoCollectScope outer;
    {
      const NoCollectScope inner;
    }
    int made = 1;
    while (TryMake<Node>()) ++made;
    EXPECT_EQ(Counted::alive, made);
    EXPECT_EQ(PlaceOf(first), place);
    EXPECT_EQ(Collections(0), collections);
    EXPECT_LT(GC::GetStats().free_bytes, 4 * sizeof(Node));
  }
  EXPECT_TRUE(TryMake<Node>());
  EXPECT_EQ(Survivors(), 1U);
}

TEST(Stress, CollectsAndMovesAtEveryAllocation) {
  const Heap<kHeapBytes> heap;
  const auto nodes = MakeArray<Pointer<Node>>(kBatch);
  for (int i = 0; i < kBatch; ++i) nodes[i] = Make<Node>();
  GC::SetStress(true);
  for (int round = 0; round < 6; ++round) {
    Place places[kBatch];
    for (int i = 0; i < kBatch; ++i) places[i] = PlaceOf(nodes[i]);
    InOwnFrame([] { Make<Node>(); });
    EXPECT_EQ(Counted::alive, kBatch + 1);
    int moved = 0;
    for (int i = 0; i < kBatch; ++i) moved += PlaceOf(nodes[i]) != places[i] ? 1 : 0;
    EXPECT_GE(moved, kMost);
  }
}

TEST(Stress, PoisonsWhatIsVacated) {
  const Heap<kHeapBytes> heap;
  static volatile std::uintptr_t disguised[kBatch];
  const auto arrays = MakeArray<Pointer<std::uint8_t[]>>(kBatch);
  InOwnFrame([&] {
    for (int i = 0; i < kBatch; ++i) arrays[i] = MakeArray<std::uint8_t>(20);
  });
  GC::SetStress(true);
  for (int round = 0; round < 6; ++round) {
    InOwnFrame([&] {
      for (int i = 0; i < kBatch; ++i)
        disguised[i] = ~reinterpret_cast<std::uintptr_t>(&arrays[i][19]);
    });
    InOwnFrame([] { Make<char>(); });
    int poisoned = 0;
    InOwnFrame([&] {
      for (int i = 0; i < kBatch; ++i) {
        const std::uint8_t left = *reinterpret_cast<const std::uint8_t*>(~disguised[i]);
        poisoned += left == 0xDB && arrays[i][19] == 0 ? 1 : 0;
      }
    });
    EXPECT_GE(poisoned, kMost);
  }
}

TEST(Stress, MovesObjectsWhateverStaysAboveThem) {
  for (const std::size_t distance : {kKiB / 4, kKiB, 4 * kKiB, 12 * kKiB}) {
    const Heap<kHeapBytes> heap({kKiB / 2, 0});
    Pointer<char[]> filler = MakeArray<char>(GC::GetStats().free_bytes - kKiB - distance);
    const Pin pin(MakeArray<char>(kKiB / 3));  // Too large for the nursery.
    filler = nullptr;
    GC::SetStress(true);
    const Pointer<Node> chain = MakeChain(kBatch);
    for (int round = 0; round < 4; ++round) {
      static Place before;
      InOwnFrame([&] { before = PlaceOf(chain->next->next->next->next); });
      InOwnFrame([] { Make<char>(); });
      InOwnFrame([&] { EXPECT_TRUE(PlaceOf(chain->next->next->next->next) != before); });
    }
  }
}

OWN_HEAP_TEST(Stress, MayTakeOneAllocationInSeveral) {
  const auto heap = NewHeap();
  GC::SetStress(true, 10);
  const Pointer<Node> chain = MakeChain(9);
  EXPECT_EQ(Collections(kOldest), 0U);
  Make<Node>();
  const std::size_t each = Collections(kOldest);
  EXPECT_GT(each, 0U);
  MakeChain(29);
  EXPECT_LE(Collections(kOldest), 4 * each + 2);
  EXPECT_EQ(Counted::alive, 9 + 29);
  GC::SetStress(true);
  Make<Node>();
  EXPECT_EQ(Counted::alive, 9 + 1);
}

HEAP_FAULT_TEST(Stress, OfNoAllocation, Fault::kBadHeapOptions) { GC::SetStress(true, 0); }

OWN_HEAP_TEST(Stress, EndsOnRequestAndWithTheHeap) {
  for (int life = 0; life < 2; ++life) {
    const auto heap = NewHeap();
    MakeChain(3);
    GC::SetStress(true);
    GC::SetStress(false);
    MakeChain(3);
    EXPECT_EQ(Collections(0), 0U);
    GC::SetStress(true);
  }
}

}  // namespace
}  // namespace gc_test::control_test

// Objects that stay in place must not waste the memory around them, or the collector's time.

#include "fixture.hpp"

namespace gc_test::placement_test {
namespace {

struct Fixture : Immovable {
  Pointer<Fixture> next;
  char state[6 * sizeof(void*)];
};

struct Display {
  Pointer<char[]> frame = TryMakeArray<char>(kHeapBytes / 3 * 2);
};

Pointer<Fixture> MakeFixtures(int count) {
  Pointer<Fixture> head;
  for (int i = 0; i < count; ++i) {
    const Pointer<Fixture> fixture = Make<Fixture>();
    fixture->next = head;
    head = fixture;
  }
  return head;
}

std::size_t Collections(int generation) {
  return GC::GetStats().generations[generation].collections;
}

HEAP_TEST(Placement, AConstructorCanAllocateTwoThirdsOfTheHeap) {
  test::Random random(2);
  for (int round = 0; round < 60; ++round) {
    for (std::uint32_t i = random.Below(6); i != 0; --i) MakeArray<char>(random.Below(kKiB));
    EXPECT_TRUE(Make<Display>()->frame);
  }
}

// High survival would grow the nursery past the middle, where `this` would then stay.
TEST(Placement, AProgramWithLargeObjectsKeepsItsNurserySmall) {
  const Heap<kHeapBytes> heap;
  test::Random random(4);
  for (int round = 0; round < 20; ++round) {
    InOwnFrame([] { EXPECT_TRUE(Make<Display>()->frame); });
    InOwnFrame([&] {
      Pointer<char[]> queue[16];
      for (std::uint32_t i = 200 + random.Below(100); i != 0; --i) {
        queue[i % 16] = MakeArray<char>(kKiB / 8);
      }
    });
  }
}

// They hold young objects, and only the default heap keeps those together.
DEFAULT_HEAP_TEST(Placement, StaleWordsInABufferLeaveALargeBlock) {
  const void* volatile stale[256];
  const auto kept = MakeArray<Pointer<Node>>(16);
  for (int i = 0; i < 256; ++i) {
    stale[i] = (kept[i % 16] = Make<Node>()).get();
    MakeArray<char>(kKiB / 8);
  }
  GC::SetStress(false);
  GC::Collect();
  EXPECT_GT(GC::GetStats().largest_free_bytes, GC::GetStats().free_bytes / 4 * 3);
  EXPECT_TRUE(stale[0] != nullptr);
}

HEAP_TEST(Placement, ARequestThatFitsTheFreeTotalSucceeds) {
  // Earlier tests have left addresses in static data and in `malloc`'s memory.
  const RamRange all_but_the_stack(nullptr, SIZE_MAX, RamRange::kNoPointers);
  const auto messages = MakeArray<Pointer<char[]>>(16);
  test::Random random(3);
  for (int step = 1; step <= 600; ++step) {
    InOwnFrame([&] { messages[random.Below(16)] = MakeArray<char>(random.Below(kKiB)); });
    if (step % 25 != 0) continue;
    // An array's header and length take two words, and its padding less than two more.
    const std::size_t length = GC::GetStats().free_bytes - 4 * sizeof(void*);
    InOwnFrame([length] { EXPECT_TRUE(TryMakeArray<char>(length)); });
  }
}

HEAP_TEST(Placement, AnObjectLargerThanTheNurseryWorks) {
  const std::size_t count = (GC::GetStats().generations[0].capacity_bytes + kKiB) / sizeof(void*);
  Pointer<Node> below = MakeChain(100);
  const auto table = MakeArray<Pointer<Node>>(count);
  below = nullptr;
  for (std::size_t i = count % 50; i <= count; i += 50) table[i != 0 ? i - 1 : 0] = MakeChain(2);
  Shake();
  EXPECT_EQ(table.size(), count);
  EXPECT_TRUE(IsChain(table[count - 1], 2));
}

HEAP_TEST(Placement, EveryGapIsUsedBeforeMemoryRunsOut) {
  Pointer<Fixture> all;
  while (const Pointer<Fixture> fixture = TryMake<Fixture>()) {
    fixture->next = all;
    all = fixture;
  }
  std::size_t gaps = 0;
  for (Pointer<Fixture> at = all; at && at->next; at = at->next, ++gaps) at->next = at->next->next;

  // Stress mode would make filling them take the square of their number.
  GC::SetStress(false);
  struct Link {
    Pointer<Link> next;
  };
  Pointer<Link> links;
  while (const Pointer<Link> link = TryMake<Link>(links)) links = link;
  EXPECT_GT(gaps, 100U);
  EXPECT_EQ(GC::GetStats().free_bytes, 0U);
}

HEAP_TEST(Placement, CompactionFillsTheGapBelowAnObjectThatStays) {
  Pointer<char[]> hole;
  Pin<char[]> pin;
  InOwnFrame([&] {
    const NoCollectScope side_by_side;
    hole = MakeArray<char>(4 * kKiB);
    pin = Pin(MakeArray<char>(3 * kKiB));
  });
  Pointer<Node> chain;
  InOwnFrame([&] { chain = MakeChain(static_cast<int>(3 * kKiB / (sizeof(Node) + 12))); });
  GC::Collect();
  hole = nullptr;
  const std::size_t tables = current_kind == HeapKind::kRealTime ? kKiB / 4 : 0;
  InOwnFrame([tables] { EXPECT_TRUE(TryMakeArray<char>(7 * kKiB - tables)); });
}

TEST(Placement, ImmovableObjectsDoNotClogTheNursery) {
  const Heap<kHeapBytes> heap({2 * kKiB, 0});
  const Pointer<Fixture> fixtures = MakeFixtures(100);
  for (int i = 0; i < 100; ++i) MakeArray<char>(kKiB / 5);
  EXPECT_LE(Collections(0), 15U);
  EXPECT_LE(Collections(1), 1U);
}

TEST(Placement, PinnedObjectsDoNotClogTheNursery) {
  const Heap<kHeapBytes> heap({2 * kKiB, 0});
  Pin<char[]> pins[64];
  for (Pin<char[]>& pin : pins) pin = MakeArray<char>(kKiB / 32);
  for (int i = 0; i < 100; ++i) MakeArray<char>(kKiB / 5);
  EXPECT_LE(Collections(0), 20U);
  EXPECT_LE(Collections(1), 2U);
}

TEST(Placement, AnImmovableObjectDoesNotStopPromotion) {
  const Heap<kHeapBytes> heap;
  Pointer<char[]> hole = MakeArray<char>(3 * kKiB);
  const Pointer<Fixture> fixture = MakeFixtures(1);
  hole = nullptr;
  GC::Collect();
  const Pointer<Node> chain = MakeChain(300);
  for (int i = 0; i < 4000; ++i) Make<Node>();
  EXPECT_LE(Collections(1), 2U);
  int old = 0;
  for (Pointer<Node> node = chain; node; node = node->next) old += GC::GetGeneration(node);
  EXPECT_GE(old, 290);  // Stale words may hold a few.
}

TEST(Placement, AMostlyLiveHeapStillCollectsOnlyTheYoung) {
  for (const std::size_t percent : {60U, 70U, 80U}) {
    const Heap<kHeapBytes> heap;
    const std::size_t wanted = GC::GetStats().free_bytes / 100 * percent;
    Pointer<Node> chain;
    while (GC::GetStats().used_bytes < wanted) chain = Make<Node>(0, chain);
    GC::Collect();
    const std::size_t before = Collections(1);
    for (int i = 0; i < 3000; ++i) Make<Node>();
    EXPECT_LE(Collections(1), before + 1);
  }
}

}  // namespace
}  // namespace gc_test::placement_test

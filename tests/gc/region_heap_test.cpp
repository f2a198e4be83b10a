// RegionHeap: a heap in memory that is found at run time.

#include <algorithm>
#include <cstddef>
#include <new>
#include <type_traits>

#include "fixture.hpp"

namespace gc_test::region_heap_test {
namespace {

static_assert(!std::is_copy_constructible_v<RegionHeap>);
static_assert(!std::is_copy_assignable_v<RegionHeap>);

constexpr std::size_t kMargin = 64;
constexpr unsigned char kPaint = 0xC3;
alignas(64) unsigned char ram[kMargin + kHeapBytes + kMargin];

RegionHeap NewRegion(void* begin, std::size_t bytes, HeapOptions options = {}) {
  return NewRegionHeapOfKind(current_kind, begin, bytes, options);
}

bool IsPainted(const unsigned char* begin, const unsigned char* end) {
  return std::all_of(begin, end, [](unsigned char byte) { return byte == kPaint; });
}

// Writes every byte that the heap will give.
void FillToTheBrim() {
  struct Page {
    Pointer<Page> next;
    Pointer<char[]> bytes;
  };
  Pointer<Page> pages;
  while (const Pointer<Page> page = TryMake<Page>(pages, nullptr)) {
    pages = page;
    page->bytes = TryMakeArray<char>(std::min(GC::GetStats().largest_free_bytes, kKiB / 2));
  }
  EXPECT_LT(GC::GetFreeBytes(), 4 * sizeof(Page));
  EXPECT_TRUE(GC::Verify());
}

OWN_HEAP_TEST(RegionHeap, StaysInsideARegionOfAnyAlignmentAndLength) {
  for (std::size_t shift = 0; shift < 17; ++shift) {
    std::fill(std::begin(ram), std::end(ram), kPaint);
    unsigned char* const begin = ram + kMargin + shift;
    const std::size_t bytes = 2048 + 5 * shift;
    {
      const RegionHeap heap = NewRegion(begin, bytes);
      const Pointer<std::max_align_t> aligned = Make<std::max_align_t>();
      EXPECT_EQ(reinterpret_cast<std::uintptr_t>(aligned.get()) % alignof(std::max_align_t), 0U);
      FillToTheBrim();
      GC::Collect();
    }
    EXPECT_TRUE(IsPainted(ram, begin));
    EXPECT_TRUE(IsPainted(begin + bytes, std::end(ram)));
  }
}

// As the statics on either side of a static Heap do.
OWN_HEAP_TEST(RegionHeap, RootsMayTouchBothOfItsEnds) {
  struct Crowded {
    Pointer<Node> below[3];
    unsigned char region[4 * kKiB];
    Pointer<Node> above[3];
  };
  for (std::size_t shift = 0; shift < 32 * sizeof(void*); shift += 7 * sizeof(void*)) {
    Crowded& crowded = *::new (ram + shift) Crowded;
    const RegionHeap heap = NewRegion(crowded.region, sizeof crowded.region);
    for (int i = 0; i < 3; ++i) crowded.below[i] = MakeChain(2), crowded.above[i] = MakeChain(2);
    Shake();
    EXPECT_EQ(Counted::alive, 12);
  }
}

OWN_HEAP_TEST(RegionHeap, HasTheRoomOfAHeapOfItsSize) {
  std::size_t of_a_heap = 0;
  {
    const auto heap = NewHeap();
    of_a_heap = GC::GetFreeBytes();
  }
  const RegionHeap heap = NewRegion(ram, kHeapBytes);
  EXPECT_GE(GC::GetFreeBytes() + 4 * sizeof(void*), of_a_heap);
}

OWN_HEAP_TEST(RegionHeap, CollectsAndMoves) {
  const RegionHeap heap = NewRegion(ram + 1, kHeapBytes);
  const Pointer<Node> chain = MakeChain(30);
  Shake();
  EXPECT_TRUE(IsChain(chain, 30));
  EXPECT_GE(CountMoves<Node>(), kMost);
}

OWN_HEAP_TEST(RegionHeap, OnTheStackDoesNotHoldItsOwnObjects) {
  unsigned char local[kHeapBytes];
  const RegionHeap heap = NewRegion(local, sizeof local);
  EXPECT_GE(CountMoves([]() -> Pointer<void> { return MakeChain(2); }), kMost);
}

OWN_HEAP_TEST(RegionHeap, ItsEndDestroysEveryObjectAndNullsEveryPointer) {
  Pointer<Node> chain;
  {
    const RegionHeap heap = NewRegion(ram, kHeapBytes);
    chain = MakeChain(3);
  }
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_FALSE(chain);
}

TEST(RegionHeap, TakesTheOptionsOfAHeap) {
  const RegionHeap heap(ram, kHeapBytes, {2 * kKiB, 0});
  EXPECT_EQ(GC::GetStats().generations[0].capacity_bytes, 2 * kKiB);
}

OWN_HEAP_FAULT_TEST(BadRegion, TooSmall, Fault::kBadHeapOptions) { NewRegion(ram, 2047); }
OWN_HEAP_FAULT_TEST(BadRegion, Empty, Fault::kBadHeapOptions) { NewRegion(ram + 1, 0); }
OWN_HEAP_FAULT_TEST(BadRegion, TooLarge, Fault::kBadHeapOptions) { NewRegion(ram, (16 << 20) + 1); }
OWN_HEAP_FAULT_TEST(BadRegion, Null, Fault::kBadHeapOptions) { NewRegion(nullptr, 4096); }

// What `end - begin` gives when the linker left no room.
OWN_HEAP_FAULT_TEST(BadRegion, Negative, Fault::kBadHeapOptions) {
  NewRegion(ram, std::size_t{0} - 64);
}

OWN_HEAP_FAULT_TEST(BadRegion, WrapsAroundTheAddressSpace, Fault::kBadHeapOptions) {
  NewRegion(reinterpret_cast<void*>(std::uintptr_t{0} - 1024), 4096);
}

OWN_HEAP_FAULT_TEST(BadRegion, RootsFillIt, Fault::kBadHeapOptions) {
  NewRegion(ram, 4096, {0, 4090});
}

HEAP_FAULT_TEST(SecondHeap, InARegion, Fault::kSecondHeap) { NewRegion(ram, 4096); }

}  // namespace
}  // namespace gc_test::region_heap_test

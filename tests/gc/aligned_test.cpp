// MakeAlignedArray, and types that need more alignment than `max_align_t`.

#include <algorithm>
#include <cstring>
#include <limits>

#include "fixture.hpp"

namespace gc_test::aligned_test {
namespace {

constexpr std::size_t kLine = 64;

struct alignas(kLine) Descriptor : Counted {
  Descriptor() { Allocating(0); }
  Pointer<Node> payload;
};

[[gnu::noinline]] std::size_t Misalignment(const void* address, std::size_t alignment) {
  const volatile auto bits = reinterpret_cast<std::uintptr_t>(address);
  return bits % alignment;
}

// What invalidating a cache does to every line that the elements touch.
void InvalidateLines(const Pointer<char[]>& buffer, std::size_t line) {
  std::memset(buffer.data(), 0xEE, (buffer.size() + line - 1) / line * line);
}

HEAP_TEST(AlignedArray, StartsOnEveryPowerOfTwo) {
  for (std::size_t alignment = 1; alignment <= 2048; alignment *= 2) {
    const Pointer<char[]> before = MakeArray<char>(alignment % 23);
    const Pointer<char[]> bytes = MakeAlignedArray<char>(5, alignment);
    const Pointer<double[]> doubles = TryMakeAlignedArray<double>(3, alignment);
    EXPECT_EQ(Misalignment(bytes.data(), alignment), 0U);
    EXPECT_EQ(Misalignment(doubles.data(), std::max(alignment, alignof(double))), 0U);
    EXPECT_EQ(bytes.size(), 5U);
    EXPECT_EQ(doubles.end() - doubles.begin(), 3);
    EXPECT_TRUE(GC::Verify());
  }
}

HEAP_TEST(AlignedArray, SharesNoLineWithAnythingElse) {
  for (const std::size_t line : {16U, 32U, 128U}) {
    Pointer<char[]> buffers[6];
    Pointer<Node> chain;
    int length = 0;
    for (std::size_t i = 0; i < 6; ++i) {
      buffers[i] = MakeAlignedArray<char>(1 + i * line / 3, line);
      for (int j = 0; j < 8; ++j) chain = Make<Node>(++length, chain);
    }
    for (int round = 0; round < 2; ++round) {
      for (const Pointer<char[]>& buffer : buffers) InvalidateLines(buffer, line);
      EXPECT_TRUE(GC::Verify());
      Shake();  // Compaction packs the Nodes into whatever counts as free.
    }
    EXPECT_TRUE(IsChain(chain, length));
    for (std::size_t i = 0; i < 6; ++i) EXPECT_EQ(buffers[i].size(), 1 + i * line / 3);
  }
}

HEAP_TEST(AlignedArray, NeverMoves) {
  EXPECT_EQ(CountMoves([]() -> Pointer<void> { return MakeAlignedArray<int>(3, 32).data(); }), 0);
  EXPECT_EQ(CountMoves([]() -> Pointer<void> { return MakeAlignedArray<int>(3, 4).data(); }), 0);
}

HEAP_TEST(AlignedArray, IsValueInitialisedInUsedMemory) {
  for (int round = 0; round < 10; ++round) {
    for (char& byte : MakeAlignedArray<char>(100, 32)) EXPECT_TRUE(std::exchange(byte, 1) == 0);
    GC::Collect();
  }
}

HEAP_TEST(AlignedArray, IsTracedAndDestroyedLikeAnyOther) {
  Pointer<Node[]> nodes = MakeAlignedArray<Node>(5, kLine);
  nodes[4].next = MakeChain(2);
  Shake();
  EXPECT_TRUE(IsChain(nodes[4].next, 2));
  EXPECT_EQ(GC::GetTotalBytesAllocated(), 7 * sizeof(Node));
  nodes = nullptr;
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_EQ(GC::GetStats().used_bytes, 0U);
}

HEAP_TEST(AlignedArray, MayBeEmpty) {
  const Pointer<int[]> empty = MakeAlignedArray<int>(0, kLine);
  const Pointer<Node> neighbour = Make<Node>();
  Shake();
  EXPECT_TRUE(empty);
  EXPECT_EQ(empty.size(), 0U);
}

HEAP_TEST(AlignedArray, ThatCannotFitIsOutOfMemory) {
  constexpr std::size_t kMax = std::numeric_limits<std::size_t>::max();
  const test::ToleratedFault fault(Fault::kOutOfMemory);
  for (const std::size_t count : {kHeapBytes, kMax, kMax - kLine, kMax / 4 + 1}) {
    EXPECT_FALSE(TryMakeAlignedArray<int>(count, kLine));
  }
  EXPECT_FALSE(TryMakeAlignedArray<char>(1, kHeapBytes));
  EXPECT_FALSE(TryMakeAlignedArray<char>(1, kMax / 2 + 1));
  EXPECT_EQ(fault.count(), 0);
  EXPECT_FALSE(MakeAlignedArray<char>(kHeapBytes, kLine));
  EXPECT_EQ(fault.count(), 1);
}

HEAP_TEST(AlignedArray, FitsAHoleThatHasNoRoomToSpare) {
  GC::SetStress(false);
  Pointer<char[]> buffers[kHeapBytes / 512];
  std::size_t count = 0;
  while ((buffers[count] = TryMakeAlignedArray<char>(512, 256))) ++count;
  buffers[count / 2] = nullptr;
  EXPECT_TRUE(TryMakeAlignedArray<char>(512, 256));
}

// Eight buffers and sixty small objects are replaced at random, so the live data stays bounded.
OWN_HEAP_TEST(AlignedArray, ASoakLosesNoMemoryToPadding) {
  const auto heap = NewHeap();
  const std::size_t empty = GC::GetFreeBytes();
  InOwnFrame([empty] {
    test::Random random(5);
    Pointer<char[]> buffers[8];
    const auto small = MakeArray<Pointer<char[]>>(60);
    for (int step = 1; step <= 6000; ++step) {
      small[random.Below(60)] = MakeArray<char>(random.Below(40));
      if (step % 3 != 0) continue;
      const std::size_t alignment = std::size_t{32} << random.Below(4);
      buffers[random.Below(8)] = MakeAlignedArray<char>(1 + random.Below(400), alignment);
    }
    GC::Collect();

    // A buffer may take the line before it and the rest of its last; any object, four words.
    const std::size_t overhead = 8 * 2 * 256 + GC::GetStats().objects * 4 * sizeof(void*);
    EXPECT_GE(GC::GetFreeBytes(), empty - GC::GetTotalBytesAllocated() - overhead);

    // Only the buffers split it, so one of nine pieces has a ninth.
    EXPECT_TRUE(TryMakeArray<char>(GC::GetFreeBytes() / 9));
  });
  GC::Collect();
  EXPECT_EQ(GC::GetFreeBytes(), empty);
}

HEAP_FAULT_TEST(BadAlignment, Zero, Fault::kBadHeapOptions) { MakeAlignedArray<char>(1, 0); }

HEAP_FAULT_TEST(BadAlignment, NotAPowerOfTwoEvenInATry, Fault::kBadHeapOptions) {
  TryMakeAlignedArray<char>(1, 48);
}

HEAP_TEST(Overaligned, IsHonouredByEveryWayOfMaking) {
  for (std::size_t padding = 0; padding < kLine; padding += 24) {
    const Pointer<char[]> before = MakeArray<char>(padding);
    const Pointer<Descriptor> made = Make<Descriptor>();
    const Pointer<const Descriptor> tried = TryMake<const Descriptor>();
    const Pointer<Descriptor[]> array = MakeArray<Descriptor>(2);
    const Pointer<Descriptor[]> weaker = MakeAlignedArray<Descriptor>(1, 8);
    Pointer<Descriptor> classic = new (classic) Descriptor;
    Shake();
    EXPECT_EQ(Misalignment(made.get(), kLine), 0U);
    EXPECT_EQ(Misalignment(tried.get(), kLine), 0U);
    EXPECT_EQ(Misalignment(array.data(), kLine), 0U);
    EXPECT_EQ(Misalignment(weaker.data(), kLine), 0U);
    EXPECT_EQ(Misalignment(classic.get(), kLine), 0U);
    EXPECT_EQ(Counted::alive, 6);
  }
}

HEAP_TEST(Overaligned, NeverMoves) {
  EXPECT_EQ(CountMoves<Descriptor>(), 0);
  EXPECT_EQ(CountMoves([]() -> Pointer<void> { return MakeArray<Descriptor>(1).data(); }), 0);
  EXPECT_EQ(CountMoves([] {
              Pointer<void> classic = new (classic) Descriptor;
              return classic;
            }),
            0);
}

HEAP_TEST(Overaligned, IsTracedAndDestroyedLikeAnyOther) {
  Pointer<Descriptor> one = Make<Descriptor>();
  Pointer<Descriptor[]> ring = MakeArray<Descriptor>(3);
  one->payload = MakeChain(2);
  ring[2].payload = MakeChain(1);
  Shake();
  EXPECT_TRUE(IsChain(one->payload, 2));
  EXPECT_TRUE(IsChain(ring[2].payload, 1));
  EXPECT_EQ(GC::GetTotalBytesAllocated(), 4 * sizeof(Descriptor) + 3 * sizeof(Node));
  one = nullptr;
  ring = nullptr;
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
}

}  // namespace
}  // namespace gc_test::aligned_test

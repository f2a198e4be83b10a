// GC::GetFreeBytes and OnLowMemory.

#include "fixture.hpp"
#include "tenure/hooks.hpp"

namespace gc_test::low_memory_test {
namespace {

bool (*hook)() = nullptr;
int calls = 0;
std::size_t requested = 0;

struct Entry : Counted {
  Pointer<Entry> next;
  char text[kKiB / 2];
};
Pointer<Entry> cache;

// Fills the heap with a cache, and answers OnLowMemory with `answer` for as long as it exists.
class FullCache {
 public:
  explicit FullCache(bool (*answer)()) {
    while (const Pointer<Entry> entry = TryMake<Entry>()) {
      entry->next = cache;
      cache = entry;
    }
    hook = answer;
    calls = 0;
  }
  ~FullCache() { hook = nullptr; }
};

bool DropAll() {
  cache = nullptr;
  return true;
}

bool DropOne() {
  if (!cache) return false;
  cache = cache->next;
  return true;
}

HEAP_TEST(FreeBytes, AreThoseOfTheStatistics) {
  test::Random random(6);
  Pointer<char[]> kept[12];
  for (int step = 1; step <= 300; ++step) {
    kept[random.Below(12)] = MakeArray<char>(random.Below(step % 16 == 0 ? kKiB : 40));
    if (step % 70 == 0) GC::Collect(step / 70 % 2);
    const std::size_t free_bytes = GC::GetFreeBytes();
    EXPECT_EQ(free_bytes, GC::GetStats().free_bytes);
  }
}

OWN_HEAP_TEST(FreeBytes, AreZeroWithoutAHeap) {
  EXPECT_EQ(GC::GetFreeBytes(), 0U);
  {
    const auto heap = NewHeap();
    Make<int>();
    EXPECT_GT(GC::GetFreeBytes(), kHeapBytes / 4 * 3);
  }
  EXPECT_EQ(GC::GetFreeBytes(), 0U);
}

HEAP_TEST(FreeBytes, NeverCountALiveObjectDuringACollection) {
  struct Gauge {
    ~Gauge() { *seen = GC::GetFreeBytes(); }
    std::size_t* seen;
  };
  for (const int generation : {0, 1}) {
    const Pointer<Node> chain = MakeChain(60);
    std::size_t seen = 0;
    Make<Gauge>(&seen);
    const std::size_t before = GC::GetFreeBytes();
    GC::Collect(generation);
    EXPECT_GE(seen, before);
    EXPECT_LE(seen, GC::GetFreeBytes());
  }
}

HEAP_TEST(LowMemory, IsNotAskedWhileCollectingIsEnough) {
  const FullCache full(DropAll);
  cache = nullptr;
  EXPECT_TRUE(MakeArray<char>(8 * kKiB));
  EXPECT_EQ(calls, 0);
}

HEAP_TEST(LowMemory, DroppingACacheLetsEveryKindOfAllocationSucceed) {
  struct Frame {
    char pixels[2 * kKiB];
  };
  using Attempt = bool (*)();
  const Attempt attempts[] = {
      [] { return Make<Frame>() != nullptr; },
      [] { return TryMake<Frame>() != nullptr; },
      [] { return TryMakeArray<Frame>(1) != nullptr; },
      [] { return MakeAlignedArray<Frame>(1, 64) != nullptr; },
      [] {
        Pointer<Frame> frame = new (frame) Frame;
        return frame != nullptr;
      },
  };
  for (const Attempt attempt : attempts) {
    const FullCache full(DropAll);
    EXPECT_TRUE(attempt());
    EXPECT_EQ(calls, 1);
    EXPECT_EQ(Counted::alive, 0);
    EXPECT_GE(requested, sizeof(Frame));
    EXPECT_LE(requested, sizeof(Frame) + 2 * 64);
  }
}

HEAP_TEST(LowMemory, IsAskedAgainWhileThatHelps) {
  const FullCache full(DropOne);
  EXPECT_TRUE(TryMakeArray<Entry>(6));
  EXPECT_GE(calls, 5);
  EXPECT_TRUE(cache);
}

HEAP_TEST(LowMemory, IsNotAskedAgainIfItFreedNothing) {
  const FullCache full([] { return true; });
  EXPECT_FALSE(TryMakeArray<Entry>(2));
  EXPECT_EQ(calls, 1);
}

HEAP_TEST(LowMemory, GivingFalseIsOutOfMemory) {
  const FullCache full([] { return false; });
  const test::ToleratedFault fault(Fault::kOutOfMemory);
  EXPECT_FALSE(MakeArray<Entry>(2));
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(fault.count(), 1);
}

HEAP_TEST(LowMemory, KeepsItsCacheForARequestThatCouldNeverFit) {
  const FullCache full(DropAll);
  EXPECT_FALSE(TryMakeArray<char>(2 * kHeapBytes));
  EXPECT_TRUE(cache);
}

HEAP_TEST(LowMemory, IsNotAskedInANoCollectScope) {
  const FullCache full(DropAll);
  const NoCollectScope scope;
  EXPECT_FALSE(TryMakeArray<Entry>(2));
  EXPECT_EQ(calls, 0);
}

HEAP_TEST(LowMemory, LeavesAHalfBuiltObjectWhole) {
  struct Screen : Counted {
    FullCache full{DropAll};
    Pointer<char[]> frame = MakeArray<char>(4 * kKiB);
    int after = 5;
  };
  Pointer<Screen> screen = Make<Screen>();
  EXPECT_EQ(screen->frame.size(), 4 * kKiB);
  EXPECT_EQ(screen->after, 5);
  EXPECT_EQ(Counted::alive, 1);
}

HEAP_FAULT_TEST(LowMemory, MayNotAllocate, Fault::kHeapInDestructor) {
  const FullCache full([] { return TryMakeArray<Entry>(2) != nullptr; });
  TryMakeArray<Entry>(2);
}

}  // namespace
}  // namespace gc_test::low_memory_test

bool tenure::OnLowMemory(std::size_t bytes) {
  using namespace gc_test::low_memory_test;
  if (hook == nullptr) return false;
  ++calls;
  requested = bytes;
  return hook();
}

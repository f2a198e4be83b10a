// Heap<Bytes>: its sizes, its options, its room for roots, and its end.

#include <new>

#include "fixture.hpp"

namespace gc_test::heap_test {
namespace {

Pointer<Node> global;
WeakPointer<Node> weak_global;

// Fills the heap, drops the newer half, and fills it again.
void FillTwice(std::size_t bytes, std::size_t percent_usable) {
  EXPECT_GT(GC::GetStats().free_bytes, bytes / 100 * percent_usable);
  struct Page {
    Pointer<Page> next;
    Pointer<std::size_t[]> words;
  };
  const std::size_t length = bytes / (400 * sizeof(void*)) + 1;
  Pointer<Page> head;
  std::size_t count = 0;
  for (int round = 0; round < 2; ++round) {
    for (std::size_t drop = count / 2; drop != 0; --drop, --count) head = head->next;
    while (const auto page = TryMake<Page>(head, TryMakeArray<std::size_t>(length))) {
      if (!page->words) break;
      page->words[length - 1] = count++;
      head = page;
    }
    EXPECT_TRUE(GC::Verify());
    EXPECT_GT(GC::GetStats().used_bytes, 9 * GC::GetStats().free_bytes);
  }
  for (; head; head = head->next) EXPECT_EQ(head->words[length - 1], --count);
  EXPECT_EQ(count, 0U);
  EXPECT_EQ(Survivors(), 0U);
}

template <std::size_t Bytes>
void FillStaticHeap(std::size_t percent_usable, bool stress = false) {
  alignas(Heap<Bytes>) static unsigned char storage[sizeof(Heap<Bytes>)];
  static_assert(sizeof(storage) < Bytes + 64, "a Heap takes the RAM that it is given");
  auto* const heap = ::new (storage) Heap<Bytes>(NewHeap<Bytes>());
  GC::SetStress(stress);
  FillTwice(Bytes, percent_usable);
  heap->~Heap();
}

// Each level has its root in a different run of 32 words.
[[gnu::noinline]] int Descend(int depth) {
  volatile char buffer[32 * sizeof(void*)];
  buffer[0] = 1;
  const Pointer<Node> node = Make<Node>(depth);
  if (depth == 1) GC::Collect();
  const int below = depth > 1 ? Descend(depth - 1) : 0;
  return below + (node->value == depth ? buffer[0] : 0);
}

OWN_HEAP_TEST(HeapSize, Smallest) {
  FillStaticHeap<2048>(70);
  FillStaticHeap<2048>(70, true);
}

OWN_HEAP_TEST(HeapSize, Odd) {
  FillStaticHeap<2049>(70);
  FillStaticHeap<5003>(80, true);
}

OWN_HEAP_TEST(HeapSize, Large) { FillStaticHeap<300 * 1024>(88); }

#ifdef __unix__
// As static data, this much would slow the search for raw pointers in every other test.
TEST(HeapSize, Largest) {
  auto* const heap = new Heap<16 << 20>;
  FillTwice(16 << 20, 88);
  delete heap;
}

TEST(HeapSize, TheLargestHoldsOneArrayOfPointers) {
  auto* const heap = new Heap<16 << 20>;
  const auto table = MakeArray<Pointer<Node>>((14 << 20) / sizeof(void*));
  for (std::size_t i = 0; i < table.size(); i += 1000) table[i] = Make<Node>(1);
  GC::Collect(0);
  EXPECT_EQ(Survivors(), 1 + (table.size() + 999) / 1000);
  EXPECT_TRUE(GC::Verify());
  delete heap;
}
#endif

OWN_HEAP_TEST(Heap, AsALocalDoesNotHoldItsOwnObjects) {
  for (const bool stress : {false, true}) {
    const auto heap = NewHeap();
    GC::SetStress(stress);
    EXPECT_GE(CountMoves([]() -> Pointer<void> { return MakeChain(2); }), kMost);
  }
}

OWN_HEAP_TEST(Heap, ItsEndDestroysEveryObjectAndNullsEveryPointer) {
  Pointer<Node> local;
  Pointer<Node[]> array;
  {
    const auto heap = NewHeap();
    weak_global = global = MakeChain(3);
    GC::Collect();
    array = MakeArray<Node>(4);
    local = MakeChain(2);
    local->next->next = local;
    Make<Node>();
  }
  EXPECT_EQ(Counted::alive, 0);
  EXPECT_FALSE(local);
  EXPECT_FALSE(array);
  EXPECT_FALSE(global);
  EXPECT_FALSE(weak_global.Lock());

  const auto next = NewHeap<2048>();
  global = local = MakeChain(2);
  EXPECT_EQ(Survivors(), 2U);
  EXPECT_LT(GC::GetStats().peak_bytes, 100U);
}

OWN_HEAP_TEST(Heap, AnIteratorMayOutliveIt) {
  decltype(Pointer<int[]>().begin()) iterator;
  for (int life = 0; life < 2; ++life) {
    const auto heap = NewHeap<2048>();
    GC::Collect();
    iterator = MakeArray<int>(3).begin();
    EXPECT_EQ(*iterator, 0);
    EXPECT_TRUE(GC::Verify());
  }
}

OWN_HEAP_TEST(Heap, ItsEndReleasesAPinInACollectedObject) {
  {
    const auto heap = NewHeap<2048>();
    global = Make<Node>();
    const auto holder = Make<Pin<Node>>(global);
  }
  EXPECT_EQ(Counted::alive, 0);
}

TEST(HeapOptions, NurseryBytesSetHowOftenTheYoungAreCollected) {
  for (const std::size_t nursery : {kKiB, 4 * kKiB}) {
    const Heap<kHeapBytes> heap({nursery, 0});
    EXPECT_EQ(GC::GetStats().generations[0].capacity_bytes, nursery);
    for (int i = 0; i < 40 * 16; ++i) MakeArray<char>(kKiB / 16 - 2 * sizeof(void*));
    const std::size_t collections = GC::GetStats().generations[0].collections;
    EXPECT_GE(collections + 1, 40 * kKiB / nursery);
    EXPECT_LE(collections, 44 * kKiB / nursery);
  }
}

OWN_HEAP_TEST(HeapOptions, TheSmallestNurseryWorks) {
  for (const std::size_t nursery : {1U, 9U, 17U}) {
    const auto heap = NewHeap({nursery, 0});
    const Pointer<Node> chain = MakeChain(40);
    Shake();
    EXPECT_TRUE(IsChain(chain, 40));
  }
}

OWN_HEAP_TEST(HeapOptions, RootBytesMakeRoomForMoreRoots) {
  const auto heap = NewHeap<8 * kKiB>({0, 110 * 2 * sizeof(void*)});
  EXPECT_EQ(Descend(100), 100);
}

OWN_HEAP_TEST(HeapOptions, ByDefaultAreEnoughForADeepRecursionAndALongArray) {
  const auto heap = NewHeap<64 * kKiB>();
  Pointer<Node> roots[1000];
  for (Pointer<Node>& root : roots) root = Make<Node>(1);
  EXPECT_EQ(Descend(100), 100);
  EXPECT_EQ(Survivors(), 1000U);
}

}  // namespace
}  // namespace gc_test::heap_test

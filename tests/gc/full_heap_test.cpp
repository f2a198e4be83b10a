// What allocates nothing works in a full heap, although each iterator and each copy is a root.

#include <algorithm>
#include <numeric>

#include "fixture.hpp"
#include "tenure/containers.hpp"

namespace gc_test::full_heap_test {
namespace {

constexpr int kCount = 100;
constexpr int kSum = kCount * (kCount - 1) / 2;

int Shuffled(int index) { return index * 37 % kCount; }

struct Filler {
  Pointer<Filler> next;
};

Pointer<Filler> FillTheHeap() {
  Pointer<Filler> fillers;
  while (const Pointer<Filler> filler = TryMake<Filler>(fillers)) fillers = filler;
  return fillers;
}

// Runs `use` in a heap that is full of live objects, and then in one that is full of garbage.
template <typename Use>
void InAFullHeap(Use use) {
  for (const bool is_garbage : {false, true}) {
    Pointer<Filler> fillers = FillTheHeap();
    if (is_garbage) fillers = nullptr;
    use();
    EXPECT_TRUE(GC::Verify());
  }
}

OWN_HEAP_TEST(FullHeap, NumbersAreSorted) {
  const auto heap = NewHeap<20 * kKiB>();
  Vector<int> numbers(kCount);
  InAFullHeap([&] {
    int index = 0;
    for (int& number : numbers) number = Shuffled(index++);
    std::sort(numbers.begin(), numbers.end());
    for (index = 0; index < kCount; ++index) EXPECT_EQ(numbers.begin()[index], index);
  });
}

OWN_HEAP_TEST(FullHeap, PointersAreSorted) {
  const auto heap = NewHeap<20 * kKiB>();
  Deque<Pointer<int>> numbers;
  for (int i = 0; i < kCount; ++i) numbers.push_back(Make<int>());
  InAFullHeap([&] {
    int index = 0;
    for (const Pointer<int>& number : numbers) *number = Shuffled(index++);
    std::sort(numbers.begin(), numbers.end(),
              [](const Pointer<int>& a, const Pointer<int>& b) { return *a < *b; });
    for (index = 0; index < kCount; ++index) EXPECT_EQ(*numbers.begin()[index], index);
  });
}

OWN_HEAP_TEST(FullHeap, KeyedContainersAreIterated) {
  const auto heap = NewHeap();
  HashSet<int> table;
  TreeSet<int> tree;
  for (int i = 0; i < kCount; ++i) {
    table.insert(Shuffled(i));
    tree.insert(Shuffled(i));
  }
  InAFullHeap([&] {
    EXPECT_EQ(std::accumulate(table.begin(), table.end(), 0), kSum);
    EXPECT_EQ(std::accumulate(tree.rbegin(), tree.rend(), 0), kSum);
  });
}

// Each level needs a page of the root table, and allocates nothing that would start a collection.
[[gnu::noinline]] int CopyAtDepth(int depth, const Pointer<Node>& node) {
  volatile char line[32 * sizeof(void*)];
  line[0] = 1;
  const Pointer<Node> copy = node;  // NOLINT(performance-unnecessary-copy-initialization)
  const int below = depth > 1 ? CopyAtDepth(depth - 1, copy) : 0;
  return below + (IsChain(copy, 2) ? line[0] : 0);
}

OWN_HEAP_TEST(FullHeap, OfGarbageHasRoomForRoots) {
  const auto heap = NewHeap<20 * kKiB>();
  const Pointer<Node> node = MakeChain(2);
  FillTheHeap();
  EXPECT_EQ(CopyAtDepth(200, node), 200);
  EXPECT_EQ(Survivors(), 2U);
}

OWN_HEAP_TEST(FullHeap, OfGarbageHasRoomForRootsInStaticData) {
  static struct {
    Pointer<Node> root;
    void* distance[32];
  } scattered[100];
  const auto heap = NewHeap<20 * kKiB>();
  const Pointer<Node> node = MakeChain(2);
  FillTheHeap();
  for (auto& each : scattered) each.root = node;
  EXPECT_EQ(Survivors(), 2U);
  for (auto& each : scattered) EXPECT_TRUE(IsChain(std::exchange(each.root, nullptr), 2));
}

}  // namespace
}  // namespace gc_test::full_heap_test

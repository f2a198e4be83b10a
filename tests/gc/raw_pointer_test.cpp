// A raw pointer is valid for as long as its object lives, wherever it is kept. Each test also shows
// that objects without one move, or it would prove nothing.

#include <cstdlib>
#include <list>
#include <map>

#include "fixture.hpp"

namespace gc_test::raw_pointer_test {
namespace {

constexpr int kLength = 5;
using Target = Pointer<char[]>;

// `keep` stores a raw pointer to some targets, somewhere. Those must stay while the others move.
void ExpectToHold(void (*keep)(int index, const Target& target)) {
  Target targets[2 * kBatch];
  Place places[2 * kBatch];
  InOwnFrame([&] {
    Target spacers[2 * kBatch];
    for (int i = 0; i < 2 * kBatch; ++i) {
      spacers[i] = MakeArray<char>(40);
      targets[i] = MakeArray<char>(static_cast<std::size_t>(kLength + i));
      if (i % 2 == 0) keep(i / 2, targets[i]);
      places[i] = PlaceOf(targets[i]);
    }
  });
  bool moved[2 * kBatch] = {};
  for (const int generation : {0, 1, 1}) {
    ScrubStack();
    GC::Collect(generation);
    for (int i = 0; i < 2 * kBatch; ++i) moved[i] = moved[i] || PlaceOf(targets[i]) != places[i];
  }
  int counts[2] = {};
  for (int i = 0; i < 2 * kBatch; ++i) counts[i % 2] += moved[i] ? 1 : 0;
  EXPECT_EQ(counts[0], 0);
  EXPECT_GE(counts[1], kMost);
}

// They are cleared afterwards, or they would hold the objects of later tests.
const char* volatile globals[kBatch];
void ClearGlobals() {
  for (const char* volatile& global : globals) global = nullptr;
}

HEAP_TEST(RawPointer, InAGlobalHoldsItsObject) {
  ExpectToHold([](int index, const Target& target) { globals[index] = target.data() + 2; });
  ClearGlobals();
}

HEAP_TEST(RawPointer, JustPastTheEndHoldsItsObject) {
  ExpectToHold(
      [](int index, const Target& target) { globals[index] = target.data() + target.size(); });
  ClearGlobals();
}

HEAP_TEST(RawPointer, InMallocMemoryHoldsItsObject) {
  static const char* volatile* block;
  block = static_cast<const char* volatile*>(std::calloc(kBatch, sizeof(char*)));
  ExpectToHold([](int index, const Target& target) { block[index] = target.data(); });
  for (int i = 0; i < kBatch; ++i) block[i] = nullptr;
  std::free(const_cast<const char**>(block));
}

HEAP_TEST(RawPointer, InAnOldObjectHoldsAYoungOne) {
  static Pointer<const char*[]> fields;
  fields = MakeArray<const char*>(kBatch);
  GC::Collect();
  ExpectToHold([](int index, const Target& target) { fields[index] = target.data(); });
}

HEAP_TEST(RawPointer, KeepsNothingAlive) {
  InOwnFrame([] { globals[0] = reinterpret_cast<const char*>(Make<Node>().get()); });
  EXPECT_EQ(Survivors(), 0U);
  ClearGlobals();
}

HEAP_TEST(RawPointer, InADeadObjectIsValidInItsDestructor) {
  struct Loan {
    ~Loan() { --*lent; }
    int* lent;
  };
  Pointer<int> lent;
  InOwnFrame([&] {
    MakeArray<char>(40);
    lent = Make<int>(3);
    for (int i = 0; i < 3; ++i) Make<Loan>(lent.get());
  });
  Shake();
  EXPECT_EQ(*lent, 0);
}

HEAP_TEST(RawPointer, LetsStandardContainersWithNodesBeMembers) {
  struct Index {
    std::list<int> list{1, 2, 3};
    std::map<int, int> map{{1, 1}, {2, 4}};
  };
  Pointer<Node> below = MakeChain(10);
  Pointer<Index> index;
  InOwnFrame([&] { index = Make<Index>(); });
  below = nullptr;
  InOwnFrame(Shake);
  EXPECT_EQ(&index->list.back(), &*std::prev(index->list.end()));
  EXPECT_EQ(std::next(index->list.begin(), 3) == index->list.end(), true);
  EXPECT_EQ(std::next(index->map.begin(), 2) == index->map.end(), true);
}

HEAP_TEST(RawPointer, IsCountedInTheFigures) {
  EXPECT_GT(GC::GetStats().searched_bytes, sizeof globals);
  GC::SetStress(false);
  Target targets[kBatch];
  InOwnFrame([&] {
    const NoCollectScope with_a_gap_below_each;
    MakeArray<char>(kKiB);  // This one goes lowest, where some of the others may follow.
    for (int i = 0; i < kBatch; ++i) {
      MakeArray<char>(40);
      globals[i] = (targets[i] = MakeArray<char>(kLength)).data();
    }
  });
  GC::Collect();
  EXPECT_EQ(GC::GetStats().held, std::size_t{kBatch});
  ClearGlobals();
  GC::Collect();
  EXPECT_LT(GC::GetStats().held, std::size_t{kMost});
}

// Survivors lie in the nursery, at the far end, until copying them pays.
TEST(Evacuation, NeedsNoFullCollection) {
  const Heap<kHeapBytes> heap;
  Pointer<Node> nodes[kBatch];
  Place places[kBatch];
  InOwnFrame([&] {
    for (int i = 0; i < kBatch; ++i) places[i] = PlaceOf(nodes[i] = Make<Node>(i));
  });
  Pointer<Node> chain;
  int moved = 0;
  for (int round = 0; round < 40 && moved < kMost; ++round) {
    InOwnFrame([&] {
      for (int i = 0; i < 8; ++i) chain = Make<Node>(Allocating(Allocating(i)), chain);
    });
    moved = 0;
    for (int i = 0; i < kBatch; ++i) moved += PlaceOf(nodes[i]) != places[i] ? 1 : 0;
  }
  EXPECT_GE(moved, kMost);
  EXPECT_EQ(GC::GetStats().generations[1].collections, 0U);
}

TEST(Evacuation, FollowsEveryYoungCollectionThatIsAskedFor) {
  const Heap<kHeapBytes> heap;
  Pointer<Node> chain;
  for (int round = 0; round < 4; ++round) {
    InOwnFrame([&] {
      for (int i = 0; i < kBatch; ++i) chain = Make<Node>(Allocating(i), chain);
    });
    GC::Collect(0);
    const HeapStats stats = GC::GetStats();
    EXPECT_LT(stats.held, std::size_t{kMost});
    EXPECT_TRUE(stats.held != 0 || stats.largest_free_bytes + 4 * sizeof(void*) > stats.free_bytes);
    EXPECT_EQ(stats.generations[1].collections, 0U);
  }
}

// Many survivors would make the nursery take the whole heap, if they all moved.
TEST(Evacuation, OfHeldObjectsFailsWithoutCostingTheLargeBlock) {
  struct Device {
    const Device* self = this;
  };
  const Heap<2 * kHeapBytes> heap;
  const auto devices = MakeArray<Pointer<Device>>(30);
  const auto lines = MakeArray<Pointer<char[]>>(20);
  test::Random random(5);
  for (int i = 0; i < 6000; ++i) {
    lines[i % 20] = MakeArray<char>(random.Below(32 * sizeof(void*)));
    if (i % 20 == 0) devices[random.Below(30)] = Make<Device>();
  }
  GC::Collect();
  EXPECT_GT(GC::GetStats().largest_free_bytes, kHeapBytes);
}

}  // namespace
}  // namespace gc_test::raw_pointer_test

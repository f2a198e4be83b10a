// Allocate, Reallocate, Free and Allocator<T>.

#include "tenure/allocator.hpp"

#include <algorithm>
#include <cstring>
#include <list>
#include <new>
#include <vector>

#include "fixture.hpp"

namespace gc_test {
namespace {

using Byte = unsigned char;

std::size_t Collections() { return GC::GetStats().generations[0].collections; }

// A block whose bytes all have one value.
struct Filled {
  static Filled With(std::size_t bytes, Byte value) {
    auto* const block = static_cast<Byte*>(Allocate(bytes));
    if (block != nullptr) std::memset(block, value, bytes);
    return {block, block != nullptr ? bytes : 0, value};
  }
  bool IsIntact() const {
    return std::all_of(block, block + bytes, [this](Byte byte) { return byte == value; });
  }

  Byte* block = nullptr;
  std::size_t bytes = 0;
  Byte value = 0;
};

// Allocates blocks until there is no room, each with the address of the one before.
void* FillHeap(std::size_t bytes, int& count) {
  void* newest = nullptr;
  count = 0;
  while (void* const block = Allocate(bytes)) {
    ++count;
    *static_cast<void**>(block) = std::exchange(newest, block);
  }
  return newest;
}

void FreeAll(void* newest) {
  while (newest != nullptr) Free(std::exchange(newest, *static_cast<void**>(newest)));
}

HEAP_TEST(Blocks, AreAlignedAndOutliveCollections) {
  Filled blocks[6];
  const std::size_t sizes[] = {0, 1, 13, 100, kKiB / 2, 3 * kKiB};
  for (std::size_t i = 0; i < std::size(sizes); ++i) {
    Make<Node>();
    blocks[i] = Filled::With(sizes[i], static_cast<Byte>(i + 1));
    EXPECT_TRUE(blocks[i].block != nullptr);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(blocks[i].block) % (2 * sizeof(void*)), 0U);
  }
  Shake();
  for (const Filled& filled : blocks) {
    EXPECT_TRUE(filled.IsIntact());
    Free(filled.block);
  }
  Free(nullptr);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Blocks, ThatAreTooLargeAreNull) {
  void* const block = Allocate(8);
  for (const volatile std::size_t bytes : {kHeapBytes, ~std::size_t{0} / 2, ~std::size_t{0}}) {
    EXPECT_TRUE(Allocate(bytes) == nullptr);
    EXPECT_TRUE(Reallocate(block, bytes) == nullptr);
  }
  Free(block);
}

OWN_HEAP_TEST(Blocks, FillTheHeapAndAreReusedWithNoCollection) {
  const auto heap = NewHeap();
  const std::size_t free_bytes = GC::GetFreeBytes();
  for (const std::size_t bytes : {7 * sizeof(void*), kKiB}) {
    int first = 0;
    int second = 0;
    void* const newest = FillHeap(bytes, first);
    EXPECT_GE(static_cast<std::size_t>(first) * bytes, free_bytes * 3 / 4);
    {
      const NoCollectScope scope;
      FreeAll(newest);
      FreeAll(FillHeap(bytes, second));
    }
    EXPECT_EQ(second, first);
    GC::Collect();
    EXPECT_EQ(GC::GetFreeBytes(), free_bytes);
  }
}

OWN_HEAP_TEST(Blocks, ThatAreLargeMakeRoomForSmallOnesAndForObjects) {
  const auto heap = NewHeap();
  Free(Allocate(12 * kKiB));
  {
    const NoCollectScope scope;
    int count = 0;
    FreeAll(FillHeap(kKiB / 8, count));
    EXPECT_GE(count, 12 * 8);
  }
  EXPECT_TRUE(TryMakeArray<char>(12 * kKiB));
}

OWN_HEAP_TEST(Blocks, ThatAreSmallDoNotKeepALargeOnesMemory) {
  const auto heap = NewHeap();
  Free(Allocate(10 * kKiB));
  void* const small = Allocate(8);
  EXPECT_TRUE(TryMakeArray<char>(10 * kKiB));
  Free(small);
}

OWN_HEAP_TEST(Blocks, ThatComeAndGoCauseNoCollection) {
  const auto heap = NewHeap();
  for (std::size_t i = 0; i < 2000; ++i) Free(Allocate(i % 2 == 0 ? i % 100 : kKiB));
  EXPECT_EQ(Collections(), 0U);
}

HEAP_TEST(PointerInABlock, IsARootAndFollowsItsObject) {
  for (const std::size_t bytes : {sizeof(Pointer<Node>), kKiB}) {
    auto* const root = new (Allocate(bytes)) Pointer<Node>();
    Shake();
    *root = MakeChain(5);
    Churn();
    Shake();
    EXPECT_TRUE(IsChain(*root, 5));
    root->~Pointer();
    Free(root);
    EXPECT_EQ(Survivors(), 0U);
  }
}

HEAP_TEST(PointerInABlock, ThatIsNeverDestroyedEndsWithTheBlock) {
  void* const neighbour = Allocate(8);
  for (const std::size_t count : {1U, 20U, 200U}) {
    const std::size_t bytes = count * sizeof(Pointer<Node>);
    auto* const roots = static_cast<Pointer<Node>*>(Allocate(bytes));
    new (roots + count - 1) Pointer<Node>(Make<Node>());
    Free(roots);
    const Filled reused = Filled::With(bytes, 0x21);
    Shake();
    EXPECT_EQ(Counted::alive, 0);
    EXPECT_TRUE(reused.IsIntact());
    Free(reused.block);
  }
  Free(neighbour);
}

HEAP_TEST(PointerInABlock, MovesWithReallocate) {
  auto* roots = static_cast<Pointer<Node>*>(Allocate(3 * sizeof(Pointer<Node>)));
  new (roots) Pointer<Node>(MakeChain(2));
  new (roots + 2) Pointer<Node>(MakeChain(3));
  roots = static_cast<Pointer<Node>*>(Reallocate(roots, kKiB));
  Shake();
  EXPECT_TRUE(IsChain(roots[0], 2) && IsChain(roots[2], 3));
  Free(roots);
  EXPECT_EQ(Survivors(), 0U);
}

OWN_HEAP_TEST(RawPointerInABlock, HoldsItsObjectUntilTheBlockIsFreed) {
  const auto heap = NewHeap();
  void* const neighbour = Allocate(8);
  auto** const block = static_cast<Node**>(Allocate(8 * sizeof(Node*)));
  Pointer<Node> node;
  InOwnFrame([&] {
    const auto garbage = MakeArray<char>(kKiB / 4);
    node = Make<Node>();
    block[5] = node.get();
  });
  const Place place = PlaceOf(node);
  InOwnFrame([] { GC::Collect(); });
  EXPECT_TRUE(PlaceOf(node) == place);
  Free(block);
  InOwnFrame([] { GC::Collect(); });
  EXPECT_TRUE(PlaceOf(node) != place);
  Free(neighbour);
}

HEAP_TEST(Reallocate, GrowsAndShrinksInPlaceWhereItCan) {
  void* const block = Reallocate(nullptr, 16);
  const auto address = reinterpret_cast<std::uintptr_t>(block);
  void* const grown = Reallocate(block, 100);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(grown), address);
  void* const shrunk = Reallocate(grown, 1);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(shrunk), address);
  EXPECT_TRUE(Reallocate(shrunk, 0) == nullptr);
  EXPECT_EQ(Survivors(), 0U);
}

OWN_HEAP_TEST(Reallocate, SeldomMovesALargeBlockThatGrowsALittleAtATime) {
  const auto heap = NewHeap();
  void* block = Allocate(kKiB);
  int moves = 0;
  for (std::size_t bytes = kKiB; bytes < 3 * kKiB; bytes += kKiB / 64) {
    void* const grown = Reallocate(block, bytes);
    ASSERT_TRUE(grown != nullptr);
    moves += std::exchange(block, grown) != grown ? 1 : 0;
  }
  EXPECT_LE(moves, 6);
  Free(block);
}

OWN_HEAP_TEST(Reallocate, InAFullHeapKeepsTheBlock) {
  const auto heap = NewHeap();
  const Filled filled = Filled::With(2 * kKiB, 7);
  int count = 0;
  void* const others = FillHeap(sizeof(void*), count);
  EXPECT_TRUE(Reallocate(filled.block, 3 * kKiB) == nullptr);
  EXPECT_TRUE(filled.IsIntact());
  EXPECT_TRUE(Reallocate(filled.block, 100) == filled.block);
  FreeAll(others);
}

// Owns a block, and uses another as it is destroyed.
struct Owner : Counted {
  explicit Owner(std::size_t bytes) : filled(Filled::With(bytes, 9)) {}
  Owner(const Owner&) = delete;
  ~Owner() {
    const Filled scratch = Filled::With(filled.bytes, 3);
    if (scratch.block != nullptr) ++scratches;
    Free(filled.block);
    if (!scratch.IsIntact()) test::FailNow("a destructor's block was overwritten", 0);
    Free(scratch.block);
  }

  static inline int scratches = 0;
  Filled filled;
};

HEAP_TEST(Destructor, AllocatesAndFrees) {
  Owner::scratches = 0;
  for (std::size_t i = 0; i < 100; ++i) {
    EXPECT_TRUE(Make<Owner>(i % 10 == 0 ? kKiB / 2 : i)->filled.block != nullptr);
    if (i % 20 == 0) GC::Collect();
  }
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(Owner::scratches, 100);
}

OWN_HEAP_TEST(HeapsEnd, ComesToTheBlocksAfterTheObjects) {
  static Filled filled;
  static bool was_intact;
  struct Reader {
    ~Reader() {
      for (int i = 0; i < 8; ++i) MakeArray<char>(kKiB / 4);
      was_intact = filled.IsIntact();
    }
  };
  was_intact = false;
  Pointer<Reader> reader;
  {
    const auto heap = NewHeap();
    filled = Filled::With(kKiB, 7);
    reader = Make<Reader>();
  }
  EXPECT_TRUE(was_intact);
}

HEAP_FAULT_TEST(Pointer, IntoABlock, Fault::kForeignPointer) {
  const Pointer<int> inside(static_cast<int*>(Allocate(sizeof(int))));
}

OWN_HEAP_TEST(HeapsEnd, LeavesBlocksThatMayStillBeFreed) {
  for (int round = 0; round < 3; ++round) {
    void* outstanding[2] = {};
    {
      const auto heap = NewHeap();
      outstanding[0] = Allocate(10);
      outstanding[1] = Allocate(kKiB);
      new (outstanding[1]) Pointer<Owner>(Make<Owner>(20U));
      Make<Owner>(30U);
      Free(Allocate(10));
      EXPECT_TRUE(GC::Verify());
    }
    EXPECT_EQ(Counted::alive, 0);
    for (void* const block : outstanding) Free(block);
  }
}

OWN_HEAP_FAULT_TEST(Free, OfAnEarlierHeapsBlock, Fault::kForeignPointer) {
  void* stale = nullptr;
  for (int round = 0; round < 2; ++round) {
    const auto heap = NewHeap();
    static_cast<void>(Allocate(8));
    if (round == 0) static_cast<void>(Allocate(100));
    if (round == 0) stale = Allocate(100);
    if (round == 1) Free(stale);
  }
}

void FreeTwice(std::size_t bytes, bool has_neighbours) {
  void* const before = has_neighbours ? Allocate(8) : nullptr;
  void* const block = Allocate(bytes);
  if (has_neighbours) static_cast<void>(Allocate(8));
  Free(block);
  if (bytes > 8) Free(before);
  Free(block);
}

HEAP_FAULT_TEST(Free, TwiceAtOnce, Fault::kForeignPointer) { FreeTwice(8, true); }
HEAP_FAULT_TEST(Free, TwiceAfterMerging, Fault::kForeignPointer) { FreeTwice(40, true); }
HEAP_FAULT_TEST(Free, TheOnlyBlockTwice, Fault::kForeignPointer) { FreeTwice(8, false); }
HEAP_FAULT_TEST(Free, ALargeBlockTwice, Fault::kForeignPointer) { FreeTwice(kKiB, true); }

HEAP_FAULT_TEST(Free, TheMiddleOfABlock, Fault::kForeignPointer) {
  auto* const volatile words = static_cast<void**>(Allocate(100));
  words[3] = words[-1];  // Not even with a copy of what comes before a block.
  Free(words + 4);
}

HEAP_FAULT_TEST(Free, ACollectedObject, Fault::kForeignPointer) {
  static_cast<void>(Allocate(8));
  Free(Make<Node>().get());
}

HEAP_FAULT_TEST(Reallocate, ALocal, Fault::kForeignPointer) {
  static_cast<void>(Allocate(8));
  void* locals[4] = {};
  static_cast<void>(Reallocate(locals + 2, 8));
}

FAULT_TEST(Allocate, WithoutAHeap, Fault::kNoHeap) { static_cast<void>(Allocate(8)); }

HEAP_TEST(Allocator, ServesStandardContainers) {
  {
    std::vector<Pointer<Node>, Allocator<Pointer<Node>>> nodes;
    std::list<int, Allocator<int>> numbers;
    for (int i = 0; i < 40; ++i) {
      nodes.push_back(Make<Node>(i));
      numbers.push_back(i);
    }
    Shake();
    EXPECT_TRUE(std::equal(numbers.begin(), numbers.end(), nodes.begin(),
                           [](int i, const Pointer<Node>& node) { return node->value == i; }));
    EXPECT_TRUE(nodes.get_allocator() == numbers.get_allocator());
  }
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_FAULT_TEST(Allocator, WithNoRoom, Fault::kOutOfMemory) {
  const volatile std::size_t count = ~std::size_t{0} / sizeof(int) + 2;  // Its bytes wrap round.
  static_cast<void>(Allocator<int>().allocate(count));
}

// Blocks of every size come and go among collected objects, and each holds the only Pointer to one.
void RunRandomProgram(std::uint32_t seed, int steps, int verify_every) {
  struct Head {
    Pointer<Node> node;
    std::size_t bytes;
  };
  const auto tail = [](Head* head) {
    return Filled{reinterpret_cast<Byte*>(head + 1), head->bytes,
                  static_cast<Byte>(head->node->value)};
  };
  test::Random random(seed);
  Head* heads[40] = {};
  Pointer<char[]> arrays[8];
  for (int step = 0; step < steps; ++step) {
    Head*& head = heads[random.Below(std::size(heads))];
    const std::size_t bytes = random.Below(random.Below(16) == 0 ? kKiB : kKiB / 8);
    if (head != nullptr && !tail(head).IsIntact()) test::FailNow("a block has changed", seed);
    if (random.Below(3) == 0) {
      Free(std::exchange(head, nullptr));
    } else if (void* const block = Reallocate(head, sizeof(Head) + bytes)) {
      head = head != nullptr ? static_cast<Head*>(block) : new (block) Head{Make<Node>(), 0};
      head->bytes = std::min(head->bytes, bytes);
      if (!tail(head).IsIntact()) test::FailNow("Reallocate lost some bytes", seed);
      head->node = Make<Node>(step);
      head->bytes = bytes;
      std::memset(tail(head).block, tail(head).value, bytes);
    } else {
      test::FailNow("there was no room for a block", seed);
    }
    arrays[random.Below(std::size(arrays))] = MakeArray<char>(random.Below(kKiB / 4));
    if (step % verify_every == 0 && !GC::Verify()) test::FailNow("the heap is unsound", seed);
  }
  for (Head* const head : heads) Free(head);
}

HEAP_TEST(RandomBlocks, KeepTheirContents) {
  RunRandomProgram(1, 150, 5);
  EXPECT_EQ(Survivors(), 0U);
}

OWN_HEAP_TEST(RandomBlocks, LeaveALargeBlockAfterALongRun) {
  const auto heap = NewHeap<32 * kKiB>();
  void* const lasting = Allocate(8);
  RunRandomProgram(2, 8000, 200);
  GC::Collect();
  EXPECT_GE(GC::GetStats().largest_free_bytes, GC::GetFreeBytes() * 9 / 10);
  Free(lasting);
}

}  // namespace
}  // namespace gc_test

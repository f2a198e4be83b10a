// Pin<T>.

#include <type_traits>
#include <utility>

#include "fixture.hpp"

namespace gc_test::pin_test {
namespace {

static_assert(!std::is_copy_constructible_v<Pin<Node>>);
static_assert(std::is_nothrow_move_constructible_v<Pin<Node>>);

Pin<std::uint8_t[]> transfer;
std::uint8_t* volatile dma_address = nullptr;

struct Driver : Counted {
  Pin<Node> pinned;
};

HEAP_TEST(Pin, IsEmptyByDefaultAndForNull) {
  const Pin<Node> empty;
  const Pin null{Pointer<int[]>()};
  Shake();
  EXPECT_TRUE(empty.get() == nullptr);
  EXPECT_TRUE(null.get() == nullptr);
  EXPECT_EQ(null.size(), 0U);
}

HEAP_TEST(Pin, KeepsItsObjectAndAllThatItReachesAlive) {
  Pin pin(MakeChain(3));
  Shake();
  EXPECT_TRUE(IsChain(pin.get(), 3));
  pin.reset();
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_TRUE(pin.get() == nullptr);
}

HEAP_TEST(Pin, InAStaticHoldsABufferUnderDma) {
  Pointer<Node> below = MakeChain(30);
  InOwnFrame([] {
    transfer = MakeArray<std::uint8_t>(16);
    dma_address = transfer.get();
  });
  below = nullptr;
  for (std::uint8_t i = 0; i < 16; ++i) {
    InOwnFrame(Shake);
    InOwnFrame([i] { dma_address[i] = i; });
  }
  EXPECT_TRUE(transfer.get() == dma_address);
  EXPECT_EQ(transfer.size(), 16U);
  for (std::uint8_t i = 0; i < 16; ++i) EXPECT_TRUE(transfer.get()[i] == i);
  transfer.reset();
}

HEAP_TEST(Pin, HoldsOnlyItsOwnObjectAndOnlyWhileSet) {
  static Pin<void> pins[kBatch];
  static int next = 0;
  next = 0;
  EXPECT_EQ(CountMoves([] {
              Pointer<void> node = Make<Node>();
              pins[next++] = node;
              return node;
            }),
            0);
  EXPECT_GE(CountMoves([] {
              Pointer<void> node = Make<Node>();
              const Pin brief(node);
              return node;
            }),
            kMost);
  for (Pin<void>& pin : pins) pin.reset();
}

HEAP_TEST(Pin, MovesAndOverlaps) {
  Pin first(Make<Node>(1));
  Pin<Node> twin(first.get());
  Pin<Node> second = std::move(first);
  twin = Make<Node>(2);
  EXPECT_EQ(Survivors(), 2U);
  Pin<Node>& alias = second;
  second = std::move(alias);
  EXPECT_EQ(second.get()->value, 1);
  second = std::move(twin);
  EXPECT_EQ(Survivors(), 1U);
  EXPECT_EQ(second.get()->value, 2);
}

HEAP_TEST(Pin, InACollectedObjectLastsAsLongAsThatDoes) {
  Pointer<Driver> drivers[8];
  for (int i = 0; i < 8; ++i) {
    drivers[i] = Make<Driver>();
    drivers[i]->pinned = Make<Node>(i);
  }
  for (int i = 0; i < 8; i += 2) drivers[i] = nullptr;
  InOwnFrame(Shake);
  EXPECT_EQ(Counted::alive, 8);
  for (int i = 1; i < 8; i += 2) EXPECT_EQ(drivers[i]->pinned.get()->value, i);
}

HEAP_TEST(Pin, ReleasedByADestructorFreesItsObjectInTheSameCollection) {
  Make<Driver>(Driver{{}, MakeChain(2)});
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Pin, OnItsOwnerIsStillARoot) {
  struct Transfer : Counted {
    Pin<Transfer> busy = Pointer<Transfer>(this);
  };
  const WeakPointer weak = Make<Transfer>();
  Shake();
  ASSERT_TRUE(weak.Lock());
  weak.Lock()->busy.reset();
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Pin, GivesAPointerThatOutlastsIt) {
  Pin pin(MakeChain(2));
  const Pointer<Node> chain = pin.pointer();
  EXPECT_TRUE(chain == pin.get());
  pin.reset();
  Shake();
  EXPECT_TRUE(IsChain(chain, 2));
  EXPECT_FALSE(pin.pointer());
}

HEAP_TEST(Pin, OfAnArrayIsARangeOverItsElements) {
  for (const Pointer<int[]>& numbers : {MakeArray<int>(4), MakeAlignedArray<int>(4, 64)}) {
    const Pin pin(numbers);
    int next = 0;
    for (int& number : pin) number = Allocating(next++);
    pin[3] += 10;
    EXPECT_EQ(next, 4);
    EXPECT_EQ(numbers[1], 1);
    EXPECT_EQ(numbers[3], 13);
    EXPECT_TRUE(pin.pointer() == numbers);
  }
}

TEST(Pin, OfNoArrayIsAnEmptyRange) {
  const Pin<int[]> empty;
  EXPECT_TRUE(empty.begin() == empty.end());
}

FAULT_TEST(Pin, OfNoArrayHasNoElement, Fault::kNullPointer) { Pin<int[]>()[0] = 1; }

}  // namespace
}  // namespace gc_test::pin_test

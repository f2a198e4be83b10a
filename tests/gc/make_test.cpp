// Make and its relatives: arguments, initialisation and alignment.

#include <cstddef>
#include <utility>

#include "fixture.hpp"

namespace gc_test::make_test {
namespace {

struct Pair {
  int number;
  Pointer<Node> node;
};

struct MoveOnly {
  explicit MoveOnly(int initial) : value(initial) {}
  MoveOnly(MoveOnly&& other) noexcept : value(std::exchange(other.value, 0)) {}
  int value;
};

struct alignas(std::max_align_t) Aligned {
  char byte;
};

template <typename T>
bool IsAligned(const T* address) {
  const volatile auto bits = reinterpret_cast<std::uintptr_t>(address);
  return bits % alignof(T) == 0;
}

HEAP_TEST(Make, ForwardsItsArguments) {
  struct Receiver {
    Receiver(int& out, MoveOnly in) { out = in.value; }
  };
  int out = 0;
  MoveOnly in(4);
  Make<Receiver>(out, std::move(in));
  EXPECT_EQ(out, 4);
  EXPECT_TRUE(TryMake<Receiver>(out, MoveOnly(5)));
  EXPECT_EQ(out, 5);
}

HEAP_TEST(Make, InitialisesAggregatesAndScalars) {
  const Pointer<Pair> pair = Make<Pair>(3, MakeChain(2));
  const Pointer<long long> number = Make<long long>(1LL << 40);
  Shake();
  EXPECT_EQ(pair->number, 3);
  EXPECT_TRUE(IsChain(pair->node, 2));
  EXPECT_EQ(*number, 1LL << 40);
}

HEAP_TEST(Make, ValueInitialisesInUsedMemory) {
  for (int round = 0; round < 20; ++round) {
    EXPECT_EQ(std::exchange(Make<Pair>()->number, -1), 0);
    EXPECT_EQ(std::exchange(*TryMake<int>(), -1), 0);
    GC::Collect(0);
  }
}

HEAP_TEST(Make, EmptyObjectsAreDistinct) {
  struct Empty {};
  const Pointer<Empty> a = Make<Empty>();
  const Pointer<Empty> b = Make<Empty>();
  Shake();
  EXPECT_TRUE(a);
  EXPECT_TRUE(b);
  EXPECT_TRUE(a != b);
}

HEAP_TEST(Make, HonoursTheStrictestAlignmentWhereverObjectsMove) {
  for (std::size_t padding = 0; padding < 20; padding += 3) {
    Pointer<char[]> below = MakeArray<char>(padding);
    const Pointer<Aligned> object = Make<Aligned>();
    const Pointer<Aligned[]> array = MakeArray<Aligned>(3);
    const Pointer<double[]> doubles = TryMakeArray<double>(3);
    Pointer<Aligned> classic = new (classic) Aligned;
    for (const int generation : {0, 1, 1}) {
      EXPECT_TRUE(IsAligned(object.get()));
      EXPECT_TRUE(IsAligned(array.data()));
      EXPECT_TRUE(IsAligned(doubles.data()));
      EXPECT_TRUE(IsAligned(classic.get()));
      GC::Collect(generation);
      below = nullptr;
    }
  }
}

}  // namespace
}  // namespace gc_test::make_test

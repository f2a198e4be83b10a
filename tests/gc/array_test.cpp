// Pointer<T[]> and its iterators.

#include <algorithm>
#include <iterator>
#include <type_traits>

#include "fixture.hpp"

namespace gc_test::array_test {
namespace {

using Iterator = decltype(Pointer<int[]>().begin());

static_assert(sizeof(Pointer<int[]>) == sizeof(void*));
static_assert(!std::is_convertible_v<Pointer<Node[]>, Pointer<Counted[]>>);
static_assert(!std::is_convertible_v<Pointer<Node[]>, Pointer<Node>>);
static_assert(!std::is_constructible_v<Pointer<int[]>, int*>);
static_assert(std::is_same_v<std::iterator_traits<Iterator>::iterator_category,
                             std::random_access_iterator_tag>);

Pointer<int[]> CountUpTo(std::size_t count) {
  Pointer<int[]> numbers = MakeArray<int>(count);
  int next = 0;
  for (int& number : numbers) number = next++;
  return numbers;
}

Iterator static_iterator;

HEAP_TEST(Array, NullAndEmptyOnesHaveNoElements) {
  const Pointer<Node[]> null;
  const Pointer<Node[]> empty = MakeArray<Node>(0);
  const Pointer<Node> neighbour = Make<Node>();
  Shake();
  EXPECT_FALSE(null);
  EXPECT_EQ(null.size(), 0U);
  EXPECT_TRUE(null.data() == nullptr);
  EXPECT_TRUE(null.begin() == null.end());
  EXPECT_TRUE(empty);
  EXPECT_EQ(empty.size(), 0U);
  EXPECT_TRUE(empty.begin() == empty.end());
  EXPECT_TRUE(empty != null);
}

HEAP_TEST(Array, KeepsItsLengthAndElements) {
  const Pointer<const int[]> numbers = CountUpTo(33);
  Shake();
  EXPECT_EQ(numbers.size(), 33U);
  for (int i = 0; i < 33; ++i) {
    EXPECT_TRUE(numbers[i] == i);
    EXPECT_TRUE(&numbers[i] == numbers.data() + i);
  }
}

HEAP_TEST(Array, IsValueInitialisedInUsedMemory) {
  for (int round = 0; round < 30; ++round) {
    for (unsigned char& byte : MakeArray<unsigned char>(301)) {
      EXPECT_TRUE(byte == 0);
      byte = 0xFF;
    }
    GC::Collect(0);
  }
}

HEAP_TEST(Array, ForOverwriteStillConstructsClasses) {
  const Pointer<Node[]> nodes = MakeArrayForOverwrite<Node>(5);
  const Pointer<char[]> bytes = MakeArrayForOverwrite<char>(9);
  Shake();
  EXPECT_EQ(Counted::alive, 5);
  EXPECT_FALSE(nodes[4].next);
  EXPECT_EQ(bytes.size(), 9U);
}

HEAP_TEST(Array, DestroysEveryElementOfEveryRow) {
  Pointer<Counted[][3]> rows = MakeArray<Counted[3]>(4);
  Shake();
  EXPECT_EQ(Counted::alive, 12);
  rows.reset();
  GC::Collect();
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(Array, OfPointersIsTraced) {
  const auto chains = MakeArray<Pointer<Node>>(70);
  for (int i = 0; i < 70; ++i) chains[i] = MakeChain(i % 3);
  Shake();
  for (int i = 0; i < 70; ++i) EXPECT_TRUE(IsChain(chains[i], i % 3));
  chains[2] = nullptr;
  EXPECT_EQ(Survivors(), 1U + 69U - 2U);
}

HEAP_TEST(Array, IteratorsGiveRandomAccess) {
  const Pointer<int[]> numbers = CountUpTo(10);
  Iterator i = numbers.begin();
  const Iterator end = numbers.end();
  EXPECT_EQ(end - i, 10);
  EXPECT_EQ(i[4], 4);
  EXPECT_EQ(*(i + 3), 3);
  EXPECT_EQ(*(2 + i), 2);
  EXPECT_EQ(*(end - 1), 9);
  EXPECT_EQ(*i++, 0);
  EXPECT_EQ(*++i, 2);
  EXPECT_EQ(*i--, 2);
  EXPECT_EQ(*--i, 0);
  EXPECT_EQ(*(i += 7), 7);
  EXPECT_EQ(*(i -= 2), 5);
  EXPECT_TRUE(i < end);
  EXPECT_TRUE(i <= end);
  EXPECT_TRUE(end > i);
  EXPECT_TRUE(end >= i);
  EXPECT_TRUE(i != end);
  EXPECT_FALSE(end < i);
  EXPECT_FALSE(i >= end);
}

HEAP_TEST(Array, AlgorithmsMovePointersWhileThePredicateAllocates) {
  const auto nodes = MakeArray<Pointer<Node>>(20);
  for (int i = 0; i < 20; ++i) nodes[i] = Make<Node>(i * 7 % 20);
  const Pointer<Node> pivot = Make<Node>(10);
  const auto middle = std::partition(nodes.begin(), nodes.end(), [&](const Pointer<Node>& node) {
    return Allocating(node->value) < pivot->value;
  });
  std::reverse(nodes.begin(), nodes.end());
  EXPECT_TRUE(middle - nodes.begin() == 10);
  for (int i = 0; i < 20; ++i) EXPECT_TRUE((nodes[i]->value >= 10) == (i < 10));
  EXPECT_EQ(Survivors(), 22U);
}

HEAP_TEST(Array, StaysWhileAStaticIteratorExists) {
  Pointer<Node> below = MakeChain(30);
  Pointer<int[]> numbers;
  InOwnFrame([&] {
    numbers = CountUpTo(10);
    static_iterator = numbers.end();
  });
  const Place place = PlaceOf(numbers);
  below = nullptr;
  InOwnFrame(Shake);
  EXPECT_TRUE(PlaceOf(numbers) == place);
  InOwnFrame([] {
    EXPECT_EQ(static_iterator[-1], 9);
    static_iterator = {};
  });
  InOwnFrame(Shake);
  EXPECT_TRUE(PlaceOf(numbers) != place);
}

HEAP_TEST(Array, StaysWhileACollectedObjectHoldsAnIterator) {
  struct Cursor {
    Pointer<int[]> numbers = CountUpTo(10);
    Iterator at = numbers.begin() + 6;
  };
  Pointer<Cursor> cursors[8];
  for (Pointer<Cursor>& cursor : cursors) cursor = Make<Cursor>();
  for (int i = 0; i < 8; i += 2) cursors[i] = nullptr;
  InOwnFrame(Shake);
  for (int i = 1; i < 8; i += 2) EXPECT_TRUE(&*cursors[i]->at == &cursors[i]->numbers[6]);
  EXPECT_EQ(Survivors(), 8U);
}

HEAP_TEST(Array, AnIteratorDoesNotKeepItAlive) {
  [[maybe_unused]] const volatile auto iterator = MakeArray<Node>(3).begin();
  EXPECT_EQ(Survivors(), 0U);
}

}  // namespace
}  // namespace gc_test::array_test

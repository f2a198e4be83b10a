// What `Vector` and `Deque` promise beyond agreeing with their models.

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <utility>

#include "support.hpp"

namespace sequence_test {
namespace {

using namespace container_test;

struct Tree {
  int id = 0;
  Vector<Tree> kids;  // `Tree` is still incomplete.
};

Tree Grandparent() { return {1, {{2, {{3, {}}, {4, {}}}}}}; }

// An input iterator over 1, 2, 3 and so on, which allocates as it goes.
struct Counter {
  using iterator_category = std::input_iterator_tag;
  using value_type = int;
  using difference_type = int;
  using pointer = const int*;
  using reference = int;

  int operator*() const { return Allocating(next); }
  void operator++() { ++next; }
  bool operator==(Counter other) const { return next == other.next; }
  bool operator!=(Counter other) const { return next != other.next; }

  int next;
};

static_assert(sizeof(Vector<Tree>) == sizeof(void*));
static_assert(sizeof(Deque<int>) == sizeof(void*));
static_assert(std::is_nothrow_move_constructible_v<Vector<Tree>>);
static_assert(std::is_same_v<decltype(Vector{1, 2}), Vector<int>>);
static_assert(std::is_same_v<decltype(Deque(Counter{1}, Counter{3})), Deque<int>>);

HEAP_TEST(Vector, IsBuiltAsItsModelIs) {
  EXPECT_TRUE(Holds(Vector<int>(3), {0, 0, 0}));
  EXPECT_TRUE(Holds(Vector<int>(2, 7), {7, 7}));
  EXPECT_TRUE(Holds(Vector<int>{2, 7}, {2, 7}));
  EXPECT_TRUE(Holds(Vector<int>(Counter{1}, Counter{4}), {1, 2, 3}));
  const Deque<int> deque = {4, 5};
  EXPECT_TRUE(Holds(Vector<int>(deque.rbegin(), deque.rend()), {5, 4}));
}

HEAP_TEST(Vector, TakesListsAndSinglePassRanges) {
  Vector<int> numbers;
  numbers = {8, 9};
  numbers.insert(numbers.begin() + 1, Counter{1}, Counter{4});
  numbers.insert(numbers.cend(), {6, 7});
  EXPECT_TRUE(Holds(numbers, {8, 1, 2, 3, 9, 6, 7}));
  EXPECT_EQ(erase_if(numbers, [](int n) { return n > 7; }), 2U);
  EXPECT_EQ(erase(numbers, numbers[0]), 1U);
  EXPECT_TRUE(Holds(numbers, {2, 3, 6, 7}));
  numbers.assign(Counter{5}, Counter{7});
  EXPECT_TRUE(Holds(numbers, {5, 6}));
}

HEAP_TEST(Vector, CopiesWhatCannotBeMoved) {
  struct Copied {
    explicit Copied(int initial) : value(initial) {}
    Copied(const Copied& other) : value(other.value) {}
    Copied(Copied&&) = delete;
    Copied& operator=(const Copied&) = default;
    Copied& operator=(Copied&&) = delete;
    int value;
  };
  Vector<Copied> all;
  for (int i = 0; i < 6; ++i) all.push_back(all.empty() ? Copied(1) : all[0]);
  const Copied first(0);
  all.push_back(first);
  all.insert(all.begin(), first);
  EXPECT_EQ(all.front().value + all.back().value, 0);
  EXPECT_EQ(all[6].value, 1);
}

HEAP_TEST(Vector, InsertsAsManyCopiesAsItMakes) {
  static int copies;
  struct Tally {
    Tally() = default;
    Tally(const Tally& /*other*/) { ++copies; }
    Tally(Tally&&) noexcept = default;
    Tally& operator=(Tally&&) noexcept = default;
  };
  Vector<Tally> all(4);
  copies = 0;
  all.insert(all.begin() + 1, 20, all[0]);
  all.insert(all.begin(), 0, all[0]);
  EXPECT_EQ(copies, 20);
}

HEAP_TEST(Vector, ComparesByElements) {
  const Vector<int> low = {1, 2};
  const Vector<int> longer = {1, 2, 0};
  const Vector<int> high = {1, 3};
  EXPECT_TRUE(low == Vector<int>(low));
  EXPECT_TRUE(low != high);
  EXPECT_TRUE(low < longer);
  EXPECT_TRUE(high > longer);
  EXPECT_FALSE(high <= low);
  EXPECT_TRUE(low >= Vector<int>());
}

HEAP_TEST(Deque, IsSortedAcrossItsWrapByAnAllocatingComparison) {
  Deque<int> numbers;
  numbers.reserve(20);
  for (int i = 0; i < 20; ++i) i % 2 == 0 ? numbers.push_front(i) : numbers.push_back(i);
  // Much code relies on finding `sort` by its arguments.
  sort(numbers.begin(), numbers.end(), [](int a, int b) { return Allocating(a) < b; });
  EXPECT_TRUE(std::equal(numbers.begin(), numbers.end(), Counter{0}));
}

HEAP_TEST(Deque, KeepsItsIteratorsWhenTheFrontIsPopped) {
  Deque<int> numbers = {1, 2, 3};
  const auto last = numbers.end() - 1;
  numbers.pop_front();
  EXPECT_EQ(*last, 3);
  EXPECT_EQ(last - numbers.begin(), 1);
}

HEAP_TEST(Vector, LetsALoopOrASubscriptAllocate) {
  Allocating(0);
  Vector<int> numbers(6);
  int next = 0;
  for (int& number : numbers) number = Allocating(++next);
  for (std::size_t i = 0; i != numbers.size(); ++i) numbers[i] += Allocating(10);
  EXPECT_TRUE(Holds(numbers, {11, 12, 13, 14, 15, 16}));
}

HEAP_TEST(Vector, IsAssignedFromAnElementsOwnVector) {
  Tree copied = Grandparent();
  copied.kids = copied.kids[0].kids;
  ASSERT_EQ(copied.kids.size(), 2U);
  EXPECT_EQ(copied.kids[1].id, 4);

  Tree moved = Grandparent();
  moved.kids = std::move(moved.kids[0].kids);
  ASSERT_EQ(moved.kids.size(), 2U);
  EXPECT_EQ(moved.kids[1].id, 4);

  Tree reserved = Grandparent();
  reserved.kids.reserve(4);
  reserved.kids = reserved.kids[0].kids;
  ASSERT_EQ(reserved.kids.size(), 2U);
  EXPECT_EQ(reserved.kids[1].id, 4);
}

HEAP_TEST(Vector, AlignsItsElements) {
  struct alignas(32) Line {
    int value;
  };
  Vector<Line> lines;
  for (int i = 0; i < 9; ++i) {
    lines.push_back({i});
    Allocating(0);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(lines.data()) % 32, 0U);
  }
  EXPECT_EQ(lines[4].value, 4);
}

HEAP_TEST(Vector, OfWeakPointersKeepsNothingAlive) {
  const auto kept = Make<Node>(7);
  Vector<WeakPointer<Node>> watchers;
  for (int i = 0; i < 6; ++i) watchers.emplace_back(i == 1 ? kept : Make<Node>());
  watchers.erase(watchers.begin());
  Shake();
  EXPECT_EQ(Counted::alive, 1);
  EXPECT_TRUE(watchers[0].Lock() == kept);
  EXPECT_FALSE(watchers[1].Lock());
}

HEAP_TEST(Vector, GivesBackItsSpareRoom) {
  Vector<int> numbers = {1, 2};
  numbers.reserve(100);
  numbers.shrink_to_fit();
  EXPECT_EQ(numbers.capacity(), 2U);
  numbers.clear();
  numbers.shrink_to_fit();
  EXPECT_EQ(Survivors(), 0U);
}

OWN_HEAP_TEST(Vector, GrowsInPlaceWhileItIsTheNewestObject) {
  const auto heap = NewHeap();
  Vector<int> numbers = {0};
  const int* const first = numbers.data();
  for (int i = 1; i < 8; ++i) numbers.push_back(i);
  EXPECT_EQ(GC::GetStats().objects, 1U);
  EXPECT_EQ(numbers.data(), first);
}

HEAP_TEST(Vector, GrowsGeometricallyByTries) {
  Vector<int> numbers;
  int growths = 0;
  for (int i = 0; i < 200; ++i) {
    const std::size_t before = numbers.capacity();
    ASSERT_TRUE(numbers.try_reserve(numbers.size() + 1));
    numbers.push_back(i);
    growths += numbers.capacity() != before ? 1 : 0;
  }
  EXPECT_LE(growths, 8);
}

HEAP_TEST(Vector, AnOldIteratorReadsTheOldElements) {
  Vector<int> numbers = {1, 2, 3};
  const auto old = numbers.begin();
  numbers = Vector<int>(50, 9);
  Shake();
  EXPECT_EQ(old[2], 3);
}

HEAP_FAULT_TEST(Vector, AnOldIteratorOverDestroyedElements, Fault::kOutOfRange) {
  Vector<Tree> trees(2);
  const auto old = trees.begin();
  trees = Vector<Tree>();
  Allocating(old->id);
}

HEAP_FAULT_TEST(Vector, SubscriptPastTheEnd, Fault::kOutOfRange) { Vector<int>(3)[3] = 1; }
HEAP_FAULT_TEST(Vector, AtANegativeIndex, Fault::kOutOfRange) { Vector<int>(3).at(-1) = 1; }
HEAP_FAULT_TEST(Vector, FrontOfNone, Fault::kOutOfRange) { Vector<int>().front() = 1; }
HEAP_FAULT_TEST(Vector, BackOfNone, Fault::kOutOfRange) { Vector<int>().back() = 1; }
HEAP_FAULT_TEST(Vector, PopOfNone, Fault::kOutOfRange) { Vector<int>().pop_back(); }
HEAP_FAULT_TEST(Vector, DereferencingTheEnd, Fault::kOutOfRange) { *Vector<int>(3).end() = 1; }
HEAP_FAULT_TEST(Deque, PopOfNone, Fault::kOutOfRange) { Deque<int>().pop_front(); }

HEAP_FAULT_TEST(Vector, ErasingTheEnd, Fault::kOutOfRange) {
  Vector<int> numbers(3);
  numbers.erase(numbers.end());
}

HEAP_FAULT_TEST(Vector, InsertingAtAnothersPosition, Fault::kOutOfRange) {
  Vector<int> numbers(3);
  numbers.insert(Vector<int>(3).begin(), 1);
}

}  // namespace
}  // namespace sequence_test

// What `TreeMap`, `TreeMultiMap` and `TreeSet` promise beyond agreeing with their models.

#include <algorithm>
#include <functional>
#include <iterator>
#include <string_view>
#include <tuple>
#include <utility>

#include "support.hpp"

namespace tree_test {
namespace {

using namespace container_test;
using namespace std::string_view_literals;

using Scores = TreeMap<String, int>;

struct Folder : Counted {
  int id = 0;
  TreeMap<int, Folder> entries;  // `Folder` is still incomplete.
};

struct Later;
struct LaterLess;
struct HasIncompleteKeys {
  TreeSet<Later, LaterLess> keys;
  TreeMultiMap<Later, int, LaterLess> values;
};

static_assert(sizeof(Scores) == sizeof(void*));
static_assert(sizeof(HasIncompleteKeys) == 2 * sizeof(void*));
static_assert(std::is_nothrow_move_constructible_v<Scores>);
static_assert(std::is_same_v<decltype(TreeSet{1, 2}), TreeSet<int>>);
static_assert(std::is_same_v<decltype(TreeMap{std::pair(1, 'a')}), TreeMap<int, char>>);

HEAP_TEST(TreeSet, IsWalkedInOrderBothWays) {
  TreeSet<int> numbers = {3, 1, 4, 1, 5};
  EXPECT_TRUE(Holds(numbers, {1, 3, 4, 5}));
  EXPECT_TRUE(Holds(Vector<int>(numbers.rbegin(), numbers.rend()), {5, 4, 3, 1}));
  EXPECT_EQ(*prev(numbers.lower_bound(2)), 1);
  EXPECT_EQ(*numbers.erase(numbers.find(3), numbers.upper_bound(4)), 5);
  numbers = {9, 8};
  EXPECT_TRUE(Holds(numbers, {8, 9}));
}

HEAP_TEST(TreeSet, ComparesByElements) {
  const TreeSet<int> low = {1, 2};
  EXPECT_TRUE(low == TreeSet<int>({2, 1}));
  EXPECT_TRUE(low < TreeSet<int>({1, 3}));
  EXPECT_TRUE(low > TreeSet<int>({1}));
}

HEAP_TEST(TreeSet, HasAnEndThatOutlastsTheFirstInsertion) {
  TreeSet<int> numbers;
  auto end = numbers.end();
  const int values[] = {2, 7, 4};
  std::copy(std::begin(values), std::end(values), std::inserter(numbers, end));
  Shake();
  EXPECT_TRUE(numbers.find(3) == end);
  EXPECT_TRUE(++numbers.find(7) == end);
  EXPECT_EQ(*--end, 7);
}

HEAP_TEST(TreeSet, KeepsItsIteratorsWhenItIsMoved) {
  TreeSet<int> numbers = {1, 2};
  auto last = numbers.find(2);
  const TreeSet<int> moved = std::move(numbers);
  EXPECT_TRUE(++last == moved.end());
  EXPECT_EQ(*--last, 2);
}

HEAP_TEST(TreeSet, KeepsAComparisonThatHasState) {
  const auto nearer = [centre = Make<int>(10)](int a, int b) {
    return (a - *centre) * (a - *centre) < (b - *centre) * (b - *centre);
  };
  const TreeSet<int, decltype(nearer)> numbers({1, 12, 9, 11}, nearer);
  auto copy = numbers;
  copy.insert(10);
  EXPECT_TRUE(Holds(copy, {10, 9, 12, 1}));
  EXPECT_TRUE(copy.value_comp()(10, 1));
}

HEAP_TEST(TreeSet, FindsAllThatATransparentOrderMatches) {
  struct Tens {
    int tens;
  };
  struct Less {
    using is_transparent [[maybe_unused]] = void;
    bool operator()(int a, int b) const { return a < b; }
    bool operator()(int a, Tens b) const { return a / 10 < b.tens; }
    bool operator()(Tens a, int b) const { return a.tens < b / 10; }
  };
  TreeSet<int, Less> numbers = {5, 12, 17, 23};
  EXPECT_EQ(numbers.count(Tens{1}), 2U);
  EXPECT_EQ(numbers.erase(Tens{1}), 2U);
  EXPECT_TRUE(Holds(numbers, {5, 23}));
}

HEAP_TEST(TreeSet, TakesPointersAsKeys) {
  Vector<Pointer<Node>> nodes;
  TreeSet<Pointer<Node>> known;
  for (int i = 0; i < 12; ++i) known.insert(nodes.emplace_back(Make<Node>(Allocating(i))));
  Shake();
  for (const auto& node : nodes) EXPECT_EQ(known.erase(node), 1U);
}

// Ascending keys are the worst case of a tree that is not balanced.
OWN_HEAP_TEST(TreeSet, ComparesALogarithmicNumberOfTimes) {
  static int comparisons;
  struct Counting {
    bool operator()(int a, int b) const { return ++comparisons, a < b; }
  };
  const auto heap = NewHeap();
  TreeSet<int, Counting> numbers;
  for (int i = 0; i != 1000; ++i) {
    numbers.insert(i);
    if (numbers.size() > 255) numbers.erase(numbers.begin());
    comparisons = 0;
    ASSERT_TRUE(numbers.contains(i));
    EXPECT_LE(comparisons, 2 * 8 + 1);
  }
}

HEAP_TEST(TreeMap, InsertsInEveryWay) {
  Scores scores;
  EXPECT_TRUE(scores.insert({"b", 1}).second);
  EXPECT_FALSE(scores.insert(std::pair("b"sv, 2)).second);
  EXPECT_EQ(scores.emplace_hint(scores.end(), "a", 2)->second, 2);
  scores.emplace(std::piecewise_construct, std::tuple(std::size_t{2}, 'c'), std::tuple(3));
  EXPECT_FALSE(scores.insert_or_assign("b", 4).second);
  ++scores["d"];
  EXPECT_TRUE(scores == Scores({{"a", 2}, {"b", 4}, {"cc", 3}, {"d", 1}}));
  EXPECT_TRUE(scores.value_comp()(*scores.begin(), *scores.rbegin()));
  EXPECT_EQ(erase_if(scores, [](const auto& entry) { return entry.second > 1; }), 3U);
}

HEAP_TEST(TreeMap, FindsTextWithoutAllocating) {
  TreeMap<String, int, std::greater<>> scores = {{"north", 1}, {"south", 2}};
  const std::size_t before = AllocationMark();
  EXPECT_EQ(scores.begin()->first, "south");
  EXPECT_EQ(scores.at("north"sv), 1);
  EXPECT_EQ(scores["south"], 2);
  EXPECT_EQ(scores.lower_bound("p")->second, 1);
  EXPECT_EQ(scores.erase("south"), 1U);
  EXPECT_EQ(AllocationMark(), before);
}

HEAP_TEST(TreeMap, KeepsReferencesThroughOtherChanges) {
  TreeMap<int, String> names;
  String& middle = names[15];
  middle = "kept";
  for (int i = 0; i < 30; ++i) names[i] = names[15];
  erase_if(names, [](const auto& entry) { return entry.first != 15; });
  Shake();
  EXPECT_EQ(&names[15], &middle);
  EXPECT_EQ(middle, "kept");
}

HEAP_TEST(TreeMap, IsAssignedFromAnElementsOwnMap) {
  Folder root;
  root.entries[1].entries[2].entries[3].id = 7;
  root.entries = root.entries[1].entries;
  root.entries = std::move(root.entries.at(2).entries);
  EXPECT_EQ(root.entries.at(3).id, 7);
  EXPECT_EQ(Counted::alive, 2);
}

HEAP_TEST(TreeMap, DiesWithACollectedOwner) {
  auto folder = Make<Folder>();
  for (int i = 0; i != 9; ++i) folder->entries[i].entries[i];
  folder = nullptr;
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(Counted::alive, 0);
}

HEAP_TEST(TreeMap, LetsAValuesConstructorInsert) {
  static TreeMap<int, struct Chain>* chains;
  struct Chain {
    explicit Chain(int rest) {
      if (rest != 0) chains->try_emplace(rest - 1, rest - 1);
    }
  };
  TreeMap<int, Chain> all;
  chains = &all;
  all.try_emplace(5, 5);
  int expected = 0;
  for (const auto& entry : all) EXPECT_EQ(entry.first, expected++);
  EXPECT_EQ(expected, 6);
}

HEAP_TEST(TreeMultiMap, KeepsEqualKeysInTheOrderOfArrival) {
  TreeMultiMap<int, String> timers = {{5, "b"}, {1, "a"}, {5, "c"}};
  timers.emplace(5, "d");
  String order;
  for (const auto& [time, name] : timers) order += name;
  EXPECT_EQ(order, "abcd");
  EXPECT_EQ(timers.find(5)->second, "b");
}

HEAP_FAULT_TEST(TreeMap, AtAMissingKey, Fault::kOutOfRange) { Scores().at("none") = 1; }
HEAP_FAULT_TEST(TreeSet, DereferencingTheEnd, Fault::kOutOfRange) {
  Allocating(*TreeSet<int>{1}.end());
}
HEAP_FAULT_TEST(TreeSet, GoingBackFromTheFirst, Fault::kOutOfRange) { --TreeSet<int>{1}.begin(); }
HEAP_FAULT_TEST(TreeSet, GoingBackInNone, Fault::kOutOfRange) { --TreeSet<int>().end(); }

HEAP_FAULT_TEST(TreeSet, AdvancingFromAnErasedElement, Fault::kOutOfRange) {
  TreeSet<int> numbers = {1, 2};
  for (const int number : numbers) numbers.erase(number);
}

HEAP_FAULT_TEST(TreeSet, ErasingAnothersElement, Fault::kOutOfRange) {
  TreeSet<int> numbers = {1};
  numbers.erase(TreeSet<int>{1}.begin());
}

}  // namespace
}  // namespace tree_test

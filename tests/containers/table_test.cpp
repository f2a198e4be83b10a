// What `HashMap` and `HashSet` promise beyond agreeing with their models.

#include <cstdint>
#include <functional>
#include <string_view>
#include <tuple>
#include <utility>

#include "support.hpp"

namespace table_test {
namespace {

using namespace container_test;
using namespace std::string_view_literals;

using Scores = HashMap<String, int>;

struct Folder {
  int id = 0;
  HashMap<int, Folder> entries;  // `Folder` is still incomplete.
};

struct Later;
struct LaterHash;
struct HasIncompleteKeys {
  HashSet<Later, LaterHash> keys;
  HashMap<Later, int, LaterHash> values;
};

struct Point {
  bool operator==(const Point& other) const { return x == other.x && y == other.y; }
  int x, y;
};

struct PointHash {
  std::size_t operator()(const Point& point) const {
    return static_cast<std::size_t>(31 * point.x + point.y);
  }
};

static_assert(sizeof(Scores) == sizeof(void*));
static_assert(sizeof(HasIncompleteKeys) == 2 * sizeof(void*));

HEAP_TEST(HashMap, IsBuiltAndComparedAsItsModelIs) {
  const Scores scores = {{"ann", 1}, {"bob", 2}, {"ann", 3}};
  EXPECT_EQ(scores.size(), 2U);
  EXPECT_EQ(scores.at("ann"), 1);
  Scores copy(scores.begin(), scores.end());
  EXPECT_TRUE(copy == scores);
  ++copy["bob"];
  EXPECT_TRUE(copy != scores);
  copy = {{"bob", 2}, {"cy", 1}};
  EXPECT_TRUE(copy != scores);
}

HEAP_TEST(HashMap, InsertsInEveryWay) {
  Scores scores;
  EXPECT_TRUE(scores.insert({"a", 1}).second);
  EXPECT_FALSE(scores.insert(std::pair("a"sv, 2)).second);
  EXPECT_EQ(scores.emplace_hint(scores.end(), "b", 2)->second, 2);
  scores.emplace(std::piecewise_construct, std::tuple(std::size_t{2}, 'c'), std::tuple(3));
  EXPECT_FALSE(scores.insert_or_assign("a", 4).second);
  EXPECT_TRUE(scores == Scores({{"a", 4}, {"b", 2}, {"cc", 3}}));
  EXPECT_EQ(erase_if(scores, [](const auto& entry) { return entry.second > 2; }), 2U);
  const auto [first, last] = scores.equal_range("b");
  EXPECT_TRUE(scores.erase(first, last) == scores.end());
  EXPECT_TRUE(scores.empty());
}

HEAP_TEST(HashMap, FindsTextWithoutAllocating) {
  Scores scores = {{"north", 1}, {"south", 2}};
  HashSet<String> names = {"east"};
  const std::size_t before = AllocationMark();
  EXPECT_EQ(scores.find("north"sv)->second, 1);
  EXPECT_EQ(scores["south"], 2);
  EXPECT_EQ(scores.count("nort"), 0U);
  EXPECT_FALSE(scores.try_emplace("north", 5).second);
  EXPECT_FALSE(names.insert("east").second);
  EXPECT_EQ(scores.erase("south"sv), 1U);
  EXPECT_EQ(AllocationMark(), before);
}

HEAP_TEST(HashMap, KeepsReferencesThroughInsertions) {
  HashMap<int, String> names;
  String& first = names[0];
  first = "kept";
  for (int i = 1; i < 40; ++i) names[i] = names[i - 1];
  EXPECT_EQ(&names[0], &first);
  EXPECT_EQ(names[39], "kept");
}

HEAP_TEST(HashMap, TakesAKeyInBraces) {
  HashMap<Point, int, PointHash> grid;
  grid[{1, 2}] = 3;
  EXPECT_EQ(grid.at({1, 2}), 3);
  EXPECT_FALSE(grid.contains({2, 1}));
}

HEAP_TEST(HashMap, TakesAKeyFromARegister) {
  struct {
    int channel : 4;
  } status = {2};
  const volatile int port = 3;
  HashMap<int, int> counts;
  counts.try_emplace(status.channel, 1);
  counts.insert_or_assign(status.channel, 5);
  counts[port] = counts[status.channel];
  EXPECT_EQ(counts.at(3), 5);
}

HEAP_TEST(HashMap, GivesAValuesConstructorTheArgumentItself) {
  int target = 0;
  HashMap<int, std::reference_wrapper<int>> references;
  EXPECT_EQ(&references.try_emplace(1, target).first->second.get(), &target);
}

HEAP_TEST(HashMap, HoldsValuesThatCannotMoveOrAreOverAligned) {
  struct alignas(32) Line : Immovable {};
  HashMap<int, Line> lines;
  for (int i = 0; i < 6; ++i) lines[i];
  Shake();
  for (auto& entry : lines) EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&entry.second) % 32, 0U);
}

HEAP_TEST(HashMap, IsAssignedFromAnElementsOwnMap) {
  Folder root;
  root.entries[1].entries[2].entries[3].id = 7;
  root.entries = root.entries[1].entries;
  root.entries = std::move(root.entries.at(2).entries);
  EXPECT_EQ(root.entries.size(), 1U);
  EXPECT_EQ(root.entries.at(3).id, 7);
}

HEAP_TEST(HashMap, LetsALoopAllocate) {
  Scores scores = {{"a", 1}, {"bb", 2}, {"ccc", 3}};
  for (auto& [name, score] : scores) score = Allocating(score) * static_cast<int>(name.size());
  EXPECT_TRUE(scores == Scores({{"a", 1}, {"bb", 4}, {"ccc", 9}}));
}

HEAP_TEST(HashMap, TakesPointersAsKeys) {
  Vector<Pointer<Node>> nodes;
  HashMap<Pointer<Node>, int> values;
  for (int i = 0; i < 12; ++i) values[nodes.emplace_back(Make<Node>(Allocating(i)))] = i;
  Shake();
  for (const auto& node : nodes) EXPECT_EQ(values.at(node), node->value);
  EXPECT_FALSE(values.contains(Make<Node>()));
}

// Growth takes several insertions, so keys come and go while a successor is half filled.
OWN_HEAP_TEST(HashSet, StaysWholeWhileItGrows) {
  const auto heap = NewHeap<32 * kKiB>();
  constexpr std::uint32_t kKeys = 900;
  bool is_there[kKeys] = {};
  HashSet<std::uint32_t> keys;
  test::Random random(3);
  for (int step = 0; step != 3000; ++step) {
    const std::uint32_t key = random.Below(kKeys);
    const bool adds = random.Below(5) < 3;
    const bool has_changed = adds ? keys.insert(key).second : keys.erase(key) == 1;
    ASSERT_EQ(has_changed, std::exchange(is_there[key], adds) != adds);
    if (step % 50 != 0) continue;
    for (std::uint32_t i = 0; i != kKeys; ++i) ASSERT_EQ(keys.contains(i), is_there[i]);
  }
  EXPECT_GT(keys.size(), 300U);
  for (std::uint32_t i = 0; i != kKeys; ++i) ASSERT_EQ(keys.erase(i) == 1, is_there[i]);
}

HEAP_TEST(HashSet, GivesBackItsSpareRoom) {
  HashSet<int> numbers = {1, 2};
  numbers.reserve(20);
  numbers.shrink_to_fit();
  EXPECT_EQ(Survivors(), 3U);
  numbers.clear();
  numbers.shrink_to_fit();
  EXPECT_EQ(Survivors(), 0U);
}

// A search walks its key's bucket, so the mean of these is what a search costs.
template <typename HashOf>
std::size_t MeanBucketLength(HashOf hash_of) {
  constexpr std::size_t kKeys = 256;
  std::size_t lengths[kKeys] = {};
  for (std::size_t i = 0; i != kKeys; ++i) ++lengths[hash_of(i) >> 24];
  std::size_t total = 0;
  for (const std::size_t length : lengths) total += length * length;
  return total / kKeys;
}

template <typename Key>
auto MultiplesOf(Key stride) {
  return [stride](std::size_t i) {
    internal::Functors<Key, std::hash<Key>, std::equal_to<Key>> rules{};
    return rules.HashOf(static_cast<Key>(i * stride));
  };
}

TEST(HashSet, SpreadsMultiplesOfEveryPowerOfTwo) {
  for (int bit = 0; bit <= 24; ++bit)
    EXPECT_LE(MeanBucketLength(MultiplesOf(std::uint32_t{1} << bit)), 2U);
  for (int bit = 0; bit <= 56; ++bit)
    EXPECT_LE(MeanBucketLength(MultiplesOf(std::uint64_t{1} << bit)), 2U);
  EXPECT_LE(MeanBucketLength(MultiplesOf(std::uint32_t{0x10001})), 2U);
  EXPECT_LE(MeanBucketLength(MultiplesOf(std::uint64_t{0x100000001})), 2U);
}

TEST(HashSet, SpreadsTextThatDiffersInAnyOneCharacter) {
  for (std::size_t length = 1; length <= 13; ++length) {
    for (std::size_t at = 0; at != length; ++at) {
      char text[] = "sensors/north";
      const auto hash_of = [&](std::size_t i) {
        text[at] = static_cast<char>(i);
        std::size_t hash = 0;
        internal::FindText(internal::Slot(), text, length, hash);
        return hash;
      };
      EXPECT_LE(MeanBucketLength(hash_of), 2U);
    }
  }
}

HEAP_FAULT_TEST(HashMap, AtAMissingKey, Fault::kOutOfRange) { Scores().at("none") = 1; }
HEAP_FAULT_TEST(HashMap, DereferencingTheEnd, Fault::kOutOfRange) { Scores().end()->second = 1; }

HEAP_FAULT_TEST(HashMap, AdvancingFromAnErasedElement, Fault::kOutOfRange) {
  Scores scores = {{"a", 1}, {"b", 2}};
  for (const auto& entry : scores) scores.erase(entry.first);
}

HEAP_FAULT_TEST(HashSet, ErasingAnothersElement, Fault::kOutOfRange) {
  HashSet<int> numbers = {1};
  numbers.erase(HashSet<int>{1}.begin());
}

}  // namespace
}  // namespace table_test

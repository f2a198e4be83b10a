// Runs the containers out of memory at each of their allocations in turn.

#include <utility>

#include "support.hpp"
#include "tenure/hooks.hpp"

namespace exhaustion_test {
namespace {

using namespace container_test;

// Takes all of the heap, and gives it back in its smallest pieces.
class Ballast {
 public:
  Ballast() {
    bulk_ = MakeArray<char>(GC::GetStats().largest_free_bytes / 2);
    while (const auto cell = TryMake<Cell>(cells_)) cells_ = cell;
  }

  void FreeOne() { cells_ = cells_->next; }
  void FreeAll() {
    cells_ = nullptr;
    bulk_ = nullptr;
  }

 private:
  struct Cell {
    Pointer<Cell> next;
  };
  Pointer<char[]> bulk_;
  Pointer<Cell> cells_;
};

constexpr std::size_t kSmallHeap = 4 * kKiB;

/// Repeats a try with ever more room, until it works. Gives the number of failures.
template <typename Try, typename Check>
int FailuresOf(Try attempt, Check check_unchanged) {
  Ballast ballast;
  for (int failures = 0;; ++failures) {
    const std::size_t objects = Survivors();
    if (attempt()) return failures;
    check_unchanged();
    EXPECT_EQ(Survivors(), objects);
    EXPECT_TRUE(GC::Verify());
    ballast.FreeOne();
  }
}

template <typename Sequence>
void TryAndThenUseASequence() {
  const auto heap = NewHeap<kSmallHeap>();
  Sequence numbers = {1, 2, 3};
  const int failures = FailuresOf([&] { return numbers.try_reserve(20); },
                                  [&] {
                                    EXPECT_TRUE(Holds(numbers, {1, 2, 3}));
                                    EXPECT_EQ(numbers.capacity(), 3U);
                                  });
  EXPECT_GT(failures, 3);
  const std::size_t before = AllocationMark();
  for (int round = 0; round < 3; ++round) {
    while (numbers.size() < 20) numbers.insert(numbers.begin() + 1, round);
    numbers.erase(numbers.begin() + 1, numbers.end() - 2);
  }
  EXPECT_TRUE(Holds(numbers, {1, 2, 3}));
  numbers.assign(20, 0);
  numbers.assign(numbers.begin() + 1, numbers.end() - 1);
  EXPECT_EQ(AllocationMark(), before);
}

OWN_HEAP_TEST(Exhaustion, VectorTry) { TryAndThenUseASequence<Vector<int>>(); }
OWN_HEAP_TEST(Exhaustion, DequeTry) { TryAndThenUseASequence<Deque<int>>(); }

OWN_HEAP_TEST(Exhaustion, StringTry) {
  const auto heap = NewHeap<kSmallHeap>();
  String text = "abc";
  EXPECT_GT(FailuresOf([&] { return text.try_reserve(90); }, [&] { EXPECT_EQ(text, "abc"); }), 3);
  const std::size_t before = AllocationMark();
  text.insert(1, 87, '-').erase(1, 80).AppendNumber(-5).append(text).resize(90);
  text = "another";
  EXPECT_EQ(AllocationMark(), before);
}

template <typename Set>
void TryAndThenUseASet() {
  const auto heap = NewHeap<kSmallHeap>();
  Set numbers = {1, 2, 3};
  const Set original = numbers;
  const int failures = FailuresOf([&] { return numbers.try_reserve(12); },
                                  [&] { EXPECT_TRUE(numbers == original); });
  EXPECT_GT(failures, 18);
  const std::size_t before = AllocationMark();
  for (int key = 4; key < 100; ++key) {
    if (numbers.size() == 12) key % 2 == 0 ? numbers.clear() : void(numbers.erase(key - 1));
    numbers.insert(key);
  }
  numbers = original;
  EXPECT_EQ(AllocationMark(), before);
}

OWN_HEAP_TEST(Exhaustion, TableTry) { TryAndThenUseASet<HashSet<int>>(); }
OWN_HEAP_TEST(Exhaustion, TreeTry) { TryAndThenUseASet<TreeSet<int>>(); }

OWN_HEAP_TEST(Exhaustion, FunctionTry) {
  const auto heap = NewHeap<kSmallHeap>();
  const auto a = Make<Node>(1);
  const auto b = Make<Node>(2);
  auto sum = [x = &a->value, y = &b->value, ends = std::pair(&a->next, &b->next),
              text = String("abc")] {
    return *x + *y + (*ends.first || *ends.second ? 1 : 0) + static_cast<int>(text.size());
  };
  Function<int()> stored;
  const int failures = FailuresOf(
      // NOLINTNEXTLINE(bugprone-use-after-move): a failed try leaves it as it was.
      [&] { return static_cast<bool>(stored = Function<int()>::Try(std::move(sum))); },
      [&] { EXPECT_EQ(sum(), 6); });
  EXPECT_GT(failures, 6);
  EXPECT_EQ(stored(), 6);
}

HEAP_TEST(Exhaustion, ATryThatOverflowsFails) {
  for (const std::size_t count : {~std::size_t{0}, ~std::size_t{0} / 4 + 2}) {
    EXPECT_FALSE(Vector<int>{1}.try_reserve(count));
    EXPECT_FALSE(String("a").try_reserve(count));
    EXPECT_FALSE(HashSet<int>().try_reserve(count));
    EXPECT_FALSE(TreeSet<int>().try_reserve(count));
    EXPECT_FALSE(Deque<int>{1}.try_reserve(count));
  }
}

OWN_HEAP_TEST(Exhaustion, GrowthTakesLessThanDoubleIfItMust) {
  const auto heap = NewHeap();
  const std::size_t count = GC::GetStats().largest_free_bytes * 2 / 5 / sizeof(int);
  Vector<int> numbers(count);
  Allocating(0);
  numbers.push_back(1);
  EXPECT_EQ(numbers.size(), count + 1);
}

// The raw pointer stands for a stale word, which holds the buffer with too little room on each
// side.
OWN_HEAP_TEST(Exhaustion, AHeldBufferGrowsIntoTheRoomAfterIt) {
  const auto heap = NewHeap();
  const std::size_t third = GC::GetStats().largest_free_bytes * 7 / 20;
  Pin spacer(MakeArray<char>(third));
  Vector<char> bytes(third, 'x');
  const char* const volatile first = bytes.data();
  spacer.reset();
  ASSERT_TRUE(bytes.try_reserve(third + third / 2));
  bytes.resize(bytes.capacity(), 'y');
  EXPECT_EQ(bytes.data(), first);
  Churn();
  EXPECT_TRUE(GC::Verify());
  EXPECT_EQ(static_cast<std::size_t>(std::count(bytes.begin(), bytes.end(), 'x')), third);
}

// OnLowMemory frees the ballast, and erases from the container that is growing.
struct Relief {
  Ballast* ballast;
  void (*erase)();
};
Relief relief = {};

/// With ever more room, so that each of the allocations in `grow` is the one that runs out.
void RelieveEachAllocation(void (*fill)(), void (*grow)(), void (*erase)(), void (*check)()) {
  const auto heap = NewHeap<kSmallHeap>();
  for (int room = 0;; ++room) {
    fill();
    Ballast ballast;
    for (int i = 0; i < room; ++i) ballast.FreeOne();
    relief = {&ballast, erase};
    grow();
    if (std::exchange(relief, {}).ballast != nullptr) {
      EXPECT_GT(room, 2);
      return;
    }
    check();
    EXPECT_TRUE(GC::Verify());
  }
}

constexpr char kLongName[] = "a name that needs some room";
Vector<String> names;
HashMap<String, String> aliases;
String text;

OWN_HEAP_TEST(LowMemory, ErasesTheElementThatIsBeingPushed) {
  RelieveEachAllocation([] { names = Vector<String>{"first", "second", kLongName}; },
                        [] { names.push_back(names[2]); }, [] { names.clear(); },
                        [] { EXPECT_TRUE(names == Vector<String>{kLongName}); });
}

OWN_HEAP_TEST(LowMemory, ErasesTheElementThatANewOneIsMadeOf) {
  RelieveEachAllocation(
      [] { aliases = decltype(aliases){{"a", kLongName}, {"b", ""}, {"c", ""}, {"d", ""}}; },
      [] { aliases.try_emplace("new", aliases.at("a")); }, [] { aliases.erase("a"); },
      [] {
        EXPECT_EQ(aliases.size(), 4U);
        EXPECT_EQ(aliases.at("new"), kLongName);
      });
}

OWN_HEAP_TEST(LowMemory, DropsTheWholeTableThatIsGrowing) {
  RelieveEachAllocation(
      [] { aliases = decltype(aliases){{"a", ""}, {"b", ""}, {"c", ""}, {"d", ""}}; },
      [] { aliases[kLongName]; }, [] { aliases = decltype(aliases)(); },
      [] {
        EXPECT_EQ(aliases.size(), 1U);
        EXPECT_TRUE(aliases.contains(kLongName));
      });
}

OWN_HEAP_TEST(LowMemory, ShortensTheStringThatIsGrowing) {
  RelieveEachAllocation([] { text = String(kLongName); }, [] { text += kLongName; },
                        [] { text.erase(2); }, [] { EXPECT_EQ(text, "a " + String(kLongName)); });
}

HEAP_FAULT_TEST(Exhaustion, PushBack, Fault::kOutOfMemory) {
  const Ballast ballast;
  Vector<int>().push_back(1);
}
HEAP_FAULT_TEST(Exhaustion, Append, Fault::kOutOfMemory) {
  const Ballast ballast;
  String() += "text";
}
HEAP_FAULT_TEST(Exhaustion, Insert, Fault::kOutOfMemory) {
  const Ballast ballast;
  HashSet<int>().insert(1);
}
HEAP_FAULT_TEST(Exhaustion, Closure, Fault::kOutOfMemory) {
  const Ballast ballast;
  const Function<void()> callback = [] {};
}

}  // namespace
}  // namespace exhaustion_test

bool tenure::OnLowMemory(std::size_t /*bytes*/) {
  const auto [ballast, erase] = std::exchange(exhaustion_test::relief, {});
  if (ballast == nullptr) return false;
  ballast->FreeAll();
  erase();
  return true;
}

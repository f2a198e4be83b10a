// Destructors that allocate, and garbage that holds other resources.

#include <new>

#include "fixture.hpp"
#include "tenure/containers.hpp"

namespace gc_test::room_test {
namespace {

Deque<String>* lines = nullptr;
std::size_t logged = 0;

struct Connection {
  ~Connection() {
    String line = "the connection to ";
    line += peer;
    line += " has closed";
    logged += line.size();
    if (lines == nullptr) return;
    if (lines->size() == 4) lines->pop_front();
    lines->push_back(std::move(line));
  }
  Pointer<Connection> next;
  const char* peer = "the gateway";
};
constexpr std::size_t kLine = 40;

OWN_HEAP_TEST(Room, DestructorsMayTogetherAllocateMoreThanTheHeapHolds) {
  const auto heap = NewHeap();
  Deque<String> recent;
  lines = &recent;
  logged = 0;
  for (int i = 0; i < 600; ++i) Make<Connection>();
  Pointer<Connection> open;
  for (int i = 0; i < 400; ++i) open = Make<Connection>(open);
  open = nullptr;
  GC::Collect();
  lines = nullptr;
  EXPECT_EQ(logged, 1000 * kLine);
  EXPECT_EQ(recent.size(), 4U);
  EXPECT_TRUE(GC::Verify());
}

// Each line is larger than the object that it replaces, and nothing here leaves time for steps.
OWN_HEAP_TEST(Room, IsMadeWhenGarbageHasFilledTheHeap) {
  const auto heap = NewHeap();
  Deque<String> recent;
  lines = &recent;
  logged = 0;
  for (int i = 0; i < 3000; ++i) {
    Make<Connection>();
    const String peer = "gateway";
  }
  GC::Collect();
  lines = nullptr;
  EXPECT_EQ(logged, 3000 * kLine);
}

OWN_HEAP_TEST(Room, IsLeftForTheFirstDestructorInAFullHeap) {
  const auto heap = NewHeap();
  logged = 0;
  std::size_t count = 0;
  Pointer<Connection> open;
  for (; const Pointer<Connection> next = TryMake<Connection>(open); ++count) open = next;
  EXPECT_EQ(GC::GetStats().objects, count);
  open = nullptr;
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(logged, count * kLine);
}

OWN_HEAP_TEST(Room, OfOtherGarbageIsFreeBeforeADestructorRuns) {
  struct Hungry {
    ~Hungry() { *was_fed = TryMakeArray<char>(kHeapBytes / 2) != nullptr; }
    bool* was_fed;
  };
  const auto heap = NewHeap();
  bool was_fed = false;
  {
    const NoCollectScope scope;
    MakeArray<char>(kHeapBytes / 3 * 2);
    Make<Hungry>(&was_fed);
  }
  GC::Collect();
  EXPECT_TRUE(was_fed);
}

HEAP_TEST(Room, ThatIsLackingGivesADestructorNull) {
  struct Greedy {
    ~Greedy() { *was_refused = !TryMakeArray<char>(kHeapBytes); }
    bool* was_refused;
  };
  bool was_refused = false;
  Make<Greedy>(&was_refused);
  GC::Collect();
  EXPECT_TRUE(was_refused);
}

OWN_HEAP_TEST(OldGarbage, GoesWithinTheStatedNumberOfCollections) {
  const auto heap = NewHeap();
  Pointer<Node> old = Make<Node>();
  GC::Collect();
  old = nullptr;
  const std::size_t before = GC::GetStats().generations[0].collections;
  while (Counted::alive != 0) {
    for (int i = 0; i < 4; ++i) MakeArray<char>(kKiB / 8);
    ASSERT_TRUE(GC::GetStats().generations[0].collections <= before + 65);
  }
}

// `operator new` calls the handler for as long as there is one and `malloc` fails.
OWN_HEAP_TEST(NewHandler, CollectsOnceForEachFailure) {
  const auto heap = NewHeap();
  delete new volatile int;  // Or firmware would have no handler at all.
  for (int failure = 0; failure < 2; ++failure) {
    Make<Node>();
    ASSERT_TRUE(std::get_new_handler() != nullptr);
    std::get_new_handler()();
    EXPECT_EQ(Counted::alive, 0);
    EXPECT_TRUE(std::get_new_handler() == nullptr);
  }
}

OWN_HEAP_TEST(NewHandler, OfTheProgramStays) {
  const std::new_handler own = [] { ++logged; };
  const std::new_handler before = std::set_new_handler(own);
  {
    const auto heap = NewHeap();
    Make<Node>();
    Shake();
    EXPECT_TRUE(std::get_new_handler() == own);
  }
  std::set_new_handler(before);
}

}  // namespace
}  // namespace gc_test::room_test

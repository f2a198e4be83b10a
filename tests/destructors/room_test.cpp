// Destructors that allocate, and garbage that holds other resources.

#include <list>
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

void ExpectRoomForEachDestructorsLargeTemporary() {
  struct Report {
    ~Report() { logged += String(kKiB, 'x').size(); }
    std::size_t values[8];
  };
  logged = 0;
  Pointer<Report> recent[100];
  for (std::size_t i = 0; i != 3000; ++i) recent[i % 100] = Make<Report>();
  EXPECT_GT(logged, 1000 * kKiB);
  EXPECT_EQ(GC::GetStats().overruns, 0U);
  EXPECT_TRUE(GC::Verify());
}

TEST(Room, IsLeftForLargeTemporaries) {
  const Heap<32 * kKiB> heap;
  ExpectRoomForEachDestructorsLargeTemporary();
}
TEST(RoomRealTime, IsLeftForLargeTemporaries) {
  const Heap<32 * kKiB> heap{RealTime{10'000}};
  ExpectRoomForEachDestructorsLargeTemporary();
}

HEAP_TEST(Room, OfATemporaryIsNotUsedAgainWhileAWeakPointerHasIt) {
  struct Watched {
    ~Watched() {
      *watcher = Make<int>(1);
      MakeArray<int>(1);
    }
    WeakPointer<int>* watcher;
  };
  WeakPointer<int> watchers[2];
  for (WeakPointer<int>& watcher : watchers) Make<Watched>(&watcher);
  EXPECT_EQ(Survivors(), 0U);
  for (const WeakPointer<int>& watcher : watchers) EXPECT_TRUE(watcher.expired());
}

HEAP_TEST(Room, OfWhatAChildLeavesInItsParentIsNotUsedAgain) {
  struct Child;
  struct Parent {
    ~Parent() { notes.reserve(4); }
    Vector<String> notes;
    Pointer<Child> children[2];
  };
  struct Child {
    ~Child() {
      const String noise(20, 'x');
      for (const String& note : parent->notes) logged += note == "a child has been here" ? 1U : 0U;
      parent->notes.emplace_back("a child has been here");
    }
    Parent* parent;
  };
  logged = 0;
  {
    const Pointer<Parent> parent = Make<Parent>();
    for (Pointer<Child>& child : parent->children) child = Make<Child>(parent.get());
  }
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(logged, 1U);
}

OWN_HEAP_TEST(Room, IsMadeForTheRootsThatDestructorsAdd) {
  struct Entry {
    Pointer<int> setting;
    Pointer<int> padding[31];  // So that each needs a page of roots.
  };
  struct Lease {
    ~Lease() {
      if (history->size() < 40) history->push_back({setting, {}});
    }
    std::list<Entry>* history;
    Pointer<int> setting;
    Pointer<Lease> next;
  };
  const auto heap = NewHeap();
  std::list<Entry> history;
  const Pointer<int> setting = Make<int>(30);
  Pointer<Lease> leases;
  while (const Pointer<Lease> lease = TryMake<Lease>(&history, setting, leases)) leases = lease;
  leases = nullptr;
  EXPECT_EQ(Survivors(), 1U);
  EXPECT_EQ(history.size(), 40U);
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

OWN_HEAP_TEST(OldGarbage, GoesAlthoughTheProgramAsksOnlyForYoungCollections) {
  const auto heap = NewHeap();
  Pointer<Node> old = Make<Node>();
  GC::Collect();
  old = nullptr;
  for (int frame = 0; frame != 70; ++frame) {
    Make<int>();
    GC::Collect(0);
  }
  EXPECT_EQ(Counted::alive, 0);
}

// `operator new` calls the handler for as long as there is one and `malloc` fails.
OWN_HEAP_TEST(NewHandler, CollectsUntilNothingIsFreed) {
  const auto heap = NewHeap();
  delete new volatile int;  // Or firmware would have no handler at all.
  for (int failure = 0; failure < 2; ++failure) {
    Make<Node>();
    ASSERT_TRUE(std::get_new_handler() != nullptr);
    std::get_new_handler()();
    EXPECT_EQ(Counted::alive, 0);
    ASSERT_TRUE(std::get_new_handler() != nullptr);
    std::get_new_handler()();
    EXPECT_TRUE(std::get_new_handler() == nullptr);
  }
}

OWN_HEAP_TEST(NewHandler, ComesBackAfterAFailureThatCouldNotCollect) {
  const auto heap = NewHeap();
  delete new volatile int;
  Pointer<Node> node = Make<Node>();
  {
    const NoCollectScope scope;
    std::get_new_handler()();
    EXPECT_TRUE(std::get_new_handler() == nullptr);
  }
  node = nullptr;
  EXPECT_TRUE(std::get_new_handler() != nullptr);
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

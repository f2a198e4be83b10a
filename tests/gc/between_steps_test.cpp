// What a program may do between two steps of a real-time collection. Each test replays the same
// collection many times, and interferes one step later each time.

#include <optional>
#include <utility>
#include <variant>

#include "fixture.hpp"

namespace gc_test::between_steps_test {
namespace {

constexpr int kLinks = 40;

constexpr RealTime kPause = kShortestPause;

// Every one of the first steps, and then ever fewer.
int NextToTry(int steps) { return steps + 1 + steps / 16; }

struct Link : Counted {
  // Drops the last Pointer to its own object.
  bool Leave(Pointer<Link>& last) {
    last = nullptr;
    FinishSteps();
    return IsChain(prey, 2);
  }

  Pointer<Link> next;
  Pointer<Node> prey;
  WeakPointer<Node> watched;
  std::variant<std::uintptr_t, Pointer<Link>> previous;
  const void* raw = nullptr;
  Pointer<Pointer<Node>[]> shelf;
};

// A list with garbage between its links, so that they move. Marking comes to its head first and to
// its tail last. The tail has the only Pointer to a chain of two Nodes.
Pointer<Link> head;
Pointer<Node> root;
WeakPointer<Node> weak_root;

Link& At(int index) {
  Link* link = head.get();
  while (index-- != 0) link = link->next.get();
  return *link;
}
Link& Tail() { return At(kLinks - 1); }

void Build(bool old) {
  Pointer<char[]> garbage[kLinks];
  {
    const NoCollectScope scope;
    for (Pointer<char[]>& filler : garbage) {
      filler = MakeArray<char>(kKiB / 16);
      const Pointer<Link> link = Make<Link>();
      link->next = std::exchange(head, link);
      if (link->next) link->next->previous.emplace<1>(link);
    }
    Tail().prey = MakeChain(2);
  }
  if (old) GC::Collect();
}

void ExpectAList() {
  int links = 1;
  for (const Link* link = head.get(); link->next; link = link->next.get(), ++links) {
    const Pointer<Link>* const back = std::get_if<1>(&link->next->previous);
    if (back == nullptr) continue;
    EXPECT_TRUE(*back == link);
  }
  EXPECT_GE(links, kLinks - 1);
}

// `interfere` finishes the steps itself, so that its locals are there meanwhile.
void AtEveryStep(void (*interfere)(), void (*prepare)() = [] {}) {
  for (const bool old : {false, true}) {
    int steps = 0;
    for (bool more = true; more; steps = NextToTry(steps)) {
      const Heap<kHeapBytes> heap{kPause};
      InOwnFrame([old] { Build(old); });
      InOwnFrame(prepare);
      for (int step = 0; step < steps; ++step) more = GC::Step();
      InOwnFrame(interfere);
      EXPECT_TRUE(GC::Verify());
      InOwnFrame(ExpectAList);
    }
    EXPECT_GT(steps, 8);
    EXPECT_EQ(Counted::alive, 0);
  }
}

void ExpectToSurvive(const Pointer<Node>& prey) {
  FinishSteps();
  EXPECT_EQ(Counted::alive, kLinks + 2);
  EXPECT_TRUE(IsChain(prey, 2));
}

// The prey leaves a place that marking has yet to reach, for one that it may have passed.

TEST(Hiding, InANewLocal) {
  AtEveryStep([] { ExpectToSurvive(Pointer<Node>(std::move(Tail().prey))); });
}

TEST(Hiding, InACopyWhoseOriginalIsDropped) {
  AtEveryStep([] {
    const Pointer<Node> copy = Tail().prey;
    Tail().prey = nullptr;
    ExpectToSurvive(copy);
  });
}

TEST(Hiding, InARootThatWasNull) {
  AtEveryStep([] {
    root = std::move(Tail().prey);
    ExpectToSurvive(root);
  });
}

TEST(Hiding, InARootThatWasSet) {
  AtEveryStep(
      [] {
        root = Tail().prey;
        Tail().prey = nullptr;
        ExpectToSurvive(root);
      },
      [] { root = Make<Node>(); });
}

TEST(Hiding, InAFieldThatWasNull) {
  AtEveryStep([] {
    head->prey = std::move(Tail().prey);
    ExpectToSurvive(head->prey);
  });
}

TEST(Hiding, InAFieldThatWasSet) {
  AtEveryStep(
      [] {
        head->prey = Tail().prey.get();
        Tail().prey = nullptr;
        ExpectToSurvive(head->prey);
      },
      [] { head->prey = Make<Node>(); });
}

// A container that grows moves its Pointers like this. The prey is last, and `kShelf` is enough for
// a shelf to span several blocks.
constexpr std::size_t kShelf = 150;

void ShelveThePrey() {
  head->shelf = MakeArray<Pointer<Node>>(kShelf);
  Tail().shelf = MakeArray<Pointer<Node>>(kShelf);
  Tail().shelf[kShelf - 1] = std::move(Tail().prey);
}

void RelocateThePrey(const Pointer<Pointer<Node>[]>& to) {
  using internal::Access;
  internal::RelocateSlots(&Access::SlotOf(to[0]), &Access::SlotOf(Tail().shelf[0]), kShelf);
  EXPECT_FALSE(Tail().shelf[kShelf - 1]);
  EXPECT_TRUE(GC::Verify());
  ExpectToSurvive(to[kShelf - 1]);
}

TEST(Hiding, AmongSlotsThatAreRelocated) {
  AtEveryStep([] { RelocateThePrey(head->shelf); }, ShelveThePrey);
}

TEST(Hiding, AmongSlotsThatAreRelocatedToANewObject) {
  AtEveryStep([] { RelocateThePrey(head->shelf = MakeArray<Pointer<Node>>(kShelf)); },
              ShelveThePrey);
}

TEST(Hiding, InANewObject) {
  AtEveryStep([] { ExpectToSurvive(*Make<Pointer<Node>>(std::move(Tail().prey))); });
}

TEST(Hiding, InAHalfBuiltObject) {
  struct Nest {
    Nest() : prey(std::move(Tail().prey)) { ExpectToSurvive(prey); }
    Pointer<Node> prey;
  };
  AtEveryStep([] { Make<Nest>(); });
  AtEveryStep([] { Pointer<Nest> nest = new (nest) Nest; });
}

TEST(Hiding, UnderAPin) {
  AtEveryStep([] {
    const Pin pin(Tail().prey);
    Tail().prey = nullptr;
    FinishSteps();
    EXPECT_EQ(Counted::alive, kLinks + 2);
  });
}

// The collector may be part of the way through the list of Pins.
TEST(Hiding, AmongPinsThatComeAndGo) {
  static Pin<Node> pins[kLinks];
  AtEveryStep(
      [] {
        for (int i = 0; i < kLinks / 2; ++i) pins[i] = std::move(pins[kLinks - 1 - i]);
        FinishSteps();
        EXPECT_EQ(Counted::alive, kLinks + 2 + kLinks / 2);
        for (int i = 0; i < kLinks / 2; ++i) EXPECT_EQ(pins[i].get()->value, kLinks - 1 - i);
        for (Pin<Node>& pin : pins) pin.reset();
      },
      [] {
        const NoCollectScope scope;
        for (int i = 0; i < kLinks; ++i) pins[i] = Make<Node>(i);
      });
}

TEST(Hiding, BehindAnArrow) {
  AtEveryStep([] {
    Pointer<Link>& last = At(kLinks - 2).next;
    EXPECT_TRUE(last->Leave(last));
  });
}

// Each level is kept only by its unfinished `->`. There are more than one step can walk, and the
// program leaves and enters levels between any two steps.
struct Level : Counted {
  static void Enter(int depth, test::Random& random) {
    Pointer<Level> level = Make<Level>();
    level->Stay(level, depth, random);
  }

  [[gnu::noinline]] void Stay(Pointer<Level>& last, int depth, test::Random& random) {
    last = nullptr;
    const WeakPointer<Level> self(this);
    do {
      if (depth != 0) Enter(depth - 1, random);
      if (!GC::Step()) BeginIdleCycle();
      EXPECT_FALSE(self.expired());
    } while (depth % 30 == 1 && random.Below(2) == 0);
  }
};

TEST(Hiding, BehindManyArrowsThatComeAndGo) {
  const Heap<2 * kHeapBytes> heap{kPause};
  test::Random random(12);
  for (int i = 0; i < 12; ++i) Level::Enter(120, random);
  EXPECT_GT(GC::GetStats().generations[1].collections, 4U);
  EXPECT_EQ(GC::GetStats().overruns, 0U);
  EXPECT_EQ(Survivors(), 0U);
}

// The allocation may take a step that passes its `new` expression's node, which is then still
// empty.
TEST(Hiding, InANewExpressionBehindManyArrows) {
  struct Slow : Counted {
    Slow() {
      FinishSteps();
      EXPECT_TRUE(GC::Verify());
    }
    char bytes[kKiB] = {};
  };
  struct Stair {
    void Descend(const Pointer<Stair>& self, int depth, int steps) {
      if (depth != 0) return self->Descend(self, depth - 1, steps);
      BeginIdleCycle();
      while (steps-- != 0) GC::Step();
      Pointer<Slow> slow;
      slow = new (slow) Slow();
      EXPECT_EQ(Counted::alive, 1);
    }
  };
  for (int steps = 0; steps < 12; ++steps) {
    const Heap<kHeapBytes> heap{kPause};
    const Pointer<Stair> stair = Make<Stair>();
    stair->Descend(stair, 100, steps);
  }
}

TEST(Hiding, AmongRootsThatMakeTheirTableGrow) {
  static struct {
    Pointer<Node> pointer;
    void* distance[32];
  } scattered[120];
  AtEveryStep(
      [] {
        for (auto& each : scattered) each.pointer = scattered[0].pointer;
        for (int i = 0; i < 119; ++i) scattered[i].pointer = nullptr;
        ExpectToSurvive(scattered[119].pointer);
      },
      [] { scattered[0].pointer = std::move(Tail().prey); });
}

// The prey is unreachable from the start, and every link watches it.
void Doom() {
  for (int i = kLinks / 2; i < kLinks; ++i) At(i).watched = Tail().prey;
  Tail().prey = nullptr;
}

TEST(Weak, LockGivesNullOrAnObjectThatStaysWhole) {
  AtEveryStep(
      [] {
        const Pointer<Node> locked = Tail().watched.Lock();
        EXPECT_TRUE(At(kLinks / 2).watched.Lock() == locked);
        if (locked) return ExpectToSurvive(locked);
        FinishSteps();
        EXPECT_EQ(Counted::alive, kLinks);
      },
      Doom);
}

TEST(Weak, IsNullByTheTimeThatItsObjectIsDestroyed) {
  AtEveryStep(
      [] {
        if (Counted::alive == kLinks + 2) return;
        for (int i = 0; i < kLinks; ++i) EXPECT_FALSE(At(i).watched.Lock());
      },
      Doom);
}

TEST(Weak, ACopyOfADoomedOneDoesNotDangle) {
  AtEveryStep(
      [] {
        // The pass that clears them may come to either end first.
        const WeakPointer<Node> local = At(kLinks / 2).watched;
        weak_root = Tail().watched;
        head->watched = Tail().watched;
        Tail().watched = At(kLinks / 2).watched;
        FinishSteps();
        const Pointer<Node> in_its_place = MakeChain(kLinks);
        EXPECT_FALSE(local.Lock());
        EXPECT_FALSE(weak_root.Lock());
        EXPECT_FALSE(head->watched.Lock());
        EXPECT_FALSE(Tail().watched.Lock());
      },
      Doom);
}

TEST(Weak, CopyingADoomedOneBetweenAllStepsDoesNotStallTheCollection) {
  const Heap<kHeapBytes> heap{kPause};
  InOwnFrame([] { Build(true); });
  InOwnFrame(Doom);
  weak_root = Tail().watched;
  for (int steps = 0; Counted::alive != kLinks; ++steps) {
    ASSERT_TRUE(steps < 1000);
    GC::Step();
    head->watched = std::exchange(Tail().watched, std::exchange(weak_root, head->watched));
  }
}

// Only a whole collection compacts, and the program may ask for one between any two steps.
void Compact() {
  ScrubStack();
  GC::Collect();
}

TEST(Moving, IsLeftToAWholeCollection) {
  const Heap<kHeapBytes> heap{kPause};
  static Place places[kLinks];
  InOwnFrame([] {
    Build(true);
    for (int i = 0; i < kLinks; ++i) places[i] = PlaceOf(Pointer<Link>(&At(i)));
  });
  const auto count_moved = [] {
    int moved = 0;
    for (int i = 0; i < kLinks; ++i) moved += PlaceOf(Pointer<Link>(&At(i))) != places[i] ? 1 : 0;
    return moved;
  };
  FinishSteps();
  EXPECT_EQ(count_moved(), 0);
  Compact();
  EXPECT_GT(count_moved(), kLinks / 3);
}

TEST(Moving, LeavesAnIntegerThatReplacedAPointerToTheObject) {
  static std::uintptr_t addresses[kLinks];
  AtEveryStep([] {
    InOwnFrame([] {
      for (int i = 1; i < kLinks; ++i) {
        At(i).previous = addresses[i] = reinterpret_cast<std::uintptr_t>(&At(i - 1));
      }
    });
    Compact();
    for (int i = 1; i < kLinks; ++i) EXPECT_EQ(*std::get_if<0>(&At(i).previous), addresses[i]);
  });
}

TEST(Moving, LeavesAPointerThatNowLeadsElsewhere) {
  AtEveryStep([] {
    InOwnFrame([] {
      Pointer<Link> reversed;
      while (head) {
        Pointer<Link> link = std::exchange(head, head->next);
        link->next = reversed;
        link->previous.emplace<1>(head);
        reversed = std::move(link);
      }
      head = reversed;
    });
    ExpectToSurvive(Pointer<Node>(head->prey));
  });
}

TEST(Moving, UpdatesEveryKindOfNewReferrer) {
  static Pointer<Link> roots[kLinks];
  static WeakPointer<Link> weak[kLinks];
  AtEveryStep([] {
    Pointer<Pointer<Link>[]> fields;
    std::optional<Pointer<Link>> local;
    InOwnFrame([&] {
      fields = MakeArray<Pointer<Link>>(kLinks);
      for (int i = 0; i < kLinks; ++i) weak[i] = roots[i] = fields[i] = &At(i);
      local.emplace(head->next);
    });
    Compact();
    EXPECT_TRUE(*local == &At(1));
    for (int i = 0; i < kLinks; ++i) {
      EXPECT_TRUE(roots[i] == &At(i));
      EXPECT_TRUE(fields[i] == &At(i));
      EXPECT_TRUE(weak[i].Lock() == &At(i));
    }
  });
}

TEST(Moving, SparesWhatTheStackNowPointsTo) {
  AtEveryStep([] {
    Link* volatile raw[4];
    for (int i = 0; i < 4; ++i) raw[i] = &At(i * kLinks / 4);
    Compact();
    for (int i = 0; i < 4; ++i) EXPECT_TRUE(raw[i] == &At(i * kLinks / 4));
  });
}

TEST(Moving, SparesWhatIsNowPinnedOrPointsIntoItself) {
  static Pin<Link> pins[kLinks / 4];
  AtEveryStep([] {
    InOwnFrame([] {
      for (int i = 0; i < kLinks; i += 4) {
        pins[i / 4] = Pointer<Link>(&At(i));
        At(i + 2).raw = &At(i + 2).next;
      }
    });
    Compact();
    for (int i = 0; i < kLinks; i += 4) {
      EXPECT_TRUE(pins[i / 4].get() == &At(i));
      EXPECT_TRUE(At(i + 2).raw == &At(i + 2).next);
      pins[i / 4].reset();
    }
  });
}

TEST(Moving, SparesWhatAnIteratorNowCrosses) {
  static Pointer<int[]> numbers;
  static decltype(numbers.begin()) iterator;
  AtEveryStep(
      [] {
        InOwnFrame([] { iterator = numbers.begin(); });
        Compact();
        EXPECT_TRUE(&*iterator == numbers.data());
        iterator = {};
      },
      [] { numbers = MakeArray<int>(4); });
}

TEST(Unfinished, ACollectionStillDestroysAllThatIsUnreachable) {
  AtEveryStep([] {
    Tail().prey = nullptr;
    EXPECT_EQ(Survivors(), std::size_t{kLinks});
  });
}

TEST(Unfinished, AYoungCollectionKeepsAllThatIsReachable) {
  AtEveryStep([] {
    root = std::move(Tail().prey);
    GC::Collect(0);
    ExpectToSurvive(root);
  });
}

TEST(Unfinished, ANoCollectScopeTakesAllThatIsFree) {
  AtEveryStep([] {
    const int alive = Counted::alive;
    const NoCollectScope scope;
    for (std::size_t largest; (largest = GC::GetStats().largest_free_bytes) != 0;) {
      ASSERT_TRUE(TryMakeArray<char>(largest));
    }
    EXPECT_EQ(Counted::alive, alive);
  });
}

TEST(Unfinished, ALargeRequestGetsTheMemoryOfAllGarbage) {
  AtEveryStep([] { EXPECT_TRUE(TryMakeArray<char>(9 * kKiB)); });
}

TEST(Unfinished, TheFiguresAgree) {
  AtEveryStep([] {
    const HeapStats stats = GC::GetStats();
    EXPECT_EQ(stats.free_bytes, GC::GetFreeBytes());
    EXPECT_GE(stats.objects, std::size_t{kLinks + 2});
    EXPECT_GE(stats.used_bytes, GC::GetTotalBytesAllocated());
    EXPECT_LE(stats.largest_free_bytes, stats.free_bytes);
  });
}

// Its end destroys each object once, a half-destroyed array's elements too.
TEST(Unfinished, TheHeapMayEndAndAnotherKindFollow) {
  int steps = 0;
  for (bool more = true; more; steps = NextToTry(steps)) {
    {
      const Heap<kHeapBytes> heap{kPause};
      InOwnFrame([] {
        Build(false);
        Doom();
        MakeArray<Counted>(200);
      });
      for (int step = 0; step < steps; ++step) more = GC::Step();
    }
    EXPECT_EQ(Counted::alive, 0);
    const Heap<2 * kKiB> next;
    weak_root = root = MakeChain(2);
    Shake();
    EXPECT_TRUE(IsChain(weak_root.Lock(), 2));
  }
}

// An object on a raw list may be doomed but not yet destroyed. Such a list needs WeakPointers.
FAULT_TEST(Doomed, CannotBeRevivedFromARawPointer, Fault::kForeignPointer) {
  static Node* volatile raw = nullptr;
  const Heap<kHeapBytes> heap{kPause};
  InOwnFrame([] {
    Build(true);
    const Pointer<Node[]> crowd = MakeArray<Node>(100);
    raw = &crowd[0];
  });
  while (Counted::alive == kLinks + 102) GC::Step();
  root = raw;
}

}  // namespace
}  // namespace gc_test::between_steps_test

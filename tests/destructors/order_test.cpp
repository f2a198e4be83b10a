// An owner is destroyed before what it refers to.

#include <memory>
#include <utility>
#include <vector>

#include "fixture.hpp"

namespace gc_test::order_test {
namespace {

HEAP_TEST(Order, ADestructorSeesItsLiveAndDeadTargets) {
  struct Witness {
    ~Witness() { *sum += live->value + (IsChain(dead, 3) ? 10 : 0) + numbers[2]; }
    int* sum;
    Pointer<Node> live, dead;
    Pointer<int[]> numbers;
  };
  const Pointer<Node> live = Make<Node>(1);
  for (const int generation : {0, 1}) {
    int sum = 0;
    GC::Collect();  // What a real-time heap marks meanwhile would be old.
    {
      const NoCollectScope all_are_young;
      Make<Witness>(&sum, live, MakeChain(3), MakeArray<int>(3))->numbers[2] = 100;
    }
    GC::Collect(generation);
    EXPECT_EQ(sum, 111);
    EXPECT_EQ(Counted::alive, 1);
  }
}

// What the destructors of one random graph without cycles saw, on either kind of handle.
constexpr std::size_t kVertices = 60;
constexpr std::size_t kRounds = 3;
struct Sightings {
  std::uint32_t sums[kVertices];
  bool is_destroyed[kVertices];
  std::size_t round, rounds[kVertices];  // Each round drops some more of the program's handles.
} sightings;

template <template <typename> class Handle>
struct Graph {
  struct Vertex;
  struct Junction {  // It is quiet, where the compiler can tell.
    Handle<Vertex> to;
  };
  struct Padding {
    char bytes[20] = {};
  };
  struct Vertex {
    // Everything within two steps must still be there.
    std::uint32_t Sum(int depth) const {
      std::uint32_t sum = sightings.is_destroyed[id] ? 1000 : id;
      if (depth == 0) return sum;
      for (const Handle<Vertex>& edge : edges) sum = 3 * sum + (edge ? edge->Sum(depth - 1) : 0);
      return sum + (junction ? junction->to->Sum(depth - 1) : 0);
    }
    ~Vertex() {
      sightings.sums[id] = Sum(2);
      sightings.is_destroyed[id] = true;
      sightings.rounds[id] = sightings.round;
    }
    std::uint32_t id = 0;
    Handle<Vertex> edges[2];
    Handle<Junction> junction;
  };
  struct Padded : Padding, Vertex {};  // A handle to this points into its middle.

  // `make(T*)` makes a `T`, and `settle` has the garbage destroyed. The ids are a shuffle of the
  // order in memory, and half of the vertices are old.
  template <typename Maker>
  static void BuildAndDrop(std::uint32_t seed, Maker make, void (*settle)()) {
    test::Random random(seed);
    Handle<Vertex> all[kVertices];
    for (std::size_t made = 0; made != kVertices; ++made) {
      const std::size_t place = random.Below(static_cast<std::uint32_t>(made + 1));
      if (made == kVertices / 2) settle();
      all[made] = all[place];
      all[place] = random.Below(3) == 0 ? Handle<Vertex>(make(static_cast<Padded*>(nullptr)))
                                        : make(static_cast<Vertex*>(nullptr));
    }
    for (std::uint32_t id = 1; id != kVertices; ++id) {
      all[id]->id = id;
      for (Handle<Vertex>& edge : all[id]->edges) {
        if (random.Below(4) != 0) edge = all[id - 1 - random.Below(id < 8 ? id : 8)];
      }
      if (random.Below(2) != 0) continue;
      all[id]->junction = make(static_cast<Junction*>(nullptr));
      all[id]->junction->to = all[random.Below(id)];
    }
    for (sightings.round = 1; sightings.round <= kRounds; ++sightings.round) {
      for (std::size_t id = 0; id != kVertices; ++id) {
        if (id >= kVertices - sightings.round * kVertices / kRounds || random.Below(3) == 0) {
          all[id] = nullptr;
        }
      }
      settle();
    }
  }
};

HEAP_TEST(Order, IsThatOfSharedPtrWithoutCycles) {
  constexpr void (*kWaysToSettle[])() = {
      [] { GC::Collect(); },
      [] {
        FinishSteps();
        GC::Collect();
      },
      [] {
        GC::Collect(0);
        GC::Collect();
      },
  };
  std::uint32_t seed = 0;
  for (const auto settle : kWaysToSettle) {
    sightings = {};
    Graph<std::shared_ptr>::BuildAndDrop(
        ++seed,
        [](auto* type) { return std::make_shared<std::remove_pointer_t<decltype(type)>>(); },
        [] {});
    const Sightings expected = std::exchange(sightings, {});
    Graph<Pointer>::BuildAndDrop(
        seed, [](auto* type) { return Make<std::remove_pointer_t<decltype(type)>>(); }, settle);
    for (std::size_t id = 0; id != kVertices; ++id) {
      EXPECT_TRUE(sightings.is_destroyed[id]);
      EXPECT_EQ(sightings.sums[id], expected.sums[id]);
      EXPECT_EQ(sightings.rounds[id], expected.rounds[id]);
    }
  }
}

struct Link : Counted {
  ~Link() {
    if (next && next->place == place + 1) ++linked;
    if (!next) ++cut;
  }
  Pointer<Link> next;
  int place = 0;
  static inline int linked = 0, cut = 0;
};

HEAP_TEST(Order, CutsACycleOnce) {
  Link::linked = Link::cut = 0;
  {
    const Pointer<Link> first = Make<Link>();
    Pointer<Link> last = first;
    for (int i = 1; i < 10; ++i) last = last->next = Make<Link>();
    last->next = first;
  }
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(Link::cut, 1);
}

// The order then has next to no memory, and takes several rounds.
OWN_HEAP_TEST(Order, HoldsForAChainThatFillsTheHeapInEitherDirection) {
  for (const bool appends : {false, true}) {
    const auto heap = NewHeap();
    Link::linked = 0;
    int count = 1;
    Pointer<Link> head = Make<Link>(), tail = head;
    for (; const Pointer<Link> link = TryMake<Link>(); ++count) {
      link->place = appends ? count : -count;
      if (appends) {
        tail = tail->next = link;
      } else {
        link->next = std::exchange(head, link);
      }
    }
    head = tail = nullptr;
    EXPECT_EQ(Survivors(), 0U);
    EXPECT_EQ(Link::linked, count - 1);
    EXPECT_EQ(GC::GetStats().used_bytes, 0U);
  }
}

HEAP_TEST(Order, HoldsAsTheHeapEnds) {
  struct Checker {
    ~Checker() { EXPECT_TRUE(IsChain(chain, 5)); }
    Pointer<Node> chain = MakeChain(5);
  };
  static Pointer<Checker> kept;
  kept = Make<Checker>();
}

HEAP_TEST(Order, LeavesAParentForItsChildsRawPointer) {
  struct Child;
  struct Parent {
    int id = 7;
    Pointer<int> setting = Make<int>(30);
    Pointer<Child> child;
  };
  static int seen;
  struct Child {
    ~Child() {
      for (int i = 0; i < 8; ++i) MakeArray<int>(3);  // They would take the parent's place.
      seen += parent->id + *parent->setting;
    }
    Parent* parent;
  };
  seen = 0;
  for (int i = 0; i < 10; ++i) {
    const Pointer<Parent> parent = Make<Parent>();
    parent->child = Make<Child>(parent.get());
  }
  FinishSteps();
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(seen, 10 * 37);
}

// These children are roots until their parent has been destroyed, so a later trace finds them dead.
HEAP_TEST(Order, LeavesAncestorsForChildrenInAStandardContainer) {
  static int wrong;
  struct Menu : Counted {
    ~Menu() {
      for (int i = 0; i < 3; ++i) MakeArray<std::size_t>(5);  // They would take the parent's place.
      for (const Menu* up = parent; up != nullptr; up = up->parent) {
        if (up->depth != depth - 1 && up == parent) ++wrong;
        if (*up->setting != 30) ++wrong;
      }
    }
    void Grow() {
      for (int i = 0; i < 2 && depth < 3; ++i) {
        const Pointer<Menu> item = Make<Menu>();
        item->parent = this;
        item->depth = depth + 1;
        items.push_back(item);
        item->Grow();
      }
    }
    Menu* parent = nullptr;
    int depth = 0;
    Pointer<int> setting = Make<int>(30);
    std::vector<Pointer<Menu>> items;
  };
  wrong = 0;
  Make<Menu>()->Grow();
  GC::Collect(0);
  EXPECT_TRUE(GC::Verify());
  Make<Menu>()->Grow();
  FinishSteps();
  EXPECT_TRUE(GC::Verify());
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(wrong, 0);
}

// The heap is full and the destructors allocate, so a family's destruction is split between rounds.
template <typename Base>
void ExpectAncestorsToOutlastTheirDescendants() {
  static int wrong;
  struct Leaf;
  struct Branch;
  struct Trunk : Base {
    int mark = 11;
    Pointer<int> setting = TryMake<int>(30);
    Pointer<Branch> branch;
  };
  struct Branch : Base {
    Trunk* trunk = nullptr;
    Pointer<Leaf> leaf;
  };
  struct Leaf {
    ~Leaf() {
      for (int i = 0; i < 4; ++i) static_cast<void>(TryMakeArray<int>(5));
      const Trunk* const trunk = branch->trunk;
      if (trunk == nullptr || trunk->mark != 11 || !trunk->setting || *trunk->setting != 30)
        ++wrong;
    }
    Branch* branch;
  };
  wrong = 0;
  GC::SetStress(false);
  Pointer<Pointer<Trunk>[]> all = MakeArray<Pointer<Trunk>>(300);
  std::size_t count = 0;
  for (; GC::GetFreeBytes() > kKiB && count != all.size(); ++count) {
    const Pointer<Trunk> trunk = all[count] = Make<Trunk>();
    trunk->branch = Make<Branch>();
    trunk->branch->trunk = trunk.get();
    trunk->branch->leaf = Make<Leaf>(trunk->branch.get());
  }
  all = nullptr;
  FinishSteps();
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_GT(count, 100U);
  EXPECT_EQ(wrong, 0);
}

HEAP_TEST(Order, LeavesQuietAncestorsForARawPointer) {
  struct Nothing {};
  ExpectAncestorsToOutlastTheirDescendants<Nothing>();
}
HEAP_TEST(Order, LeavesDestroyedAncestorsForARawPointer) {
  ExpectAncestorsToOutlastTheirDescendants<Counted>();
}

HEAP_TEST(Order, ClearsWeakPointersToDeadObjectsFirst) {
  struct Watcher {
    ~Watcher() {
      *locks += (to_dead.Lock() ? 1 : 0) + (to_live.Lock() ? 10 : 0);
      *locks += WeakPointer<Node>(strong).Lock() ? 100 : 0;
    }
    int* locks;
    Pointer<Node> strong;
    WeakPointer<Node> to_dead, to_live;
  };
  const Pointer<Node> live = Make<Node>();
  int locks = 0;
  {
    const Pointer<Node> dead = Make<Node>();
    Make<Watcher>(&locks, dead, dead, live);
  }
  GC::Collect();
  EXPECT_EQ(locks, 10);
}

}  // namespace
}  // namespace gc_test::order_test

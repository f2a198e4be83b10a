// A constructor that throws leaks nothing, and its object's destructor does not run.

#include "fixture.hpp"

namespace gc_test::exceptions_test {
namespace {

int fuse = 0;
int destroyed = 0;

// The one that finds the fuse at zero throws, with members built and collections behind it.
struct Fragile {
  Fragile() {
    Churn();
    if (fuse-- == 0) throw 7;
  }
  ~Fragile() { ++destroyed; }

  Counted member;
  Pointer<Node> chain = MakeChain(2);
};

void ExpectClean(int complete, void (*attempt)()) {
  const Pointer<Node> bystander = MakeChain(3);
  fuse = complete;
  destroyed = 0;
  int caught = 0;
  try {
    attempt();
  } catch (int thrown) {
    caught = thrown;
  }
  EXPECT_EQ(caught, 7);
  EXPECT_TRUE(GC::Verify());
  Shake();
  EXPECT_EQ(destroyed, complete);
  EXPECT_EQ(Counted::alive, 3);
  EXPECT_EQ(Survivors(), 3U);
  EXPECT_TRUE(IsChain(bystander, 3));
}

HEAP_TEST(Throwing, Make) {
  ExpectClean(0, [] { Make<Fragile>(); });
  ExpectClean(0, [] { TryMake<Fragile>(); });
}

HEAP_TEST(Throwing, PartWayThroughAnArray) {
  for (const int complete : {0, 2, 4}) {
    ExpectClean(complete, [] { MakeArray<Fragile>(5); });
    ExpectClean(complete, [] { MakeArrayForOverwrite<Fragile>(5); });
    ExpectClean(complete, [] { TryMakeArray<Fragile[3]>(2); });
  }
}

HEAP_TEST(Throwing, InANestedConstructor) {
  struct Outer : Counted {
    Pointer<Fragile> first = Make<Fragile>();
    Pointer<Fragile> second = new (second) Fragile;
  };
  ExpectClean(1, [] { Make<Outer>(); });
  ExpectClean(1, [] { Pointer<Outer> p = new (p) Outer; });
}

HEAP_TEST(Throwing, ThroughNewLeavesThePointerAsItWas) {
  static Pointer<Fragile>* target = nullptr;
  Pointer<Fragile> pointer;
  target = &pointer;
  ExpectClean(0, [] { *target = new (*target) Fragile; });
  EXPECT_FALSE(pointer);
}

HEAP_TEST(Throwing, InAnArgumentOfNew) {
  ExpectClean(0, [] { Pointer<Node> p = new (p) Node(1, Fragile().chain); });
}

HEAP_TEST(Throwing, AfterNewHasReachedAPointerDestroysTheObject) {
  ExpectClean(1, [] {
    Pointer<Fragile> p;
    (p = new (p) Fragile), Fragile();
  });
}

HEAP_TEST(Throwing, AfterPublishingThis) {
  struct Hasty : Immovable {
    explicit Hasty(Pointer<Hasty>& out) {
      out = this;
      const Fragile thrower;
    }
    ~Hasty() { ++destroyed; }
  };
  ExpectClean(0, [] {
    Pointer<Hasty> out;
    try {
      out = new (out) Hasty(out);
    } catch (int) {
      Shake();
      throw;
    }
  });
}

HEAP_TEST(Throwing, UnwindsPinsAndScopes) {
  ExpectClean(0, [] {
    RunWithHeap([] {
      const Pin pin(MakeChain(2));
      const NoCollectScope scope;
      throw 7;
    });
  });
}

}  // namespace
}  // namespace gc_test::exceptions_test

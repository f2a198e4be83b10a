// A Pointer that a destructor stores keeps its target alive.

#include <memory>

#include "fixture.hpp"
#include "tenure/containers.hpp"

namespace gc_test::storing_test {
namespace {

// Its destructor hands its chain to `heir`.
struct Testator {
  ~Testator() { heir(chain); }
  void (*heir)(Pointer<Node>& chain);
  Pointer<Node> chain = MakeChain(3);
};

void Bequeath(void (*heir)(Pointer<Node>&)) {
  Make<Testator>(heir);
  FinishSteps();
  Shake();
}

Pointer<Node> global;

HEAP_TEST(Storing, InAGlobal) {
  Bequeath([](Pointer<Node>& chain) { global = chain; });
  EXPECT_TRUE(IsChain(global, 3));
  EXPECT_EQ(Counted::alive, 3);
}

HEAP_TEST(Storing, InALocalOfTheProgram) {
  static Pointer<Node>* place;
  Pointer<Node> local;
  place = &local;
  Bequeath([](Pointer<Node>& chain) { *place = std::move(chain); });
  EXPECT_TRUE(IsChain(local, 3));
  EXPECT_EQ(Counted::alive, 3);
}

HEAP_TEST(Storing, InALiveObjectThroughANewOne) {
  global = Make<Node>();
  Bequeath([](Pointer<Node>& chain) { global->next = Make<Node>(4, chain); });
  EXPECT_TRUE(IsChain(global->next, 4));
  EXPECT_EQ(Counted::alive, 5);
}

HEAP_TEST(Storing, InAPin) {
  static Pin<Node> pin;
  Bequeath([](Pointer<Node>& chain) { pin = chain; });
  EXPECT_TRUE(IsChain(pin.pointer(), 3));
  EXPECT_EQ(Counted::alive, 3);
  pin.reset();
}

TEST(Storing, InTheDestructorsOwnLocalsKeepsNothing) {
  const Heap<kHeapBytes> heap;
  Make<Testator>([](Pointer<Node>& chain) {
    const Vector<Pointer<Node>> copies(5, chain);
    EXPECT_TRUE(IsChain(copies[4], 3));
  });
  GC::Collect(0);
  EXPECT_EQ(GC::GetStats().objects, 0U);
}

HEAP_TEST(Storing, InAnotherDeadObjectPutsItsTargetAfterThat) {
  static int returned;
  struct Pool {
    ~Pool() {
      for (const Pointer<Node>& chain : idle) returned += IsChain(chain, 3) ? 1 : 0;
      EXPECT_GE(Counted::alive, 3 * returned);
    }
    Vector<Pointer<Node>> idle;
  };
  struct Lease {
    ~Lease() { pool->idle.push_back(std::move(chain)); }
    Pointer<Pool> pool;
    Pointer<Node> chain = MakeChain(3);
  };
  returned = 0;
  {
    const Pointer<Pool> pool = Make<Pool>();
    Pointer<Lease> leases[6];
    for (Pointer<Lease>& lease : leases) lease = Make<Lease>(pool);
  }
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(returned, 6);
}

HEAP_TEST(Storing, ALoudTemporaryIsDestroyedBeforeWhatItRefersTo) {
  static bool was_whole;
  struct Job {
    ~Job() { was_whole = IsChain(chain, 3) && Counted::alive == 3; }
    Pointer<Node> chain;
  };
  was_whole = false;
  Bequeath([](Pointer<Node>& chain) { Make<Job>(chain); });
  EXPECT_TRUE(was_whole);
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Storing, ThisMayGoInALocalOrATemporaryClosure) {
  static int sum;
  struct Modest {
    ~Modest() {
      const Pointer<Modest> self = this;
      const Function<int()> read = [this, counted = Counted()] { return value; };
      sum += self->value + read();
    }
    int value = 4;
  };
  sum = 0;
  Make<Modest>();
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(sum, 8);
}

HEAP_FAULT_TEST(Storing, AClosureOfThis, Fault::kHeapInDestructor) {
  struct Haunting {
    ~Haunting() {
      *callback = [this] { return value; };
    }
    Function<int()>* callback;
    int value = 0;
  };
  Function<int()> callback;
  Make<Haunting>(&callback);
  GC::Collect();
}

HEAP_FAULT_TEST(Storing, AnObjectThatLostAPointerToACycle, Fault::kHeapInDestructor) {
  struct Child {
    Pointer<void> parent;
  };
  struct Parent {
    ~Parent() { *orphanage = child; }
    Pointer<Child>* orphanage;
    Pointer<Child> child = Make<Child>(this);
  };
  Pointer<Child> orphanage;
  Make<Parent>(&orphanage);
  GC::Collect();
}

HEAP_FAULT_TEST(Storing, AnObjectThatHasBeenDestroyed, Fault::kHeapInDestructor) {
  struct Child {
    ~Child() { const Pointer<Counted> late = parent; }
    Counted* parent;
  };
  struct Parent : Counted {
    Pointer<Child> child = Make<Child>(this);
  };
  Make<Parent>();
  GC::Collect();
}

// The heap's end nulls the root again, and destroys the chain too.
HEAP_TEST(Storing, InAWeakPointerKeepsTheTargetWholeUntilTheNextCollection) {
  struct Report {
    Pointer<Node> chain;
  };
  struct Reporter {
    ~Reporter() {
      *latest = Make<Report>(chain);
      *author = Pointer<Reporter>(this);
    }
    Pointer<Node> chain;
    WeakPointer<Report>* latest;
    WeakPointer<Reporter>* author;
  };
  WeakPointer<Report> latest;
  WeakPointer<Reporter> author;
  GC::SetStress(false);
  Make<Reporter>(MakeChain(2), &latest, &author);
  GC::Collect(0);
  EXPECT_TRUE(author.expired());
  EXPECT_TRUE(latest.expired() || IsChain(latest.Lock()->chain, 2));
  EXPECT_EQ(Survivors(), 0U);
}

HEAP_TEST(Storing, APinInMallocMemoryMayBeReleasedAsTheHeapEnds) {
  struct Driver : Counted {
    std::unique_ptr<Pin<char[]>> buffer;
  };
  const Pointer<char[]> buffer = MakeArray<char>(40);
  Make<Driver>()->buffer = std::make_unique<Pin<char[]>>(buffer);
}

HEAP_TEST(Storing, AsTheHeapEndsKeepsNothing) {
  static Pointer<Testator> kept;
  kept = Make<Testator>([](Pointer<Node>& chain) { global = Make<Node>(4, chain); });
}

}  // namespace
}  // namespace gc_test::storing_test

// Meters every step of a real-time cycle: the instructions that it really took may not exceed what
// it charged to its budget. Each scene makes a few of the costs in costs.hpp outweigh the rest, so
// that one which is too low cannot hide behind another that is too high.

#include <algorithm>
#include <optional>
#include <utility>

#include "fixture.hpp"
#include "real_time/cycle.hpp"
#include "short_stopwatch.hpp"
#include "tenure/containers.hpp"

namespace gc_test::charges_test {
namespace {

using namespace internal;

constexpr std::size_t kBytes = 128 * 1024;

// The least budget that a step gets, and one so large that its fixed costs hardly count.
constexpr Cost kBudgets[] = {cost::kLargest, 20'000};

std::size_t Instructions(Cost work) { return work * port::kInstructionsPerFour / 4; }

// Runs a full cycle, and calls `between` after each step.
void MeterCycle(Cost limit, void (*between)()) {
  BeginIdleCycle();
  GC::Step();
  ASSERT_TRUE(cycle.phase() == Cycle::Phase::kUnmarking);
  for (bool has_ended = false; !has_ended; between()) {
    const auto phase = static_cast<int>(cycle.phase());
    Budget budget(limit, limit);
    collector.BeginWork();
    const ShortStopwatch stopwatch;
    has_ended = cycle.Advance(budget);
    const std::size_t taken = stopwatch.Read();
    collector.EndWork();
    const Cost charge = limit - budget.left();
    const std::size_t allowed = Instructions(std::min(charge, limit) + cost::kOverdraft);
    if (taken > allowed) board::Print("  from phase ", phase, ", with a budget of ", limit, "\n");
    EXPECT_LE(taken, allowed);
  }
  EXPECT_TRUE(GC::Verify());
}

using Scene = Pointer<void>;

// Meters a cycle while what `build` gives is alive, and then one in which it is dead.
void Meter(Scene (*build)(), void (*between)() = [] {}) {
  alignas(8) static char ram[kBytes];
  for (const Cost limit : kBudgets) {
    const RegionHeap heap(RealTime{50'000}, ram, kBytes);
    Scene scene;
    {
      const NoCollectScope scope;
      scene = build();
    }
    MeterCycle(limit, between);
    scene = nullptr;
    MeterCycle(limit, between);
  }
}

struct Quiet {};
struct Loud {
  ~Loud() { asm volatile(""); }
};

// With its header it takes so many granules.
template <std::size_t kGranules, typename Base = Quiet>
struct Link : Base {
  Pointer<Link> next;
  Word padding[2 * kGranules - 2];
};
template <typename Base>
struct Link<1, Base> : Base {
  Pointer<Link> next;
};

template <std::size_t kGranules, typename Base = Quiet, std::size_t kGarbageBytes = 0>
Scene List() {
  Pointer<Link<kGranules, Base>> list;
  for (std::size_t i = 0; i != std::min<std::size_t>(600, 6000 / (kGranules + kGarbageBytes / 8));
       ++i) {
    const auto link = Make<Link<kGranules, Base>>();
    link->next = std::exchange(list, link);
    if (kGarbageBytes != 0) MakeArrayForOverwrite<char>(kGarbageBytes);
  }
  return list;
}

// Every slot of an array refers to what `make` gives.
template <typename Handle, std::size_t kCount, Scene (*kMake)()>
Scene Table() {
  const auto table = MakeArray<Handle>(kCount);
  for (Handle& entry : table) entry = kMake();
  return &table[0];
}

template <std::size_t kSize>
Scene Buffer() {
  return &MakeArrayForOverwrite<char>(kSize)[kSize - 1];
}
Scene Small() { return Make<int>(); }

// Gives the same object for as long as that lives.
Scene Same() {
  static WeakPointer<int> same;
  Pointer<int> object = same.Lock();
  if (!object) same = object = Make<int>();
  return object;
}

TEST(Charges, ForAnEmptyHeap) { Meter(Small); }
TEST(Charges, ForTinyObjects) { Meter(List<1>); }
TEST(Charges, ForObjectsAcrossUnits) { Meter(List<15>); }
TEST(Charges, ForMiddlingObjects) {
  Meter(List<17>);
  Meter(List<63>);
}
TEST(Charges, ForLargeObjects) {
  Meter(List<65>);
  Meter(List<1000>);
}
TEST(Charges, ForShortHoles) { Meter(List<1, Quiet, 1>); }
TEST(Charges, ForLongHoles) {
  Meter(List<1, Quiet, 250>);
  Meter(List<1, Quiet, 4000>);
}
TEST(Charges, ForBuffers) {
  Meter(Table<Scene, 100, Buffer<520>>);
  Meter(Table<Scene, 10, Buffer<8000>>);
  Meter(Table<Scene, 10, Buffer<9000>>);
  Meter(Buffer<100'000>);
}
TEST(Charges, ForATableOfObjects) { Meter(Table<Scene, 2500, Small>); }
TEST(Charges, ForSlotsThatLeadNowhereNew) { Meter(Table<Scene, 2500, Same>); }
TEST(Charges, ForWeakFields) { Meter(Table<WeakPointer<void>, 1000, Small>); }

// Whichever field marking follows first, it has to remember the other.
TEST(Charges, ForAFullWorklist) {
  struct Fork {
    Pointer<Fork> left, right;
  };
  Meter([]() -> Scene {
    Pointer<Fork> comb;
    for (int i = 0; i < 600; ++i) {
      comb = Make<Fork>(Fork{comb, Make<Fork>(Fork{comb, nullptr})});
      if (i % 2 == 0) std::swap(comb->left, comb->right);
    }
    return comb;
  });
}

template <typename Handle, std::size_t kCount, std::size_t kDistance>
Scene Roots() {
  static struct {
    alignas(kDistance) Handle handle;
  } roots[kCount];
  const Pointer<int> object = Make<int>();
  for (auto& root : roots) root.handle = object;
  return object;
}

TEST(Charges, ForRoots) {
  Meter(Roots<Pointer<int>, 1000, 4>);
  Meter(Roots<Pointer<int>, 200, 128>);
}
TEST(Charges, ForWeakRoots) {
  Meter(Roots<WeakPointer<int>, 1000, 4>);
  Meter(Roots<WeakPointer<int>, 200, 128>);
}
TEST(Charges, ForPins) {
  Meter([]() -> Scene {
    const auto pins = MakeArray<Pin<int>>(300);
    for (Pin<int>& pin : pins) pin = Make<int>();
    return &pins[0];
  });
}

// They are stored again between steps, so marking has to file them again.
TEST(Charges, ForLocals) {
  static Pointer<int>* locals;
  static int refills;
  Pointer<int> frame[200];
  locals = frame;
  Meter(
      []() -> Scene {
        refills = 40;
        return locals[0] = Make<int>();
      },
      [] {
        if (refills-- > 0) std::fill_n(locals + 1, 199, locals[0]);
      });
}

struct Stair {
  [[gnu::noinline]] void Descend(const Pointer<Stair>& self, int depth, Cost limit) const {
    depth != 0 ? self->Descend(self, depth - 1, limit) : MeterCycle(limit, [] {});
  }
};

TEST(Charges, ForUses) {
  for (const Cost limit : kBudgets) {
    const Heap<kHeapBytes> heap{RealTime{50'000}};
    const Pointer<Stair> stair = Make<Stair>();
    stair->Descend(stair, 300, limit);

    // These lie below the stack, as those of a coroutine or of another task do.
    static std::optional<Use> far[100];
    for (auto& use : far) use.emplace(stair.get());
    MeterCycle(limit, [] {});
    std::for_each(std::rbegin(far), std::rend(far), [](auto& use) { use.reset(); });
  }
}

TEST(Charges, ForDestructorsInAChain) {
  Meter(List<1, Loud>);
  Meter(List<200, Loud>);
}
TEST(Charges, ForDestructorsAmongOtherGarbage) {
  Meter([]() -> Scene {
    for (int i = 0; i < 400; ++i) Make<Loud>(), Make<int>(), Make<char>();
    return nullptr;
  });
}
TEST(Charges, ForDestructorsOfElements) {
  Meter([]() -> Scene { return &MakeArray<Link<1, Loud>>(2000)[0]; });
}
TEST(Charges, ForWhatADestructorCanReach) {
  struct Owner : Loud {
    Scene owned;
  };
  Meter([]() -> Scene { return Make<Owner>(Owner{{}, Table<Scene, 500, Small>()}); });
  Meter([]() -> Scene { return Make<Owner>(Owner{{}, Table<Scene, 8, Buffer<8000>>()}); });
}

TEST(Charges, ForATableOfClosuresThatCaptureItsOwner) {
  struct Server : Loud {
    HashMap<int, Function<void()>> handlers;
    int calls = 0;
  };
  Meter([]() -> Scene {
    const Pointer<Server> server = Make<Server>();
    for (int i = 0; i < 400; ++i) server->handlers[i] = [self = server.get()] { ++self->calls; };
    return server;
  });
}

// The parent releases its child's pin, so the sweep has to keep all that it owns.
TEST(Charges, ForAParentThatOutlastsACycle) {
  struct Child : Loud {
    const void* parent = nullptr;
  };
  struct Parent {
    Pin<Child> child;
    Scene owned;
  };
  Meter([]() -> Scene {
    const Pointer<Parent> parent = Make<Parent>();
    parent->child = Make<Child>();
    parent->child->parent = parent.get();
    parent->owned = List<1>();
    return parent;
  });
}

}  // namespace
}  // namespace gc_test::charges_test

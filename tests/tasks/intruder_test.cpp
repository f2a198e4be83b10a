// A task without the heap preempts one that is using it. Every kind of change must fault, though
// the holder has left the inline paths open and the kernel has told Tenure nothing.

#include <utility>

#include "../containers/changes.hpp"
#include "kernel_fixture.hpp"

namespace gc_test::intruder_test {
namespace {

struct Things : container_test::Roomy {
  Pointer<Node> full = MakeChain(2), other = Make<Node>(), empty;
  WeakPointer<Node> weak = full;
  Pin<Node> pin{full};
  Function<int()> function = [node = full] { return node.get()->value; };
};

Things* things = nullptr;
Pointer<Things> keeper;
Pointer<Node> global;

// `own` is a local of the intruder's, which it set in its last turn.
using Change = void (*)(Pointer<Node>& own);
Change change = nullptr;
volatile bool holder_is_busy = false;

void Intrude() {
  Pointer<Node> own;
  RunWithHeap([&] {
    keeper = Make<Things>();
    things = keeper.get();
    own = global = things->full;
  });
  while (!holder_is_busy) os::Delay(1);
  change(own);
  test::FailNow("the change is a fault", 0);
}

// It never calls the kernel, so only the tick can stop it.
void Hold() {
  while (things == nullptr) os::Delay(1);
  RunWithHeap([] {
    const Pointer<Node> node = Make<Node>();
    for (;; holder_is_busy = true) {
      Pointer<Node> local = node;
      node->next = std::move(local);
    }
  });
}

// Stacks lie in the order of their spawning. Each kind of heap tries one of the two orders.
void Run(Change what) {
  change = what;
  const bool intruder_is_lower = current_kind == HeapKind::kDefault;
  if (intruder_is_lower) Spawn(Intrude, 3);
  Spawn(Hold, 2);
  if (!intruder_is_lower) Spawn(Intrude, 3);
  Sleep();
}

#define INTRUDER_TEST(name, ...)                                   \
  TASK_FAULT_TEST(Intruder, name, Fault::kUnknownStack) {          \
    Run([]([[maybe_unused]] Pointer<Node>& own) { __VA_ARGS__; }); \
  }

INTRUDER_TEST(Allocates, Make<int>())
INTRUDER_TEST(Collects, GC::Step())
INTRUDER_TEST(CopiesIntoALocal, const Pointer<Node> copy = global; Sleep())
INTRUDER_TEST(MovesIntoALocal, const Pointer<Node> moved = std::move(own); Sleep())
INTRUDER_TEST(AssignsToALocal, own = things->other)
INTRUDER_TEST(DestroysALocal, own.~Pointer())
INTRUDER_TEST(AssignsToAGlobal, global = things->other)
INTRUDER_TEST(ResetsAGlobal, global.reset())
INTRUDER_TEST(SetsAField, things->empty = own)
INTRUDER_TEST(OverwritesAField, things->other = own)
INTRUDER_TEST(MovesAField, things->empty = std::move(things->other))
INTRUDER_TEST(SwapsFields, things->full.swap(things->other))
INTRUDER_TEST(ResetsAWeakPointer, things->weak.reset())
INTRUDER_TEST(ResetsAPin, things->pin.reset())
INTRUDER_TEST(ErasesFromAHashMap, things->table.erase(1))
INTRUDER_TEST(ErasesFromATreeMap, things->tree.erase(1))
INTRUDER_TEST(CallsAFunction, things->function())
INTRUDER_TEST(InsertsIntoAVector, things->numbers.insert(things->numbers.end(), 3))
INTRUDER_TEST(ErasesFromAVector, things->numbers.erase(things->numbers.begin()))

#define INTRUDER_CHANGES(name, ...) INTRUDER_TEST(name, things->__VA_ARGS__)
FOR_EACH_QUIET_CHANGE(INTRUDER_CHANGES)

TASK_TEST(Intruder, MayMakeAndDestroyWhatIsNullOrEmpty) {
  RunWithHeap([] {
    const Pointer<Node> chain = MakeChain(2);
    const Task& task = Spawn([] {
      Pointer<Node> null;
      const Pointer<Node> moved = std::move(null);
      const Vector<int> empty;
    });
    EXPECT_TRUE(task.has_finished);
    EXPECT_TRUE(IsChain(chain, 2));
  });
}

}  // namespace
}  // namespace gc_test::intruder_test

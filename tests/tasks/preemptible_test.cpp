// When a preemptible turn gives the heap to a task that waits, and when it does not.

#include "kernel_fixture.hpp"

namespace gc_test::preemptible_test {
namespace {

volatile int visits = 0;

void Visit() {
  RunWithHeap([] {
    GC::Collect();
    visits = visits + 1;
  });
}

// The caller has the heap. It allocates first, so that the next allocation would be inline.
void StartAWaiter(unsigned priority = 2, void (*body)() = Visit) {
  Make<int>();
  Spawn(body, priority);
  os::Delay(2);  // One tick may come before a task of the same priority has begun to wait.
}

// Gives how many tasks have had their turn once it has allocated.
int VisitsAfterAnAllocation() {
  Make<int>();
  return visits;
}

void ExpectGivesWay(unsigned priority) {
  RunWithHeap(Preemptible{}, [&] {
    StartAWaiter(priority);
    EXPECT_EQ(visits, 0);
    EXPECT_EQ(VisitsAfterAnAllocation(), 1);
  });
}

TASK_TEST(Preemptible, GivesWayAtTheNextAllocation) { ExpectGivesWay(2); }
TASK_TEST(Preemptible, GivesWayToAnEqualPriority) { ExpectGivesWay(1); }

TASK_TEST(Preemptible, GivesItsResultAndNestsInItself) {
  const int result = RunWithHeap(Preemptible{}, [] {
    StartAWaiter();
    return RunWithHeap(Preemptible{}, VisitsAfterAnAllocation);
  });
  EXPECT_EQ(result, 1);
}

TASK_TEST(Preemptible, NotInAPlainTurnInsideIt) {
  RunWithHeap(Preemptible{}, [] {
    RunWithHeap([] {
      StartAWaiter();
      EXPECT_EQ(VisitsAfterAnAllocation(), 0);
    });
    EXPECT_TRUE(TryRunWithHeap([] { EXPECT_EQ(VisitsAfterAnAllocation(), 0); }));
    EXPECT_EQ(VisitsAfterAnAllocation(), 1);
  });
}

TASK_TEST(Preemptible, NotInAPlainTurnAroundIt) {
  RunWithHeap([] {
    RunWithHeap(Preemptible{}, [] {
      StartAWaiter();
      EXPECT_EQ(VisitsAfterAnAllocation(), 0);
    });
    EXPECT_EQ(VisitsAfterAnAllocation(), 0);
  });
  EXPECT_EQ(visits, 1);
}

TASK_TEST(Preemptible, EachTurnKeepsItsKindWhileItBlocks) {
  RunWithHeap([] {
    RunWithoutHeap([] { ExpectGivesWay(2); });
    StartAWaiter();
    EXPECT_EQ(VisitsAfterAnAllocation(), 1);
  });
  RunWithHeap(Preemptible{}, [] {
    RunWithoutHeap([] { RunWithHeap([] {}); });
    StartAWaiter();
    EXPECT_EQ(VisitsAfterAnAllocation(), 3);
  });
}

TASK_TEST(Preemptible, NotInANoCollectScope) {
  RunWithHeap(Preemptible{}, [] {
    {
      const NoCollectScope scope;
      StartAWaiter();
      EXPECT_EQ(VisitsAfterAnAllocation(), 0);
    }
    EXPECT_EQ(VisitsAfterAnAllocation(), 1);
  });
}

struct AllocatesAsItDies {
  ~AllocatesAsItDies() { EXPECT_EQ(VisitsAfterAnAllocation(), 0); }
  Counted counted;
};

TASK_TEST(Preemptible, NotInADestructor) {
  RunWithHeap(Preemptible{}, [] {
    Pointer<AllocatesAsItDies> object = Make<AllocatesAsItDies>();
    StartAWaiter();
    object = nullptr;
    GC::Collect();
    EXPECT_EQ(Counted::alive, 0);
    EXPECT_EQ(VisitsAfterAnAllocation(), 1);
  });
}

TASK_TEST(Preemptible, LetsATaskComeBackToEndItsNoCollectScope) {
  const Task& task = Spawn([] {
    RunWithHeap([] {
      const NoCollectScope scope;
      Block();
    });
  });
  RunWithHeap(Preemptible{}, [&] {
    Unblock();
    Make<int>();
    EXPECT_TRUE(task.has_finished);
  });
}

TASK_TEST(Preemptible, GivesWayToATaskThatReachesAStatic) {
  RunWithHeap(Preemptible{}, [] {
    StartAWaiter(2, [] { [[maybe_unused]] static const int built = visits = visits + 1; });
    EXPECT_EQ(VisitsAfterAnAllocation(), 1);
  });
}

struct Builder : Counted {
  Builder() {
    Node* const raw = first.get();
    StartAWaiter();
    second = Make<Node>(2, first);
    EXPECT_EQ(visits, 1);
    EXPECT_TRUE(raw == first);
  }
  Pointer<Node> first = Make<Node>(1);
  Pointer<Node> second;
};

TASK_TEST(Preemptible, ItsFramesKeepTheirObjects) {
  RunWithHeap(Preemptible{}, [] {
    MakeChain(8);
    EXPECT_TRUE(IsChain(Make<Builder>()->second, 2));
  });
}

TASK_TEST(Preemptible, AnotherTaskMayChangeTheTokensWhileOneIsMade) {
  static Token<Node> taken, made;
  RunWithHeap(Preemptible{}, [] {
    taken = MakeToken(Make<Node>(1));
    const Pointer<Node> node = Make<Node>(2);
    StartAWaiter(2, [] { RunWithHeap([] { made = MakeToken(taken.Take()); }); });
    const Token<Node> own = MakeToken(node);
    EXPECT_EQ(made.Take()->value, 1);
    EXPECT_TRUE(own.Take() == node);
  });
}

TASK_TEST(Preemptible, TheHeapIsSoundWhileATaskWaits) {
  RunWithHeap(Preemptible{}, [] {
    StartAWaiter();
    EXPECT_TRUE(GC::Verify());
    EXPECT_TRUE(RunWithHeap(GC::Verify));
  });
}

TASK_FAULT_TEST(Preemptible, ATaskWithoutTheHeapCannotGiveItAway, Fault::kUnknownStack) {
  RunWithHeap(Preemptible{}, [] {
    StartAWaiter();
    Spawn([] { Make<int>(); }, 3);
  });
}

}  // namespace
}  // namespace gc_test::preemptible_test

// Stacks that never unwind: a deleted task's, and the main stack once the scheduler has it.

#include "kernel_fixture.hpp"

namespace gc_test::abandon_test {
namespace {

// Older and newer than what is abandoned, and on the same lists.
Pin<Node> older_pin;
Pin<Node> newer_pin;

struct Everything {
  Pointer<Node> pointer = MakeChain(3);
  WeakPointer<Node> weak = pointer;
  Pin<Node> pin{Make<Node>()};
  Pointer<int[]> array = MakeArray<int>(4);
  Pointer<int[]>::iterator iterator = array.begin();
};

void PinOlder() { older_pin = Make<Node>(1); }

void ExpectOnlyThePinsAreLeft() {
  newer_pin = Make<Node>(2);
  Shake();
  EXPECT_EQ(Survivors(), 2U);
  EXPECT_EQ(older_pin.get()->value, 1);
  older_pin.reset();
  newer_pin.reset();
  EXPECT_EQ(Survivors(), 0U);
  EXPECT_EQ(Counted::alive, 0);
}

void KillWhileBlocked(void (*body)()) {
  static void (*victim)() = nullptr;
  victim = body;
  RunWithHeap(PinOlder);
  Task& task = Spawn([] { RunWithHeap(victim); });
  RunWithHeap([&] {
    task.Kill();
    EXPECT_TRUE(GC::Verify());
    ExpectOnlyThePinsAreLeft();
  });
}

TASK_TEST(Abandon, ForgetsPointersPinsIteratorsAndScopes) {
  KillWhileBlocked([] {
    const Everything everything;
    const NoCollectScope scope;
    Block();
  });
}

struct Sleeper : Counted {
  void Sleep() { Block(); }
};

TASK_TEST(Abandon, ForgetsAnObjectInUse) {
  KillWhileBlocked([] { Make<Sleeper>()->Sleep(); });
}

struct NeverBuilt {
  NeverBuilt() { Block(); }
  ~NeverBuilt() { test::FailNow("a half-built object is not destroyed", 0); }
  Everything everything;
};

TASK_TEST(Abandon, DropsAHalfBuiltObject) {
  KillWhileBlocked([] { Make<NeverBuilt>(); });
}

TASK_TEST(Abandon, DropsAHalfBuiltArray) {
  KillWhileBlocked([] { MakeArray<NeverBuilt>(3); });
}

TASK_TEST(Abandon, DropsAHalfBuiltObjectFromNew) {
  KillWhileBlocked([] {
    Pointer<NeverBuilt> object;
    object = new (object) NeverBuilt;
  });
}

void BlockTwice(void (*innermost)()) {
  const Everything outer;
  RunWithoutHeap([&] {
    RunWithHeap([&] {
      const Everything inner;
      RunWithHeap(innermost);
    });
  });
}

TASK_TEST(Abandon, ForgetsEveryLevelOfBlocking) {
  KillWhileBlocked([] { BlockTwice(Block); });
}

TASK_TEST(Abandon, LeavesOtherBlockedTasksAlone) {
  const auto hold = [] {
    RunWithHeap([] {
      const Pointer<Node> chain = MakeChain(3);
      const Node* const raw = chain.get();
      Block();
      EXPECT_TRUE(raw == chain);
      EXPECT_TRUE(IsChain(chain, 3));
    });
  };
  Task* const three[] = {&Spawn(hold), &Spawn(hold), &Spawn(hold)};
  RunWithHeap([&] {
    three[1]->Kill();
    Shake();
    EXPECT_EQ(Survivors(), 6U);
  });
  Unblock();
  Unblock();
  three[0]->Join();
  three[2]->Join();
}

TASK_TEST(Abandon, ATaskMayDeleteItselfAtAnyDepth) {
  RunWithHeap(PinOlder);
  Task& task = Spawn([] {
    Pointer<Node> in_calling_frame;
    RunWithHeap([&] {
      in_calling_frame = Make<Node>();
      BlockTwice([] {
        AbandonStack();
        os::DeleteSelf();
      });
    });
  });
  for (std::uint32_t& word : task.stack) word = 0xDEADDEAD;
  RunWithHeap(ExpectOnlyThePinsAreLeft);
}

TASK_TEST(Abandon, GivesUpTheHeapFromTheShallowestCall) {
  Spawn([] {
    RunWithHeap([] {
      AbandonStack();
      Sleep();
    });
  });
  EXPECT_TRUE(Spawn([] { RunWithHeap([] {}); }).has_finished);
}

TASK_TEST(Abandon, ATaskMayLeaveRunWithHeapAfterwards) {
  const Task& task = Spawn([] {
    RunWithHeap([] {
      RunWithHeap([] {
        AbandonStack();
        os::Delay(1);
      });
    });
  });
  RunWithHeap([&] {
    task.Join();
    Shake();  // It has not given up this task's heap.
  });
}

TASK_FAULT_TEST(Abandon, NeedsTheHeap, Fault::kUnknownStack) { Spawn(Block).Kill(); }

TASK_FAULT_TEST(Abandon, ATaskNeedsTheHeapForItsOwnStack, Fault::kUnknownStack) { AbandonStack(); }

TASK_FAULT_TEST(Abandon, ABlockedTaskMayNotRunOn, Fault::kUnknownStack) {
  Task& task = Spawn([] { RunWithHeap(Block); });
  RunWithHeap([&] { AbandonStack(std::begin(task.stack), std::end(task.stack)); });
  Unblock();
}

// Runs in a task, once a handler has overwritten the frames of `main`.
void ExpectMainIsForgotten() {
  on_tick = [] {
    volatile std::uint32_t words[1024];
    for (volatile std::uint32_t& word : words) word = 0xDEADDEAD;
    on_tick = nullptr;
  };
  os::Delay(2);
  RunWithHeap(ExpectOnlyThePinsAreLeft);
}

HEAP_TEST(MainStack, IsForgottenAsTheSchedulerStarts) {
  PinOlder();
  const Everything everything;
  RunAsTask(ExpectMainIsForgotten);
}

HEAP_TEST(MainStack, MayStartTheSchedulerInsideRunWithHeap) {
  PinOlder();
  const Everything everything;
  RunWithHeap([] { BlockTwice([] { RunAsTask(ExpectMainIsForgotten); }); });
}

OWN_HEAP_FAULT_TEST(MainStack, MayNotHoldTheHeapItself, Fault::kBadHeapOptions) {
  const auto heap = NewHeap();
  RunAsTask([] {});
}

}  // namespace
}  // namespace gc_test::abandon_test

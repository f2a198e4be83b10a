// RunWithHeap and RunWithoutHeap, with an adapter's hooks.

#include "kernel_fixture.hpp"

namespace gc_test::blocking_test {
namespace {

Pointer<Node> shared;
volatile int progress = 0;

// Calls `f` in `levels` nested RunWithHeaps, each far below the last.
[[gnu::noinline]] void Nested(int levels, void (*f)()) {
  volatile char buffer[600];
  buffer[0] = 1;
  RunWithHeap([&] { levels > 1 ? Nested(levels - 1, f) : f(); });
  EXPECT_TRUE(buffer[0] == 1);
}

// Runs `body` in a task, and between its `Block` and its end, `meanwhile` in this one.
void WhileBlocked(void (*body)(), void (*meanwhile)()) {
  static void (*blocker)() = nullptr;
  blocker = body;
  const Task& task = Spawn([] { RunWithHeap(blocker); });
  EXPECT_FALSE(task.has_finished);
  RunWithHeap(meanwhile);
  Unblock();
  task.Join();
}

// Leaves a gap below the next object, so that it would move if it could.
void LeaveAGap() { MakeChain(8); }

TASK_TEST(Handover, ATaskWaitsItsTurn) {
  const Task* waiter = nullptr;
  RunWithHeap([&] {
    waiter = &Spawn([] { RunWithHeap([] { progress = 1; }); });
    Nested(3, [] { os::Delay(2); });
    os::Delay(2);
    EXPECT_EQ(progress, 0);
  });
  EXPECT_TRUE(waiter->has_finished);
}

TASK_TEST(Handover, TheCallingFrameIsScanned) {
  Node* raw = nullptr;
  RunWithHeap([&] {
    InOwnFrame([&] {
      LeaveAGap();
      raw = (shared = Make<Node>()).get();
    });
    Shake();
    EXPECT_TRUE(raw == shared);
  });
}

// No tick passes, so it is not the scheduler's sharing of time that lets the waiter in.
void ExpectAnOfferLetsInAWaiter(unsigned priority) {
  RunWithHeap([&] {
    Spawn([] { RunWithHeap([] { progress = 1; }); }, priority);
    os::Delay(1);
    EXPECT_EQ(progress, 0);
    RunWithoutHeap([] {});
    EXPECT_EQ(progress, 1);
  });
}

TASK_TEST(Offer, LetsInAnEqualPriority) { ExpectAnOfferLetsInAWaiter(1); }

TASK_TEST(Offer, LetsInAHigherPriorityWhileAnotherMutexIsOwned) {
  static os::Mutex bus;
  bus.Open();
  bus.Lock();
  ExpectAnOfferLetsInAWaiter(3);
  bus.Unlock();
}

TASK_TEST(Blocking, GivesUpTheHeapAtAnyDepth) {
  WhileBlocked([] { Nested(4, Block); }, [] { progress = 1; });
  EXPECT_EQ(progress, 1);
}

struct Worker : Counted {
  [[gnu::noinline]] int Work() {
    Block();
    return value + part->value;
  }
  int value = 40;
  Pointer<Node> part = Make<Node>(2);
};
Pointer<Worker> worker;

TASK_TEST(Blocking, AMethodKeepsItsObject) {
  WhileBlocked(
      [] {
        LeaveAGap();
        worker = Make<Worker>();
        EXPECT_EQ(worker->Work(), 42);
      },
      [] {
        worker = nullptr;
        Shake();
        EXPECT_EQ(Survivors(), 2U);
      });
  EXPECT_EQ(RunWithHeap(Survivors), 0U);
}

struct SlowToBuild : Counted {
  SlowToBuild() {
    Block();
    after = Make<Node>(2, before);
  }
  Pointer<Node> before = Make<Node>(1);
  Pointer<Node> after;
};

TASK_TEST(Blocking, ConstructorsMayEndInAnyOrder) {
  const auto build = [] {
    RunWithHeap([] { EXPECT_TRUE(IsChain(Make<SlowToBuild>()->after, 2)); });
  };
  for (const Task* task : {&Spawn(build, 3), &Spawn(build, 2)}) {
    RunWithHeap(Shake);
    EXPECT_FALSE(task->has_finished);
    Unblock();
    EXPECT_TRUE(task->has_finished);
  }
  EXPECT_EQ(RunWithHeap(Survivors), 0U);
}

TASK_TEST(Blocking, AnIteratorStaysValid) {
  WhileBlocked(
      [] {
        LeaveAGap();
        const Pointer<int[]> numbers = MakeArray<int>(3);
        for (int& number : numbers) {
          if (&number == numbers.data()) Block();
          number = 7;
        }
        EXPECT_EQ(numbers[0] + numbers[1] + numbers[2], 21);
      },
      Shake);
}

Place place;

void MakeSharedNode() {
  InOwnFrame([] {
    LeaveAGap();
    shared = Make<Node>();
    place = PlaceOf(shared);
  });
}

// Calls `block` while the complement of `hidden` is in one callee-saved register and nowhere else.
#define DEFINE_CALL_HOLDING(name, reg, move)                                                  \
  [[gnu::naked, gnu::noinline]] void name(Place /*hidden*/, void (* /*block*/)()) {           \
    asm volatile(".syntax unified\n push {r4, lr}\n" move " r4, " reg "\n mvns r0, r0\n" move \
                 " " reg ", r0\n movs r0, #0\n blx r1\n" move " " reg ", r4\n pop {r4, pc}"); \
  }

// The scheduler saves the register too, but below the frames that are scanned.
template <void (*kCallHolding)(Place, void (*)())>
void ExpectHeldWhileBlocked() {
  WhileBlocked(
      [] {
        MakeSharedNode();
        kCallHolding(place, Block);
      },
      [] {
        Shake();
        EXPECT_EQ(PlaceOf(shared), place);
      });
}

DEFINE_CALL_HOLDING(CallHoldingR11, "r11", "mov")
TASK_TEST(Blocking, ACoreRegisterKeepsAnObjectInPlace) { ExpectHeldWhileBlocked<CallHoldingR11>(); }

#ifdef __ARM_FP
DEFINE_CALL_HOLDING(CallHoldingS31, "s31", "vmov")
TASK_TEST(Blocking, AnFpuRegisterKeepsAnObjectInPlace) { ExpectHeldWhileBlocked<CallHoldingS31>(); }
#endif

// An optimiser would like to pass the capture in a register, and keep no closure.
TASK_TEST(Blocking, ACapturedRawPointerKeepsItsObjectInPlace) {
  WhileBlocked(
      [] {
        MakeSharedNode();
        RunWithoutHeap([raw = shared.get()] {
          Sleep();
          raw->value = 7;
        });
        EXPECT_EQ(shared->value, 7);
      },
      Shake);
}

TASK_TEST(Blocking, APointerAloneLetsItsObjectMove) {
  RunWithHeap([] { GC::SetStress(false); });  // It would close the gap beforehand.
  WhileBlocked(
      [] {
        MakeSharedNode();
        Block();
      },
      [] {
        GC::Collect();
        EXPECT_NE(PlaceOf(shared), place);
      });
}

TASK_TEST(Blocking, TheFunctionMayTakeTheHeapAgain) {
  WhileBlocked(
      [] {
        LeaveAGap();
        Node* const outer = (shared = Make<Node>(1)).get();
        RunWithoutHeap([] {
          RunWithHeap([] {
            Node* const inner = (shared = Make<Node>(2, shared)).get();
            Shake();
            Block();
            EXPECT_TRUE(inner == shared);
          });
        });
        EXPECT_TRUE(outer == shared->next);
      },
      Shake);
}

TASK_TEST(Blocking, GivesTheResultAsItIs) {
  struct Unmovable : Immovable {
    int value = 5;
  };
  RunWithHeap([] {
    EXPECT_EQ(RunWithoutHeap([] { return 3; }), 3);
    EXPECT_EQ(&RunWithoutHeap([]() -> volatile int& { return progress; }), &progress);
    EXPECT_EQ(RunWithoutHeap([] { return Unmovable(); }).value, 5);
  });
}

TASK_TEST(Blocking, ATaskWithoutTheHeapJustCalls) {
  RunWithHeap([] {
    EXPECT_TRUE(Spawn([] { RunWithoutHeap([] { progress = 1; }); }).has_finished);
    EXPECT_EQ(progress, 1);
    RunWithoutHeap([] { RunWithoutHeap([] { progress = 2; }); });
    Shake();
  });
  EXPECT_EQ(progress, 2);
}

TASK_TEST(Blocking, AHandlerJustCalls) {
  RunWithHeap([] {
    on_tick = [] { RunWithoutHeap([] { progress = 1; }); };
    while (progress == 0) continue;
    Shake();
  });
}

TASK_FAULT_TEST(Blocking, ANoCollectScopeBindsEveryTask, Fault::kCollectForbidden) {
  WhileBlocked(
      [] {
        const NoCollectScope scope;
        Block();
      },
      [] { GC::Collect(); });
}

struct BlocksAsItDies {
  ~BlocksAsItDies() {
    RunWithoutHeap([] {});
  }
};

void DestroyOneThatBlocks() {
  Make<BlocksAsItDies>();
  GC::Collect();
}

TASK_FAULT_TEST(Blocking, InADestructor, Fault::kHeapInDestructor) {
  RunWithHeap(DestroyOneThatBlocks);
}

HEAP_FAULT_TEST(Blocking, InADestructorBeforeTheScheduler, Fault::kHeapInDestructor) {
  DestroyOneThatBlocks();
}

TASK_FAULT_TEST(WithoutTheHeap, Allocating, Fault::kUnknownStack) {
  RunWithHeap([] {
    Make<int>();
    RunWithoutHeap([] { Make<int>(); });
  });
}

HEAP_FAULT_TEST(WithoutTheHeap, AllocatingOnTheMainStack, Fault::kUnknownStack) {
  RunWithHeap([] { RunWithoutHeap([] { Make<int>(); }); });
}

TASK_FAULT_TEST(WithoutTheHeap, CollectingWhileAnotherHasIt, Fault::kUnknownStack) {
  RunWithHeap([] { Spawn([] { GC::Collect(); }); });
}

void Share() {
  RunWithHeap([] { shared = Make<Node>(); });
}

TASK_FAULT_TEST(WithoutTheHeap, APointerCapturedByValue, Fault::kUnknownStack) {
  Share();
  RunWithHeap([copy = shared] { Block(); });
}

TASK_FAULT_TEST(WithoutTheHeap, APointerGivenAsAResult, Fault::kUnknownStack) {
  Share();
  RunWithHeap([] { return shared; });
}

TASK_FAULT_TEST(WithoutTheHeap, APointerResetWhileBlocked, Fault::kUnknownStack) {
  Share();
  RunWithHeap([] { RunWithoutHeap([] { shared = nullptr; }); });
}

TASK_FAULT_TEST(WithoutTheHeap, APointerChangedInAHandler, Fault::kHeapInInterrupt) {
  Share();
  RunWithHeap([] {
    on_tick = [] {
      shared->next = shared;
      progress = 1;
    };
    while (progress == 0) continue;
  });
}

}  // namespace
}  // namespace gc_test::blocking_test

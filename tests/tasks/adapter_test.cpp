// What every adapter promises beyond the heap's rules.

#include <new>

#include "kernel_fixture.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/port/interrupt_mask.hpp"

namespace gc_test::adapter_test {
namespace {

using internal::port::InterruptsAreMasked;

volatile int initialisers = 0;

// A different local static for each key. Its initialiser calls `first`.
template <int kKey>
int Static(void (*first)() = [] {}) {
  static const int value = [&] {
    first();
    initialisers = initialisers + 1;
    return kKey;
  }();
  return value;
}

void ExpectCriticalSectionsNest() {
  const std::uint32_t outer = EnterCritical();
  ExitCritical(EnterCritical());
  EXPECT_TRUE(InterruptsAreMasked());
  ExitCritical(outer);
}

HEAP_TEST(Adapter, WorksBeforeTheSchedulerStarts) {
  EXPECT_EQ(Static<1>(), 1);
  RunWithHeap([] { RunWithoutHeap([] {}); });
  ExpectCriticalSectionsNest();
  EXPECT_FALSE(InterruptsAreMasked());
  EXPECT_EQ(CurrentTask(), nullptr);
  RunAsTask([] { EXPECT_EQ(CurrentTask(), os::Self()); });
}

OWN_HEAP_TEST(Adapter, TheHeapMayBeMadeByATask) {
  RunAsTask([] { RunWithHeap([] { RunOnHeap(Shake, false); }); });
}

OWN_HEAP_TEST(Adapter, ARawPointerThatMainHasLeftHoldsItsObject) {
  static const Heap<8192> heap = NewHeap<8192>();
  RunAsTaskWithALocalOfMain([] { RunWithHeap(ExpectHeldByTheLocalOfMain); });
}

HEAP_FAULT_TEST(Adapter, ABankThatOnlyMainDescribes, Fault::kBadHeapOptions) {
  static char bank[64];
  const RamRange range(bank, sizeof bank, RamRange::kHasPointers);
  RunAsTask([] {}, false);
}

TASK_TEST(Adapter, WorksInAHandler) {
  const std::size_t entries = GetAtexitStats().used;
  RunWithHeap([] {
    on_tick = [] {
      on_tick = nullptr;
      ExpectCriticalSectionsNest();
      EXPECT_EQ(RegisterAtexit([](void*) {}, nullptr), 0);
      EXPECT_EQ(Static<2>(), 2);
    };
    os::Delay(2);
  });
  EXPECT_EQ(initialisers, 1);
  EXPECT_EQ(GetAtexitStats().used, entries + 1);
}

TASK_TEST(Adapter, TheHolderInheritsPriority) {
  const Task* between = nullptr;
  RunWithHeap([&] {
    Spawn([] { RunWithHeap([] {}); }, 5);
    between = &Spawn([] {}, 4);
    EXPECT_FALSE(between->has_finished);
  });
  EXPECT_TRUE(between->has_finished);
}

TASK_TEST(Adapter, ATaskWaitsForAnothersInitialiser) {
  const Task& other = Spawn([] { Static<3>([] { Static<4>([] { os::Delay(2); }); }); });
  EXPECT_EQ(Static<3>(), 3);
  other.Join();
  EXPECT_EQ(initialisers, 2);
}

// With a mutex for each, either order would deadlock.
void AllocateInAnInitialiser() {
  Static<5>([] {
    os::Delay(2);
    RunWithHeap([] { EXPECT_TRUE(IsChain(MakeChain(3), 3)); });
  });
}

void ReachAStaticWithTheHeap() {
  RunWithHeap([] {
    os::Delay(1);
    EXPECT_EQ(Static<6>(), 6);
    AllocateInAnInitialiser();
  });
}

void ExpectNoDeadlock(void (*first)(), void (*second)()) {
  const Task* const both[] = {&Spawn(first), &Spawn(second)};
  os::Delay(100);
  for (const Task* task : both) EXPECT_TRUE(task->has_finished);
  EXPECT_EQ(initialisers, 2);
}

TASK_TEST(Deadlock, NotIfTheInitialiserIsFirst) {
  ExpectNoDeadlock(AllocateInAnInitialiser, ReachAStaticWithTheHeap);
}

TASK_TEST(Deadlock, NotIfTheHeapIsFirst) {
  ExpectNoDeadlock(ReachAStaticWithTheHeap, AllocateInAnInitialiser);
}

TASK_TEST(Suspended, TheHeapWorksIfItIsFree) {
  os::LockScheduler();
  RunWithHeap(Shake);
  os::UnlockScheduler();
  EXPECT_TRUE(Spawn([] { RunWithHeap(Shake); }).has_finished);
}

TASK_TEST(Suspended, AStaticIsBuiltWhileAnotherTaskHasTheHeap) {
  RunWithHeap([] {
    Spawn([] {
      os::LockScheduler();
      Static<7>();
      os::UnlockScheduler();
      RunWithHeap([] { Static<8>(); });
    });
    EXPECT_EQ(initialisers, 1);
  });
  EXPECT_EQ(initialisers, 2);
}

void Mask() { asm volatile("cpsid i" : : : "memory"); }
void Unmask() { asm volatile("cpsie i" : : : "memory"); }

TASK_TEST(Masked, AStaticDoesNotWaitWithInterruptsDisabled) {
  Spawn([] { RunWithHeap([] { os::Delay(100); }); });
  Mask();
  EXPECT_EQ(Static<10>(), 10);
  EXPECT_TRUE(InterruptsAreMasked());
  Unmask();
}

TASK_TEST(Masked, TheHeapWorksIfItIsFree) {
  Mask();
  RunWithHeap([] { EXPECT_TRUE(IsChain(MakeChain(3), 3)); });
  EXPECT_TRUE(TryRunWithHeap([] {}));
  EXPECT_TRUE(InterruptsAreMasked());
  Unmask();
  EXPECT_TRUE(Spawn([] { RunWithHeap([] {}); }).has_finished);
}

TASK_TEST(Masked, AStaticLeavesTheHeapLocked) {
  RunWithHeap([] {
    Mask();
    Static<11>();
    Unmask();
    EXPECT_FALSE(Spawn([] { RunWithHeap([] {}); }).has_finished);
  });
}

TASK_FAULT_TEST(Masked, ABusyHeapIsAFault, Fault::kHeapBusy) {
  Spawn([] { RunWithHeap([] { os::Delay(100); }); });
  Mask();
  RunWithHeap([] {});
}

TASK_FAULT_TEST(Suspended, ABusyHeapIsAFault, Fault::kHeapBusy) {
  Spawn([] { RunWithHeap([] { os::Delay(100); }); });
  os::LockScheduler();
  RunWithHeap([] {});
}

TASK_TEST(Try, RunsIfTheHeapIsFreeOrTheCallers) {
  int calls = 0;
  EXPECT_TRUE(TryRunWithHeap([&] {
    EXPECT_TRUE(TryRunWithHeap([&] { return ++calls; }));
    EXPECT_TRUE(IsChain(MakeChain(3), 3));
    EXPECT_FALSE(Spawn([] { RunWithHeap([] {}); }).has_finished);
  }));
  EXPECT_EQ(calls, 1);
}

void ExpectTryFails() {
  EXPECT_FALSE(TryRunWithHeap([] { test::FailNow("it is not called", 0); }));
}

TASK_TEST(Try, GivesFalseAtOnceIfAnotherHasIt) {
  const Task& holder = Spawn([] { RunWithHeap(Sleep); });
  ExpectTryFails();
  Mask();
  ExpectTryFails();
  Unmask();
  os::LockScheduler();
  ExpectTryFails();
  os::UnlockScheduler();
  Unblock();
  holder.Join();
  EXPECT_TRUE(TryRunWithHeap([] {}));
}

TASK_TEST(Try, GivesFalseWhileAnotherBuildsAStatic) {
  Spawn([] { Static<12>(Sleep); });
  ExpectTryFails();
  Unblock();
}

OWN_HEAP_TEST(Shutdown, TheHeapsDestructorWaitsForTheHolder) {
  using SmallHeap = Heap<4096>;
  alignas(SmallHeap) static unsigned char storage[sizeof(SmallHeap)];
  static const SmallHeap* const heap = ::new (storage) SmallHeap(NewHeap<4096>());
  RunAsTask([] {
    const Task& holder = Spawn([] {
      RunWithHeap([] {
        const Pointer<Node> chain = MakeChain(3);
        os::Delay(5);
        EXPECT_TRUE(IsChain(chain, 3));
      });
    });
    heap->~SmallHeap();
    EXPECT_TRUE(holder.has_finished);
    EXPECT_EQ(Counted::alive, 0);
  });
}

// It stands for a jump to another image, which is the end of the test.
[[noreturn]] void Jump() {
  os::Delay(3);  // The other task would fault if it got the heap.
  EXPECT_EQ(Counted::alive, 0);
  Pass();
}

void ShutDownAndJump() {
  RunWithHeap([] {
    Finalize();  // Static Pointers and containers, and then the Heap.
    Jump();
  });
}

OWN_HEAP_TEST(Shutdown, FinalizingWithTheHeapStopsTheOtherTasks) {
  static const Heap<8192> heap = NewHeap<8192>();
  static Pointer<Node> shared;
  RunAsTask([] {
    Spawn(
        [] {
          RunWithHeap(Preemptible{}, [] {
            for (;;) shared = MakeChain(2);
          });
        },
        1);
    os::Delay(2);
    ShutDownAndJump();
  });
}

Mailbox<Token<Node>> mailbox;

TASK_TEST(Queue, CarriesTokensBetweenTasks) {
  mailbox.Open();
  const Task& producer = Spawn([] {
    RunWithHeap([] {
      for (int length = 1; length <= 10; ++length) {
        const Token<Node> token = MakeToken(MakeChain(length));
        RunWithoutHeap([&] { mailbox.Send(token); });
      }
    });
  });
  RunWithHeap([] {
    for (int length = 1; length <= 10; ++length) {
      GC::Collect();
      EXPECT_TRUE(IsChain(RunWithoutHeap([] { return mailbox.Receive(); }).Take(), length));
    }
  });
  producer.Join();
  EXPECT_EQ(RunWithHeap(Survivors), 0U);
}

void* volatile context = nullptr;

TASK_TEST(Queue, AHandlerMayPassATokenOn) {
  static os::Semaphore passed;
  static Token<Node> token;
  passed.Open(0);
  RunWithHeap([] {
    context = MakeToken(MakeChain(3)).ToVoid();
    GC::SetStress(true);
    on_tick = [] {
      on_tick = nullptr;
      token = Token<Node>::FromVoid(context);
      if (token) passed.GiveInHandler();
    };
    Shake();
    passed.Take();
    EXPECT_TRUE(IsChain(token.Take(), 3));
  });
}

TASK_FAULT_TEST(Queue, AHandlerMayNotTakeAToken, Fault::kHeapInInterrupt) {
  context = RunWithHeap([] { return MakeToken(Make<Node>()); }).ToVoid();
  on_tick = [] { Token<Node>::FromVoid(context).Take(); };
  os::Delay(2);
}

TASK_FAULT_TEST(Queue, ATaskNeedsTheHeapToTakeAToken, Fault::kUnknownStack) {
  RunWithHeap([] { return MakeToken(Make<Node>()); }).Take();
}

}  // namespace
}  // namespace gc_test::adapter_test

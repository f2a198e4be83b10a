// What tenure::freertos promises beyond the heap's rules.

#include "kernel_fixture.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/port/interrupt_mask.hpp"

extern "C" void __real_vTaskStartScheduler();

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
  Spawn([] {});
  EXPECT_EQ(CurrentTask(), nullptr);
  RunAsTask([] { EXPECT_EQ(CurrentTask(), xTaskGetCurrentTaskHandle()); });
}

HEAP_FAULT_TEST(Adapter, NoticesAStartThatItMissed, Fault::kUnknownStack) {
  Spawn([] { RunWithHeap([] {}); });
  __real_vTaskStartScheduler();
}

OWN_HEAP_TEST(Adapter, TheHeapMayBeMadeByATask) {
  RunAsTask([] { RunWithHeap([] { RunOnHeap(Shake, false); }); });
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
    vTaskDelay(2);
  });
  EXPECT_EQ(initialisers, 1);
  EXPECT_EQ(GetAtexitStats().used, entries + 1);
}

TASK_TEST(Adapter, TheHolderInheritsPriority) {
  RunWithHeap([] {
    Spawn([] { RunWithHeap([] {}); }, 5);
    EXPECT_EQ(uxTaskPriorityGet(nullptr), 5U);
  });
  EXPECT_EQ(uxTaskPriorityGet(nullptr), 1U);
}

TASK_TEST(Adapter, ATaskWaitsForAnothersInitialiser) {
  const Task& other = Spawn([] { Static<3>([] { Static<4>([] { vTaskDelay(2); }); }); });
  EXPECT_EQ(Static<3>(), 3);
  other.Join();
  EXPECT_EQ(initialisers, 2);
}

// With a mutex for each, either order would deadlock.
void AllocateInAnInitialiser() {
  Static<5>([] {
    vTaskDelay(2);
    RunWithHeap([] { EXPECT_TRUE(IsChain(MakeChain(3), 3)); });
  });
}

void ReachAStaticWithTheHeap() {
  RunWithHeap([] {
    vTaskDelay(1);
    EXPECT_EQ(Static<6>(), 6);
    AllocateInAnInitialiser();
  });
}

void ExpectNoDeadlock(void (*first)(), void (*second)()) {
  const Task* const both[] = {&Spawn(first), &Spawn(second)};
  vTaskDelay(100);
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
  vTaskSuspendAll();
  RunWithHeap(Shake);
  xTaskResumeAll();
  EXPECT_TRUE(Spawn([] { RunWithHeap(Shake); }).has_finished);
}

TASK_TEST(Suspended, AStaticIsBuiltWhileAnotherTaskHasTheHeap) {
  RunWithHeap([] {
    Spawn([] {
      vTaskSuspendAll();
      Static<7>();
      xTaskResumeAll();
      RunWithHeap([] { Static<8>(); });
    });
    EXPECT_EQ(initialisers, 1);
  });
  EXPECT_EQ(initialisers, 2);
}

// The kernel's own critical section, and the one that CMSIS offers.
template <int kKey>
void ExpectAStaticIsBuiltMasked(void (*mask)(), void (*unmask)()) {
  Spawn([] { RunWithHeap([] { vTaskDelay(100); }); });
  mask();
  EXPECT_EQ(Static<kKey>(), kKey);
  EXPECT_TRUE(InterruptsAreMasked());
  unmask();
}

TASK_TEST(Masked, AStaticDoesNotWaitInACriticalSection) {
  ExpectAStaticIsBuiltMasked<9>([] { taskENTER_CRITICAL(); }, [] { taskEXIT_CRITICAL(); });
}

TASK_TEST(Masked, AStaticDoesNotWaitWithInterruptsDisabled) {
  ExpectAStaticIsBuiltMasked<10>([] { asm volatile("cpsid i"); }, [] { asm volatile("cpsie i"); });
}

TASK_TEST(Masked, AStaticLeavesTheHeapLocked) {
  RunWithHeap([] {
    taskENTER_CRITICAL();
    Static<11>();
    taskEXIT_CRITICAL();
    EXPECT_FALSE(Spawn([] { RunWithHeap([] {}); }).has_finished);
  });
}

TASK_FAULT_TEST(Masked, ABusyHeapIsAFault, Fault::kHeapBusy) {
  Spawn([] { RunWithHeap([] { vTaskDelay(100); }); });
  taskENTER_CRITICAL();
  RunWithHeap([] {});
}

// Without `CurrentTask`, this flag is what tells a nested call from another task's.
void SetSaturation([[maybe_unused]] bool on) {
#ifdef __ARM_FEATURE_QBIT
  asm volatile("msr apsr_nzcvq, %0" : : "r"(on ? 1U << 27 : 0U) : "cc");
#endif
}

// The intruder has the lower stack, as a nested call would.
TASK_FAULT_TEST(Saturation, DoesNotHideAnIntruder, Fault::kHeapBusy) {
  Spawn([] { RunWithHeap([] { vTaskDelay(100); }); });
  SetSaturation(true);
  vTaskSuspendAll();
  RunWithHeap([] {});
}

[[gnu::noinline]] void NestFarBelow() {
  volatile char buffer[600];
  buffer[0] = 1;
  SetSaturation(false);
  RunWithHeap(Shake);
  EXPECT_TRUE(buffer[0] == 1);
}

TASK_TEST(Saturation, ClearingItDoesNotMakeANestedCallAnIntruder) { RunWithHeap(NestFarBelow); }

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
  mailbox.Open();
  RunWithHeap([] {
    context = MakeToken(MakeChain(3)).ToVoid();
    GC::SetStress(true);
    on_tick = [] {
      on_tick = nullptr;
      if (const auto token = Token<Node>::FromVoid(context)) mailbox.SendFromHandler(token);
    };
    Shake();
    EXPECT_TRUE(IsChain(mailbox.Receive().Take(), 3));
  });
}

TASK_FAULT_TEST(Queue, AHandlerMayNotTakeAToken, Fault::kHeapInInterrupt) {
  context = RunWithHeap([] { return MakeToken(Make<Node>()); }).ToVoid();
  on_tick = [] { Token<Node>::FromVoid(context).Take(); };
  vTaskDelay(2);
}

TASK_FAULT_TEST(Queue, ATaskNeedsTheHeapToTakeAToken, Fault::kUnknownStack) {
  RunWithHeap([] { return MakeToken(Make<Node>()); }).Take();
}

}  // namespace
}  // namespace gc_test::adapter_test

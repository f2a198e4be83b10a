// Tasks that share the heap through RunWithHeap.

#include <utility>

#include "fixture.hpp"
#include "scheduler.hpp"

namespace gc_test::tasks_test {
namespace {

rtos::RecursiveMutex mutex;
Pointer<Node> shared;
volatile int turns = 0;

template <typename F>
void WithHeap(F f) {
  mutex.Lock();
  RunWithHeap(f);
  mutex.Unlock();
}

// Calls `f` from a frame far below the caller's.
[[gnu::noinline]] void Deeper(void (*f)()) {
  volatile char buffer[600];
  buffer[0] = 1;
  f();
  EXPECT_TRUE(buffer[0] == 1);
}

// Only the stack scan keeps `raw` right.
void PushThroughARawPointer() {
  Node* const raw = (shared = Make<Node>(0, shared)).get();
  Churn();
  raw->value = raw->next ? raw->next->value + 1 : 1;
}

HEAP_TEST(Tasks, ShareTheHeapUnderAMutex) {
  turns = 0;
  rtos::RunTwoTasks(
      [] {
        static int last_task = 0;
        Pointer<Node> own;  // A root on a stack that the other task's collections do not scan.
        for (int i = 1; i <= 15; ++i) {
          WithHeap([&] {
            if (std::exchange(last_task, rtos::CurrentTask()) != rtos::CurrentTask()) {
              turns = turns + 1;
            }
            own = Make<Node>(i, own);
            PushThroughARawPointer();
            EXPECT_TRUE(IsChain(own, i));
          });
          rtos::Yield();
        }
        WithHeap([&] { own = nullptr; });
      },
      37);
  EXPECT_TRUE(IsChain(shared, 30));
  EXPECT_TRUE(turns >= 10);
  EXPECT_EQ(Survivors(), 30U);
}

HEAP_TEST(Tasks, ANestedCallStillScansTheOuterFrames) {
  rtos::RunTwoTasks(
      [] {
        WithHeap([] {
          Node* const raw = (shared = Make<Node>(0, shared)).get();
          EXPECT_EQ(RunWithHeap([] { return Allocating(3); }), 3);
          RunWithHeap(Shake);
          Shake();
          EXPECT_TRUE(raw == shared);
        });
      },
      37);
}

HEAP_TEST(Tasks, CallsMayNestAtAnyDepth) {
  rtos::RunTwoTasks([] { WithHeap([] { Deeper([] { RunWithHeap(PushThroughARawPointer); }); }); },
                    37);
  EXPECT_TRUE(IsChain(shared, 2));
}

HEAP_TEST(Tasks, TheMainStackMayUseRunWithHeapToo) {
  RunWithHeap([] { Deeper([] { RunWithHeap(PushThroughARawPointer); }); });
  const Pointer<Node>& result = RunWithHeap([]() -> Pointer<Node>& { return shared; });
  EXPECT_TRUE(&result == &shared);
  EXPECT_TRUE(IsChain(RunWithHeap([] { return shared; }), 1));
}

HEAP_TEST(Tasks, MayBlockWithoutTheHooks) {
  rtos::RunTwoTasks(
      [] {
        WithHeap([] {
          Node* const raw = (shared = Make<Node>(0, shared)).get();
          raw->value = raw->next ? raw->next->value + 1 : 1;
          const Pointer<Node> own = shared;
          RunWithoutHeap([] {
            mutex.Unlock();
            rtos::Yield();
            mutex.Lock();
          });
          Shake();
          EXPECT_TRUE(raw == own);
        });
      },
      100'000);
  EXPECT_TRUE(IsChain(shared, 2));
}

void Intrude() {
  turns = 0;
  rtos::RunTwoTasks(
      [] {
        if (rtos::CurrentTask() == 0) {
          RunWithHeap([] {
            for (turns = 1; turns != 2;) rtos::Yield();
          });
        } else {
          while (turns != 1) rtos::Yield();
          RunWithHeap([] {});
          turns = 2;
        }
      },
      1000);
}

// Without `CurrentTask` a call from a lower stack passes for a nested one, but this cannot.
HEAP_FAULT_TEST(Tasks, EnterFromAHigherStack, Fault::kHeapBusy) { Intrude(); }

#ifdef __ARM_FEATURE_QBIT
bool IsSaturated() {
  std::uint32_t flags = 0;
  asm volatile("mrs %0, apsr" : "=r"(flags));
  return (flags >> 27 & 1) != 0;
}

void SetSaturated(bool on) {
  asm volatile("msr apsr_nzcvq, %0" : : "r"(on ? 1U << 27 : 0U) : "cc");
}

HEAP_TEST(Tasks, TheSaturationFlagIsThePrograms) {
  SetSaturated(false);
  RunWithHeap([] {
    EXPECT_FALSE(IsSaturated());
    SetSaturated(true);
  });
  EXPECT_TRUE(IsSaturated());
}
#endif

HEAP_FAULT_TEST(Tasks, AllocateAfterLeavingRunWithHeap, Fault::kUnknownStack) {
  rtos::RunTwoTasks(
      [] {
        if (rtos::CurrentTask() != 0) return;
        RunWithHeap([] { Make<int>(); });
        Make<int>();
      },
      1000);
}

}  // namespace
}  // namespace gc_test::tasks_test

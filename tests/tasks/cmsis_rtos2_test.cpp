// What only RTX has: unprivileged threads, which cannot mask interrupts.

#include "os/cmsis_rtos2.hpp"

#include "cmsis_os2.h"
#include "kernel_fixture.hpp"
#include "tenure/atexit.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/port/interrupt_mask.hpp"

namespace gc_test::cmsis_rtos2_test {
namespace {

TASK_TEST(Rtx, AThreadMayTerminateItself) {
  Spawn([] { WithAChain([] { osThreadTerminate(osThreadGetId()); }); });
  EXPECT_EQ(RunWithHeap(Survivors), 0U);
}

TASK_TEST(Rtx, TerminatingGivesTheKernelsStatus) {
  Task& task = Spawn(Sleep);
  EXPECT_EQ(osThreadTerminate(&task.control), osOK);
  EXPECT_EQ(osThreadTerminate(&task.control), osErrorParameter);
  EXPECT_EQ(osThreadTerminate(nullptr), osErrorParameter);
}

TASK_TEST(Rtx, ARefusedTerminationForgetsNothing) {
  Task& task = Spawn([] { WithAChain(Block); });
  const std::uint32_t mask = internal::port::MaskInterrupts();
  EXPECT_EQ(osThreadTerminate(&task.control), osErrorISR);
  internal::port::RestoreInterrupts(mask);
  EXPECT_EQ(RunWithHeap(Survivors), 3U);
}

#if __ARM_ARCH_ISA_THUMB == 2  // A Cortex-M0 has no unprivileged mode.

volatile int progress = 0;
volatile int ticks = 0;

void RunUnprivileged(void (*body)()) {
  os::new_threads_are_privileged = false;
  Spawn(body).Join();
}

void SpinThroughTicks(void (*handler)()) {
  on_tick = handler;
  while (ticks < 3) continue;
}

void CountTick() { ticks = ticks + 1; }

TASK_TEST(Unprivileged, ACriticalSectionKeepsOutOtherThreads) {
  RunUnprivileged([] {
    EXPECT_TRUE(internal::port::ThreadsAreUnprivileged());
    const auto wake_and_count = [] {
      os::Delay(2);
      progress = 1;
    };
    Spawn(wake_and_count, 3);
    const std::uint32_t state = EnterCritical();
    ExitCritical(EnterCritical());
    SpinThroughTicks(CountTick);
    EXPECT_EQ(progress, 0);
    ExitCritical(state);
    EXPECT_EQ(progress, 1);
  });
}

TASK_FAULT_TEST(Unprivileged, AHandlerThatFindsOneInsideFaults, Fault::kHeapInInterrupt) {
  RunUnprivileged([] {
    EnterCritical();
    SpinThroughTicks([] { RegisterAtexit(nullptr, nullptr); });
  });
}

Pointer<Node> shared;

void PushTwenty() {
  RunWithHeap(Preemptible{}, [] {
    for (int i = 0; i != 20; ++i) {
      EXPECT_TRUE(IsChain(MakeChain(2), 2));
      RunWithHeap([] { shared = Make<Node>(shared ? shared->value + 1 : 1, shared); });
      if (i % 4 == 0) os::Delay(1);
    }
  });
}

OWN_HEAP_TEST(Unprivileged, ARawPointerThatMainHasLeftHoldsItsObject) {
  static const Heap<8192> heap = NewHeap<8192>();
  RunAsTaskWithALocalOfMain(
      [] { RunUnprivileged([] { RunWithHeap(ExpectHeldByTheLocalOfMain); }); });
}

TASK_TEST(Unprivileged, ThreadsShareTheHeapAndDeleteEachOther) {
  RunUnprivileged([] {
    const Task& other = Spawn(PushTwenty);
    PushTwenty();
    other.Join();
    Spawn([] { WithAChain(Sleep); }, 3).Delete();
    RunWithHeap([] {
      EXPECT_EQ(Survivors(), 40U);
      EXPECT_TRUE(IsChain(shared, 40));
    });
  });
}

#endif

}  // namespace
}  // namespace gc_test::cmsis_rtos2_test

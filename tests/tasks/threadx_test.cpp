// What only ThreadX has: a timer thread that may not wait, and threads that complete.

#include "kernel_fixture.hpp"
#include "tx_api.h"

// What `tx_application_define` is given. A port sets it.
extern "C" VOID* _tx_initialize_unused_memory;  // NOLINT(bugprone-reserved-identifier)

namespace gc_test::threadx_test {
namespace {

volatile int progress = 0;

// The caller sleeps until that has happened.
void CallInTimerThread(VOID (*callback)(ULONG)) {
  static TX_TIMER timer;
  tx_timer_create(&timer, nullptr, callback, 0, 1, 0, TX_AUTO_ACTIVATE);
  os::Delay(3);
}

void UseTheHeap(ULONG /*unused*/) {
  RunWithHeap([] { progress = Make<Node>(1)->value; });
}

TASK_TEST(ThreadX, ATimerMayUseAFreeHeap) {
  CallInTimerThread(UseTheHeap);
  while (progress == 0) os::Delay(1);
}

TASK_FAULT_TEST(ThreadX, ATimerMayNotWaitForTheHeap, Fault::kHeapBusy) {
  RunWithHeap([] { CallInTimerThread(UseTheHeap); });
}

TASK_TEST(ThreadX, ATimerMayTryTheHeap) {
  RunWithHeap([] { CallInTimerThread([](ULONG) { progress = TryRunWithHeap([] {}) ? 1 : 2; }); });
  EXPECT_EQ(progress, 2);
}

TASK_TEST(ThreadX, ATimerMayTerminateAThreadThatSleepsWithTheHeap) {
  static Task* victim = nullptr;
  victim = &Spawn([] { WithAChain(Sleep); });
  CallInTimerThread([](ULONG) { victim->Delete(); });
  EXPECT_EQ(RunWithHeap(Survivors), 0U);
}

// Its stack may be in other use by then.
TASK_TEST(ThreadX, TerminatingAThreadThatHasEndedForgetsNothing) {
  Task& task = Spawn([] {});
  RunWithHeap([&] {
    auto* const pointer = ::new (task.stack) Pointer<Node>(MakeChain(3));
    EXPECT_EQ(tx_thread_terminate(task.control.As<TX_THREAD>()), TX_SUCCESS);
    EXPECT_EQ(Survivors(), 3U);
    pointer->~Pointer();
  });
}

// It lies between static data and the main stack, and no name in the linker script leads to it.
void StartWithFreeMemory(void (*define)()) {
  _tx_initialize_unused_memory = static_cast<char*>(__builtin_frame_address(0)) - 16 * 1024;
  os::Start(define);
}

void UseTheFreeMemory() { *static_cast<volatile ULONG*>(_tx_initialize_unused_memory) = 0; }

template <bool kMayMove>
void SpawnACheck() {
  Spawn([] {
    EXPECT_EQ(RunWithHeap([] { return GC::GetStats().searched_bytes != 0; }), kMayMove);
    Pass();
  });
}

HEAP_TEST(ThreadX, FreeMemoryThatIsNotUsedChangesNothing) {
  StartWithFreeMemory(SpawnACheck<true>);
}

HEAP_TEST(ThreadX, NothingMovesOnceItsFreeMemoryIsUsed) {
  StartWithFreeMemory([] {
    UseTheFreeMemory();
    SpawnACheck<false>();
  });
}

HEAP_TEST(ThreadX, ItsFreeMemoryMayHaveARamRange) {
  StartWithFreeMemory([] {
    static std::optional<RamRange> range;
    range.emplace(_tx_initialize_unused_memory, 1024, RamRange::kHasPointers);
    UseTheFreeMemory();
    SpawnACheck<true>();
  });
}

}  // namespace
}  // namespace gc_test::threadx_test

// What only FreeRTOS has: its own critical sections, dynamic tasks and the timer task.

// clang-format off
#include "FreeRTOS.h"  // The kernel's other headers need it first.
#include "semphr.h"
#include "task.h"
#include "timers.h"
// clang-format on

#include "kernel_fixture.hpp"
#include "tenure/hooks.hpp"
#include "tenure/internal/port/interrupt_mask.hpp"

extern "C" void __real_vTaskStartScheduler();

namespace gc_test::freertos_test {
namespace {

volatile int progress = 0;

HEAP_TEST(FreeRtos, NoTaskIsCurrentBeforeTheSchedulerStarts) {
  Spawn([] {}).Delete();
  Spawn([] {});
  EXPECT_EQ(CurrentTask(), nullptr);
  RunAsTask([] {});
}

HEAP_FAULT_TEST(FreeRtos, NoticesAStartThatItMissed, Fault::kUnknownStack) {
  Spawn([] { RunWithHeap([] {}); });
  __real_vTaskStartScheduler();
}

TASK_TEST(FreeRtos, AStaticDoesNotWaitInACriticalSection) {
  Spawn([] { RunWithHeap([] { os::Delay(100); }); });
  taskENTER_CRITICAL();
  static const int value = progress + 9;
  EXPECT_EQ(value, 9);
  EXPECT_TRUE(internal::port::InterruptsAreMasked());
  taskEXIT_CRITICAL();
}

#ifdef configMAX_SYSCALL_INTERRUPT_PRIORITY
std::uint32_t MaskInCriticalSection(std::uint32_t before) {
  internal::port::SetBasePriority(before);
  const std::uint32_t state = EnterCritical();
  const std::uint32_t inside = internal::port::BasePriority();
  ExitCritical(state);
  EXPECT_EQ(internal::port::BasePriority(), before);
  internal::port::SetBasePriority(0);
  return inside;
}

TASK_TEST(FreeRtos, TheStricterMaskStays) {
  constexpr std::uint32_t kKernels = configMAX_SYSCALL_INTERRUPT_PRIORITY;
  EXPECT_EQ(MaskInCriticalSection(0x20), 0x20U);
  EXPECT_EQ(MaskInCriticalSection(0xC0), kKernels);
  EXPECT_EQ(MaskInCriticalSection(0), kKernels);
}
#endif

TASK_TEST(FreeRtos, DeletesADynamicTask) {
  const auto body = [](void* /*unused*/) {
    Pointer<Node> chain;
    RunWithHeap([&] { chain = MakeChain(3); });
    Sleep();
  };
  TaskHandle_t task = nullptr;
  EXPECT_EQ(xTaskCreate(body, "dynamic", 1024, nullptr, 2, &task), pdTRUE);
  EXPECT_EQ(RunWithHeap(Survivors), 3U);
  vTaskDelete(task);
  EXPECT_EQ(RunWithHeap(Survivors), 0U);
}

// The kernel does not notice a second deletion, so the adapter must.
TASK_TEST(FreeRtos, TwoTasksMayWaitToDeleteOne) {
  static Task* victim = nullptr;
  victim = &Spawn([] { RunWithHeap(Sleep); });
  const Task& other = Spawn([] { os::Delete(victim->control); });
  os::Delete(victim->control);
  other.Join();
}

TASK_TEST(FreeRtos, DeletesInACriticalSection) {
  Task& task = Spawn([] { WithAChain(Block); });
  taskENTER_CRITICAL();
  os::Delete(task.control);
  taskEXIT_CRITICAL();
  EXPECT_TRUE(Spawn([] { EXPECT_EQ(RunWithHeap(Survivors), 0U); }).has_finished);
}

void CallInTimerTask(void (*function)(void*, std::uint32_t)) {
  xTimerPendFunctionCall(function, nullptr, 0, portMAX_DELAY);
}

void WaitForTheHeap(void* /*unused*/, std::uint32_t /*unused*/) {
  RunWithHeap([] { progress = 1; });
}

// As destructors do that delete timers.
void FillTheTimerQueue() {
  for (int i = 0; i <= configTIMER_QUEUE_LENGTH; ++i) CallInTimerTask([](void*, std::uint32_t) {});
}

TASK_FAULT_TEST(Timers, ADeadlockWithTheHolderIsAFault, Fault::kHeapBusy) {
  RunWithHeap([] {
    CallInTimerTask(WaitForTheHeap);
    FillTheTimerQueue();
  });
}

TASK_TEST(Timers, ACallbackMayWaitBrieflyForAHolderThatIsBlocked) {
  RunWithHeap([] {
    CallInTimerTask(WaitForTheHeap);
    os::Delay(400);
  });
  EXPECT_EQ(progress, 1);
}

TASK_TEST(Timers, ACallbackWaitsForASlowInitialiser) {
  static const int slow = [] {
    CallInTimerTask([](void*, std::uint32_t) {
      static const int other = progress;
      progress = other + 1;
    });
    os::Delay(600);
    return progress;
  }();
  EXPECT_EQ(slow, 0);
  EXPECT_EQ(progress, 1);
}

Pointer<Node> readings;
volatile int skipped = 0;

void Sample(TimerHandle_t /*timer*/) {
  const bool has_run = TryRunWithHeap([] {
    if (!readings) readings = Make<Node>(1);  // Under stress that can take longer than the period.
  });
  if (!has_run) skipped = skipped + 1;  // The next period will try again.
}

TASK_TEST(Timers, ACallbackThatOnlyTriesCannotDeadlock) {
  static StaticTimer_t storage;
  xTimerStart(xTimerCreateStatic("sample", 2, pdTRUE, nullptr, Sample, &storage), 0);
  RunWithHeap([] {
    os::Delay(3);
    FillTheTimerQueue();
    EXPECT_FALSE(readings);
  });
  EXPECT_GT(skipped, 0);
  os::Delay(3);
  RunWithHeap([] { EXPECT_TRUE(readings); });
}

struct Alarm : Immovable {
  StaticTimer_t storage;
  TimerHandle_t timer;
  Token<Alarm> keeper;  // The kernel's lists lead to `storage`, but they keep nothing alive.
};

void Start(const Pointer<Alarm>& alarm, TickType_t period, void (*ring)(TimerHandle_t)) {
  alarm->keeper = MakeToken(alarm);
  alarm->timer = xTimerCreateStatic("alarm", period, pdTRUE, nullptr, ring, &alarm->storage);
  RunWithoutHeap([timer = alarm->timer] { xTimerStart(timer, portMAX_DELAY); });
}

void Cancel(const Pointer<Alarm>& alarm) {
  RunWithoutHeap([timer = alarm->timer] {
    StaticSemaphore_t storage;
    SemaphoreHandle_t done = xSemaphoreCreateBinaryStatic(&storage);
    const auto give = [](void* it, std::uint32_t) { xSemaphoreGive(SemaphoreHandle_t(it)); };
    xTimerDelete(timer, portMAX_DELAY);
    xTimerPendFunctionCall(give, done, 0, portMAX_DELAY);  // It is queued behind the deletion.
    xSemaphoreTake(done, portMAX_DELAY);
  });
  alarm->keeper.Take();
}

TASK_TEST(Timers, AnObjectMayEmbedOne) {
  RunWithHeap([] {
    Pointer<Alarm> alarm = Make<Alarm>();
    const WeakPointer<Alarm> weak = alarm;
    Start(alarm, 1, [](TimerHandle_t) { progress = progress + 1; });
    alarm = nullptr;
    Shake();
    os::Delay(3);
    CallInTimerTask([](void*, std::uint32_t) { os::Delay(5); });  // The deletion has to queue.
    Cancel(weak.Lock());
    const int rings = progress;
    EXPECT_GT(rings, 1);
    EXPECT_EQ(Survivors(), 0U);
    Shake();
    os::Delay(10);
    EXPECT_EQ(progress, rings);
  });
}

}  // namespace
}  // namespace gc_test::freertos_test

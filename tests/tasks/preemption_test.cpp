// One task hands the heap over in every way, and another arrives at each instruction in turn.

#include "board.hpp"
#include "kernel_fixture.hpp"

namespace gc_test::preemption_test {
namespace {

Mailbox<int> ticks;
Mailbox<int> visits;
Pointer<int> counter;
const void* volatile inside = nullptr;
volatile bool has_ticked = false;
bool enters_afresh = false;  // Or the intruder first meets the other task as it stops blocking.

// Fails if two tasks ever have the heap at once.
struct Exclusive {
  Exclusive() { Enter(); }
  ~Exclusive() { Leave(); }
  static void Enter() {
    EXPECT_EQ(inside, nullptr);
    inside = xTaskGetCurrentTaskHandle();
  }
  static void Leave() {
    EXPECT_EQ(inside, xTaskGetCurrentTaskHandle());
    inside = nullptr;
  }
};

template <typename F>
void Outside(F f) {
  Exclusive::Leave();
  RunWithoutHeap(f);
  Exclusive::Enter();
}

// Only the scan of this task's frames keeps `raw` right.
void HandOver() {
  RunWithHeap([] {
    const Exclusive exclusive;
    int* const raw = (counter = Make<int>(*counter)).get();
    RunWithHeap([] { Outside([] { RunWithHeap([] { const Exclusive again; }); }); });
    EXPECT_TRUE(raw == counter);
    ++*raw;
  });
}

// Stays blocked between visits, so that the list of blocked tasks has two to lose.
void Intrude() {
  RunWithHeap([] {
    const Exclusive exclusive;
    for (;;) {
      Outside([] {
        ticks.Receive();
        RunWithoutHeap([] {});  // It must not give up the other task's heap.
        if (enters_afresh) RunWithHeap([] { const Exclusive again; });
      });
      GC::Collect(0);
      ++*counter;
      visits.Send();
    }
  });
}

void Sweep(UBaseType_t intruders_priority) {
  ticks.Open();
  visits.Open();
  RunWithHeap([] { counter = Make<int>(0); });
  Spawn(Intrude, intruders_priority);
  vTaskDelay(2);
  board::StopSysTick();
  on_tick = [] {
    board::StopSysTick();
    has_ticked = true;
    ticks.SendFromHandler();
  };

  // A run that the tick does not interrupt has covered the last instruction.
  int runs = 0;
  for (bool interrupted = true; interrupted; ++runs) {
    has_ticked = false;
    board::StartSysTick(static_cast<std::uint32_t>(runs) + 2);
    HandOver();
    interrupted = has_ticked;
    visits.Receive();
  }
  EXPECT_GT(runs, 1000);
  RunWithHeap([&] { EXPECT_EQ(*counter, 2 * runs); });
}

OWN_HEAP_TEST(Preemption, ByAHigherPriorityThatResumes) {
  RunOnHeap([] { RunAsTask([] { Sweep(2); }); }, false);
}

OWN_HEAP_TEST(Preemption, ByAHigherPriorityThatEnters) {
  enters_afresh = true;
  RunOnHeap([] { RunAsTask([] { Sweep(2); }); }, false);
}

OWN_HEAP_TEST(Preemption, ByAnEqualPriority) {
  RunOnHeap([] { RunAsTask([] { Sweep(1); }); }, false);
}

}  // namespace
}  // namespace gc_test::preemption_test

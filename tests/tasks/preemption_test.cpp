// One task hands the heap over in every way, and another arrives at each instruction in turn.

#include "board.hpp"
#include "kernel_fixture.hpp"

namespace gc_test::preemption_test {
namespace {

os::Semaphore ticks;
os::Semaphore visits;
Pointer<int> counter;
const void* volatile inside = nullptr;
volatile bool has_ticked = false;
volatile bool has_visited = false;
bool enters_afresh = false;  // Or the intruder first meets the other task as it stops blocking.

// Fails if two tasks ever have the heap at once.
struct Exclusive {
  Exclusive() { Enter(); }
  ~Exclusive() { Leave(); }
  static void Enter() {
    EXPECT_EQ(inside, nullptr);
    inside = os::Self();
  }
  static void Leave() {
    EXPECT_EQ(inside, os::Self());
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

// The first allocation opens a run, and the others are inline. Wherever the intruder has tried to
// stop that run, it must get in at the next allocation to begin after it came.
void AllocatePreemptibly() {
  RunWithHeap(Preemptible{}, [] {
    Pointer<int> kept[4];
    for (Pointer<int>& each : kept) {
      const bool was_wanted = has_ticked;
      each = Make<int>(static_cast<int>(&each - kept));
      EXPECT_TRUE(has_visited || !was_wanted);
    }
    for (int i = 0; i != 4; ++i) EXPECT_EQ(*kept[i], i);
    RunWithHeap([] {
      const Exclusive exclusive;
      counter = Make<int>(*counter + 1);
    });
  });
}

// Stays blocked between visits, so that the list of blocked tasks has two to lose.
void Intrude() {
  RunWithHeap([] {
    const Exclusive exclusive;
    for (;;) {
      Outside([] {
        ticks.Take();
        RunWithoutHeap([] {});  // It must not give up the other task's heap.
        if (enters_afresh) RunWithHeap([] { const Exclusive again; });
      });
      GC::Collect(0);
      ++*counter;
      has_visited = true;
      visits.Give();
    }
  });
}

void Sweep(unsigned intruders_priority, void (*hand_over)() = HandOver) {
  ticks.Open(0);
  visits.Open(0);
  RunWithHeap([] { counter = Make<int>(0); });
  Spawn(Intrude, intruders_priority);
  os::Delay(2);
  board::StopSysTick();
  on_tick = [] {
    board::StopSysTick();
    has_ticked = true;
    ticks.GiveInHandler();
  };

  // A run that the tick does not interrupt has covered the last instruction.
  int runs = 0;
  for (bool interrupted = true; interrupted; ++runs) {
    has_ticked = has_visited = false;
    board::StartSysTick(static_cast<std::uint32_t>(runs) + 2);
    hand_over();
    interrupted = has_ticked;
    visits.Take();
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

OWN_HEAP_TEST(Preemption, OfAPreemptibleTurn) {
  RunOnHeap([] { RunAsTask([] { Sweep(2, AllocatePreemptibly); }); }, false);
}

}  // namespace
}  // namespace gc_test::preemption_test

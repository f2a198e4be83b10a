// Local statics before and after a scheduler starts.

#include <cstdint>

#include "scheduler.hpp"
#include "tenure/hooks.hpp"
#include "test.hpp"

namespace {
rtos::RecursiveMutex static_init_mutex;
bool tasks_lock = true;
}  // namespace

void tenure::LockStaticInit() {
  if (tasks_lock && rtos::SchedulerIsRunning()) static_init_mutex.Lock();
}

void tenure::UnlockStaticInit() {
  if (tasks_lock && rtos::SchedulerIsRunning()) static_init_mutex.Unlock();
}

namespace {

volatile int runs = 0;

// Lets the other task arrive while the static is half built.
int Slowly(int value) {
  runs = runs + 1;
  if (rtos::SchedulerIsRunning()) rtos::Yield();
  return value;
}

template <int kValue>
int Nested() {
  static const int outer = Slowly([] {
    static const int inner = Slowly(kValue);
    return inner + 1;
  }());
  return outer;
}

const int kBeforeMain = Nested<10>();

TEST(Tasks, StaticsWorkBeforeTheSchedulerStarts) {
  EXPECT_EQ(kBeforeMain, 11);
  EXPECT_EQ(Nested<20>(), 21);
  EXPECT_EQ(runs, 4);
}

TEST(Tasks, OneTaskWaitsForTheOthersInitialiser) {
  static volatile int finished[2] = {};
  runs = 0;
  rtos::RunTwoTasks(
      [] {
        EXPECT_EQ(Nested<10>(), 11);
        EXPECT_EQ(Nested<30>(), 31);
        EXPECT_EQ(Nested<40>(), 41);
        finished[finished[0]] = 1;
      },
      13);
  EXPECT_EQ(runs, 4);
  EXPECT_EQ(finished[1], 1);
}

FAULT_TEST(Tasks, WithoutALockTheSecondTaskFaults, tenure::Fault::kGuardReentered) {
  tasks_lock = false;
  rtos::RunTwoTasks([] { Nested<50>(); }, 1000);
}

}  // namespace

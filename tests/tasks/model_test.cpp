// The tasks' random program, under a scheduler that preempts.

#include "kernel_fixture.hpp"
#include "task_program.hpp"

namespace gc_test::model_test {
namespace {

constexpr int kSteps = 100;

template <int kSeat>
void RunProgram() {
  // A short run can miss a kind of event by chance.
  for (std::uint32_t run = 0; run == 0 || (run < 4 && !task_program::HasSeenRareEvents()); ++run) {
    task_program::Run(kSeat, 0x1234567 * (kSeat + 1) + run, kSteps);
  }
}

TASK_TEST(Model, TasksBlockAnywhere) {
  const Task* const others[] = {&Spawn(RunProgram<1>, 1), &Spawn(RunProgram<2>, 2),
                                &Spawn(RunProgram<3>, 3)};
  RunProgram<0>();
  for (const Task* task : others) task->Join();
  task_program::Finish();
}

test::Random fate(7);
Task* seated[task_program::kSeats];
volatile bool has_left[task_program::kSeats];
int departures = 0;

// Only tasks above the test's own priority delete themselves, so they are gone when it next runs.
template <int kSeat>
void RunUntilDeleted() {
  const auto delete_self = [] {
    has_left[kSeat] = true;
    ++departures;
    os::DeleteSelf();
  };
  const std::uint32_t seed = fate.Next() * 0x9E3779B1 | 1;  // Not a later part of `fate` itself.
  task_program::Run(kSeat, seed, 1'000'000, kSeat > 1 ? +delete_self : nullptr);
}

void DeleteUnlessGone(int seat) {
  RunWithHeap([seat] {
    // FreeRTOS lets go of a task that has deleted itself only when nothing else is running.
    if (has_left[seat]) return os::Delay(2);
    task_program::Forget(seat);
    seated[seat]->Delete();
  });
  os::Delay(1);
  has_left[seat] = false;
}

TASK_TEST(Model, TasksAreDeletedAnywhere) {
  constexpr void (*kBodies[])() = {RunUntilDeleted<0>, RunUntilDeleted<1>, RunUntilDeleted<2>,
                                   RunUntilDeleted<3>};
  constexpr unsigned kPriorities[] = {1, 1, 2, 2};
  for (int seat = 0; seat != task_program::kSeats; ++seat) {
    seated[seat] = &Spawn(kBodies[seat], kPriorities[seat]);
  }
  for (int round = 0; round < 12 || (round < 100 && !task_program::HasSeenRareEvents()); ++round) {
    const auto victim = static_cast<int>((fate.Next() >> 4) % task_program::kSeats);
    for (int seat = 0; seat != task_program::kSeats; ++seat) {
      if (seat != victim && !has_left[seat]) continue;
      DeleteUnlessGone(seat);
      seated[seat]->Start(kBodies[seat], kPriorities[seat]);
    }
  }
  for (int seat = task_program::kSeats; seat-- != 0;) DeleteUnlessGone(seat);
  EXPECT_GT(departures, 0);
  task_program::Finish();
}

}  // namespace
}  // namespace gc_test::model_test

void task_program::Pause(bool long_enough) { long_enough ? os::Delay(1) : os::Yield(); }

void task_program::Disagree(const char* check) { firmware_test::Fail(check, 0, 1); }

// The pacer's rule, on an arena whose cycles take as many steps as a test says.

#include <algorithm>

#include "fixture.hpp"
#include "real_time/pacer.hpp"

namespace gc_test::pacer_test {
namespace {

using namespace internal;

constexpr Cost kUsualBudget = 4'000;

class PacedArena {
 public:
  /// Its last full cycle took so many steps, with all of the memory in use.
  explicit PacedArena(std::size_t steps) {
    static Word memory[32 * 1024];
    Storage storage = {AddressOf(memory), AddressOf(memory), AddressOf(std::end(memory))};
    arena.Open(storage);
    space.Open();
    pacer.Open(kUsualBudget, 0);
    pacer.NoteCycleBegan(Scope::kFull);
    space.Occupy(Granule{0}, arena.end());
    pacer.NoteSteps(steps, true);
    space.Vacate(Granule{0}, arena.end());
    pacer.NoteCycleEnded(Scope::kFull);
    pacer.NoteCycleBegan(Scope::kFull);
  }
  ~PacedArena() {
    arena = {};
    space = {};
  }

  /// Takes a step for a request of one granule, and allocates all the credit. Gives how much.
  static std::size_t Step() {
    pacer.Grant(1, space.free(), Scope::kFull);
    pacer.NoteSteps(1, true);
    const std::size_t credit = pacer.credit();
    Allocate(credit);
    return credit;
  }

  static void Allocate(std::size_t size) {
    const Granule at{space.used()};
    space.Occupy(at, at + size);
    pacer.Charge(size);
  }
};

TEST(Pace, EveryStepBuysTheSameAndAQuarterIsLeft) {
  for (const std::size_t steps : {90U, 150U, 300U}) {
    const PacedArena paced(steps);
    const std::size_t quantum = PacedArena::Step();
    for (std::size_t i = 1; i != steps; ++i) ASSERT_EQ(PacedArena::Step(), quantum);
    EXPECT_GE(space.free(), arena.granules() / 4);
    EXPECT_LE(space.free(), arena.granules() / 4 + arena.granules() / 32);
  }
}

TEST(Pace, RoomIsLeftWhenACycleTakesTenTimesAsLong) {
  constexpr std::size_t kSteps = 90;
  const PacedArena paced(kSteps);
  for (std::size_t i = 0; i != 10 * kSteps; ++i) PacedArena::Step();
  EXPECT_GE(space.free(), arena.granules() / 40);
}

TEST(Pace, LaterRequestsRepayALargeOne) {
  const PacedArena paced(90);
  const std::size_t quantum = PacedArena::Step();
  PacedArena::Allocate(5 * quantum);
  std::size_t steps = 0;
  while (PacedArena::Step() == 0) ++steps;
  EXPECT_EQ(steps, 5U);
}

TEST(Pace, AStepRunsFewDestructorsUnlessRequestsOutrunIt) {
  const PacedArena paced(90);
  EXPECT_LE(pacer.IdleBudget().destructors(), 8U);
  const std::size_t large = arena.granules() / 20;
  EXPECT_LE(pacer.Grant(large, space.free(), Scope::kFull).destructors(), 32U);
  PacedArena::Allocate(large);
  EXPECT_LE(pacer.Grant(1, space.free(), Scope::kFull).destructors(), 32U);
  EXPECT_GT(pacer.Grant(large, space.free(), Scope::kFull).destructors(), 100U);
}

}  // namespace
}  // namespace gc_test::pacer_test

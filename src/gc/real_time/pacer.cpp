#include "pacer.hpp"

#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../trace/sweeper.hpp"

namespace tenure::internal {
namespace {

// However little is alive, the pace is that of a full cycle with this much work for each granule of
// the arena. That is about what one takes when small objects fill a third of it.
constexpr Cost kLeastWorkPerGranule = 16;

// What a program builds as it starts is marked in pieces of this size, which take only a few steps.
constexpr std::size_t kFirstNursery = 256;

// Old garbage does not wait for more young cycles than the first, or the second if a full cycle
// would overrun.
constexpr std::size_t kMostYoungInARow = 64;
constexpr std::size_t kMostYoungToAvoidAnOverrun = 1024;

// For each step of an idle cycle that freed little, `GC::Step` rests for so many calls.
constexpr std::size_t kCallsPerFruitlessStep = 16;

// An estimate follows a longer cycle at once, and a shorter one gradually.
TENURE_INLINE std::size_t Faded(std::size_t steps) { return steps - steps / 4; }

}  // namespace

void Pacer::Open(Cost budget, std::size_t nursery) {
  Reset(*this);
  budget_ = budget;
  largest_nursery_ = nursery != 0 ? nursery : arena.granules();
  nursery_ = Min(largest_nursery_, Min(arena.granules() / 16, kFirstNursery));
  used_per_step_ = arena.granules();
  is_starting_up_ = true;
}

void Pacer::Plan() {
  const std::size_t steps = Max(full_steps_, arena.granules() * kLeastWorkPerGranule / budget_ + 2);
  free_after_ = space.free();
  spare_steps_ = steps / 3 + 1;
  quantum_ = free_after_ / (steps + spare_steps_);
  if (is_starting_up_) quantum_ = Min(quantum_, budget_ / 128);  // What one step can mark.
  credit_ = 0;
}

// A full cycle takes longer in proportion as more memory is in use than in the last.
std::size_t Pacer::StepsOf(Scope scope, std::size_t used) const {
  return scope == Scope::kFull ? Max(full_steps_, used / used_per_step_) : young_steps_;
}

// A full cycle is needed when old garbage may have taken a quarter of the room. It is preferred if
// a young one would save little, and due after many, but may wait if requests are too large to pay
// for it.
bool Pacer::NeedsFullCycle(std::size_t request, std::size_t room) const {
  const std::size_t promoted = space.old() - Min(space.old(), old_after_full_);
  if (young_in_a_row_ >= kMostYoungToAvoidAnOverrun) return true;
  if (is_starting_up_) return promoted > room;
  if (3 * promoted > room) return true;
  const bool is_cheap = 2 * young_steps_ > full_steps_;
  const bool is_due = young_in_a_row_ >= kMostYoungInARow;
  return (is_cheap && is_due) || ((is_cheap || is_due) && StepsOf(Scope::kFull, space.used()) <=
                                                              room / Max(request, stride_));
}

Pacer::Work Pacer::Choose(std::size_t request, std::size_t room) {
  const bool is_full = NeedsFullCycle(request, room);
  // `GC::Collect(0)` may be keeping the memory from ever running down.
  if (is_full && young_in_a_row_ > kMostYoungInARow) return Work::kFullCycle;
  const std::size_t steps =
      StepsOf(Scope{is_full}, space.used()) + spare_steps_ + (is_full ? 0 : spare_steps_ / 2);
  const std::size_t each = Max(quantum_, request);
  if (room / each > steps && space.free() + nursery_ > free_after_ + request) {
    const std::size_t slack = Min(room - steps * each, space.free() + nursery_ - free_after_);
    credit_ = static_cast<std::ptrdiff_t>(Max(slack / 2, Min(slack, each)));
    return Work::kNone;
  }
  return is_full ? Work::kFullCycle : Work::kYoungCycle;
}

// The quantum shrinks if the room would not last. Once a cycle has outlasted the estimate, it is
// expected to go on for twice its excess, so the room dwindles only as a square root. The
// next cycle too must have room for one such request at each step.
Budget Pacer::Grant(std::size_t request, std::size_t room, Scope scope) {
  const std::size_t expected = StepsOf(scope, judged_);
  const std::size_t next = StepsOf(scope, space.used());
  std::size_t destructors = 4 * IdleDestructors();
  const std::size_t ahead = (taken_ < expected ? expected - taken_ : 2 * (taken_ - expected)) +
                            sweeper.elements_left() / destructors + 1;
  const std::size_t for_next = Min(request, room / (next + 1)) * next;
  const std::size_t affordable = Min(room / (ahead + spare_steps_ - 1), (room - for_next) / ahead);
  if (credit_ < 0 && affordable < request) destructors = budget_;  // Or the heap would overrun.
  credit_ += static_cast<std::ptrdiff_t>(Min(quantum_, affordable));
  return {budget_, destructors};
}

// How much a dropped reference has released is known only after the cycle. So two fruitless cycles
// may come together, and after that each is paid for with a rest.
bool Pacer::IsWorthAnIdleCycle() {
  if (rest_ != 0) --rest_;
  if (HasAllocatedEnough()) return true;
  return is_for_drop_ = rest_ <= kCallsPerFruitlessStep * full_steps_ && barrier.HasChanged();
}

void Pacer::NoteCycleBegan(Scope scope) {
  taken_ = sweeping_ = 0;
  judged_ = space.used();
  allocated_at_cycle_ = allocated_;
  if (scope == Scope::kFull) allocated_at_full_ = allocated_;
  free_before_ = space.free();
  CancelCredit();
}

void Pacer::NoteCycleEnded(Scope scope) {
  const std::size_t meanwhile = allocated_ - allocated_at_cycle_;
  const std::size_t freed = space.free() + meanwhile - Min(free_before_, space.free() + meanwhile);
  stride_ = credit_ < 0 ? meanwhile / taken_ : 0;
  if (std::exchange(is_for_drop_, false) && freed < Little()) {
    rest_ += kCallsPerFruitlessStep * taken_;
  }
  if (scope == Scope::kFull) {
    full_steps_ = Max(taken_, Faded(full_steps_));
    young_steps_ = Max(sweeping_, Faded(young_steps_));
    young_in_a_row_ = 0;
  } else {
    young_steps_ = Max(taken_, Faded(young_steps_));
    if (is_starting_up_) full_steps_ += taken_;
    ++young_in_a_row_;
  }
  if (scope == Scope::kFull || is_starting_up_) used_per_step_ = judged_ / full_steps_ + 1;
  if (scope == Scope::kFull || (is_starting_up_ && freed > nursery_ / 4)) {
    old_after_full_ = space.old();
    is_starting_up_ = false;
  }
  if (!is_starting_up_) nursery_ = Min(2 * nursery_ + 1, largest_nursery_);
  Plan();
}

}  // namespace tenure::internal

#include "pacer.hpp"

#include "holes.hpp"
#include "space.hpp"
#include "sweeper.hpp"
#include "tenure/internal/allocate.hpp"
#include "young_buffers.hpp"

namespace tenure::internal {

void Pacer::Open(Cost budget, std::size_t nursery) {
  Reset(*this);
  budget_ = budget;
  nursery_is_fixed_ = nursery != 0;
  nursery_ = nursery_is_fixed_ ? nursery : pace::FirstNursery(arena.granules());
  steps_[0] = steps_[1] = pace::FirstGuessOfSteps(arena.granules(), budget);
}

// Inline code leaves larger requests to the slow path, so every one is seen here.
void Pacer::SetLargest(std::size_t size) { fast_path.largest_young = largest_ = size; }

std::size_t Pacer::Room() {
  const std::size_t room = space.free() - holes.TooSmallFor(largest_);
  preferred_hole_ = pace::PreferredHole(largest_, room, space.free());
  return room;
}

std::size_t Pacer::Promoted() const { return space.old() - Min(space.old(), old_after_full_); }

std::size_t Pacer::StepsOfFull() const { return pace::StepsOfFull(steps_[1], Promoted(), budget_); }

Pacer::Work Pacer::Choose(bool is_moving, bool moving_may_gain) {
  const std::size_t room = Room();
  const std::size_t full_steps = StepsOfFull();
  const bool moves = is_moving || (moving_may_gain &&
                                   pace::IsFragmented(room, space.free(), full_steps, largest_));
  room_after_ = Max(room_after_, room);
  credit_ = room - Min(room, pace::Threshold(room_after_, nursery_, full_steps, largest_));

  const bool is_early =
      space.used() + request_ < used_after_ + pace::ShareOfCompaction(room_after_);
  if (moves && (credit_ >= request_ || is_early)) {
    credit_ = Min(credit_, pace::Quantum(room, largest_, 2 * full_steps, 0, budget_));
    return Work::kMoving;
  }
  if (credit_ >= request_) return Work::kNone;
  const std::size_t request = Max<std::size_t>(Min(request_, previous_request_), 1);
  const bool is_young =
      (fulls_owed_ == 0 && pace::YoungPays(steps_[0], full_steps, largest_, room)) ||
      (request >= YoungBuffers::kSmallest &&
       pace::OnlyYoungFits(steps_[0], full_steps, request, room));
  return is_young ? Work::kYoungCycle : Work::kFullCycle;
}

void Pacer::NoteCycleBegan(Scope scope) {
  expected_ = scope == Scope::kFull ? StepsOfFull() : steps_[0];
  taken_ = 0;
  quantum_ = ~std::size_t{0};
}

std::size_t Pacer::Destructors() {
  const std::size_t elements = sweeper.elements_left();
  return pace::Destructors(budget_, quantum_, request_, elements, largest_,
                           elements != 0 ? Room() : 0);
}

void Pacer::NoteCycleStep() {
  const std::size_t expected =
      Max(expected_, taken_ + sweeper.elements_left() / pace::IdleDestructors(budget_));
  credit_ = quantum_ = Min(quantum_, pace::Quantum(Room(), largest_, expected, ++taken_, budget_));
}

void Pacer::NoteCycleEnded(Scope scope, bool was_stepped) {
  if (was_stepped) steps_[static_cast<std::size_t>(scope)] = taken_ + 1;
  if (was_stepped && !nursery_is_fixed_) {
    nursery_ = pace::NextNursery(arena.granules(), nursery_, room_after_,
                                 space.used() - Min(space.used(), used_after_));
  }
  SetLargest(Max(pace::Fade(largest_), kSmallGranules));
  used_after_ = space.used();
  room_after_ = Room();
  if (scope == Scope::kFull) {
    old_after_full_ = space.old();
    room_after_full_ = room_after_;
    if (fulls_owed_ != 0) --fulls_owed_;
  } else if (pace::HasLostRoom(room_after_, room_after_full_)) {
    fulls_owed_ = last_scope_ == Scope::kFull ? pace::kFullsBeforeRetry : 1;
  }
  last_scope_ = scope;
  credit_ = 0;
}

}  // namespace tenure::internal

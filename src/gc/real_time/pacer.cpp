#include "pacer.hpp"

#include "../memory/space.hpp"
#include "../trace/sweeper.hpp"
#include "holes.hpp"
#include "tenure/internal/allocate.hpp"
#include "young_buffers.hpp"

namespace tenure::internal {

void Pacer::Open(Cost budget, std::size_t nursery) {
  Reset(*this);
  budget_ = budget;
  nursery_is_fixed_ = nursery != 0;
  nursery_ = nursery_is_fixed_ ? nursery : pace::FirstNursery(arena.granules());
  expected_ = steps_[0] = pace::FirstGuessOfSteps(arena.granules(), budget);
  SetLargest(kSmallGranules);
}

// Inline code leaves larger requests to the slow path, so every one is seen here.
void Pacer::SetLargest(std::size_t size) { fast_path.largest_young = largest_ = size; }

void Pacer::MeasureRoom() {
  room_ = space.free() - holes.TooSmallFor(largest_);
  preferred_hole_ = pace::PreferredHole(largest_, room_, space.free(),
                                        holes.InHolesOf(pace::kLargeHole), arena.granules());
}

std::size_t Pacer::Promoted() const { return space.old() - Min(space.old(), old_after_full_); }

std::size_t Pacer::StepsOfFull() const { return pace::StepsOfFull(steps_[1], Promoted(), budget_); }

bool Pacer::YoungWillDo(std::size_t full_steps) const {
  const bool is_stream =
      largest_ >= YoungBuffers::kSmallest && !pace::WouldFinish(full_steps, largest_, room_);
  if (!is_stream) {
    return fulls_owed_ == 0 &&
           pace::YoungPays(steps_[0], full_steps, is_building_, largest_, room_);
  }
  if (pace::WouldFinish(full_steps, MeanRequest(), room_)) {
    return !pace::IsWorthFreeing(Promoted(), room_);
  }
  // A full one would overrun. It waits, unless old garbage is growing so fast that it soon must
  // come.
  return is_building_ || !pace::IsWorthFreeing(last_promotion_, room_);
}

Pacer::Work Pacer::Choose() {
  MeasureRoom();
  const std::size_t full_steps = StepsOfFull();
  room_after_ = Max(room_after_, room_);
  const bool young_is_next =
      largest_ < YoungBuffers::kSmallest && fulls_owed_ == 0 &&
      pace::YoungPays(steps_[0], full_steps, is_building_, largest_, room_after_);
  const std::size_t steps =
      young_is_next ? pace::StepsToPlanForYoung(steps_[0], full_steps) : full_steps;
  credit_ = room_ - Min(room_, pace::Threshold(room_after_, nursery_, steps, largest_));
  if (credit_ >= request_) return Work::kNone;
  return YoungWillDo(full_steps) ? Work::kYoungCycle : Work::kFullCycle;
}

void Pacer::NoteCycleBegan(Scope scope) {
  expected_ = scope == Scope::kFull ? StepsOfFull() : steps_[0];
  taken_ = 0;
  quantum_ = pace::LargestQuantum(nursery_);
}

std::size_t Pacer::MeanRequest() const { return (volume_ + request_) / (requests_ + 1) + 1; }

// One or two large requests say nothing about those to come.
std::size_t Pacer::Destructors() const {
  const std::size_t request =
      volume_ / 3 >= largest_ ? MeanRequest() : Min(MeanRequest(), request_);
  return pace::Destructors(budget_, pace::IsHurried(quantum_, request_),
                           expected_ - Min(taken_, expected_), sweeper.elements_left(),
                           room_ / request);
}

void Pacer::NoteCycleStep() {
  MeasureRoom();
  const std::size_t expected =
      Max(expected_, taken_ + sweeper.elements_left() / pace::IdleDestructors(budget_));
  credit_ = quantum_ = Min(quantum_, pace::Quantum(room_, largest_, expected, ++taken_, budget_));
}

void Pacer::NoteCycleEnded(Scope scope, bool was_stepped) {
  const std::size_t growth = space.used() - Min(space.used(), used_after_);
  is_building_ = pace::IsBuilding(nursery_, room_after_, growth);
  steps_[static_cast<std::size_t>(scope)] = Max(taken_ + 1, was_stepped ? 0 : expected_);
  if (was_stepped) {
    SetLargest(Max(pace::Fade(largest_), kSmallGranules));
    if (!nursery_is_fixed_)
      nursery_ =
          pace::NextNursery(arena.granules(), nursery_, is_building_, space.used() < used_after_);
  }
  last_promotion_ = space.old() - Min(space.old(), old_after_);
  old_after_ = space.old();
  used_after_ = space.used();
  MeasureRoom();
  room_after_ = room_;
  credit_ = 0;
  volume_ /= 2;
  requests_ /= 2;

  if (scope == Scope::kFull) {
    old_after_full_ = space.old();
    room_after_full_ = room_after_;
    built_ = last_promotion_ = 0;
    steps_[0] = pace::FadeSteps(steps_[0], pace::FirstGuessOfSteps(arena.granules(), budget_));
    if (fulls_owed_ != 0) --fulls_owed_;
  } else {
    if (is_building_) built_ += growth;
    if (pace::HasLostRoom(Promoted(), built_, room_after_full_)) {
      fulls_owed_ = last_scope_ == Scope::kFull ? pace::kFullsBeforeRetry : 1;
    }
  }
  last_scope_ = scope;
}

}  // namespace tenure::internal

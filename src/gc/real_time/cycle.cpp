#include "cycle.hpp"

#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../roots/root_supply.hpp"
#include "../trace/sweeper.hpp"
#include "../trace/weak.hpp"
#include "../trace/worklist.hpp"
#include "holes.hpp"
#include "step_marker.hpp"
#include "young_buffers.hpp"

namespace tenure::internal {
namespace {

void ShadeStored(Word slot, Word value) {
  if (StepMarker::IsTraced(slot)) StepMarker::Shade(value);  // Barrier: a store is shaded.
}

void ShadeAnchored(const Anchor& anchor) {
  StepMarker::Shade(anchor.target());  // Barrier: marking shades what is pinned.
}

// A step can follow these slots later, if the worklist has room for them.
void ShadeFiled(const RootPage& page) {
  if (worklist.has_room()) return worklist.Add(page.address, page.slots);
  for (Bits slots = page.slots; slots != 0;) StepMarker::Shade(page.words()[TakeFirstBit(slots)]);
}

constexpr Observer kWhileMarking = {ShadeStored, ShadeAnchored, ShadeFiled, nullptr};

}  // namespace

void Cycle::Enter(Phase phase) {
  phase_ = phase;
  to_do_ = arena.blocks();
}

void Cycle::Begin(Scope scope) {
  TENURE_ASSERT(is_idle());
  scope_ = scope;
  if (scope == Scope::kYoung) return BeginMarking();
  root_supply.Shrink();
  Enter(Phase::kUnmarking);
}

bool Cycle::Unmark(Budget& budget) {
  const Block first = to_do_.begin;
  to_do_.begin += budget.Buy<cost::kUnmarkBlock>(to_do_.size());
  space.ForgetMarks(FirstGranule(first), FirstGranule(to_do_.begin));
  return to_do_.empty();
}

void Cycle::BeginMarking() {
  phase_ = Phase::kMarking;
  worklist.Begin();
  barrier.SetObserver(&kWhileMarking);
}

void Cycle::BeginSweep() {
  barrier.SetObserver(nullptr);
  sweeper.Condemn();
  BeginRound();
}

// The window is empty. The pass over weak slots looks only at the root table, so it must stay so.
void Cycle::BeginRound() {
  Enter(Phase::kClearingWeak);
  first_dead_ = Block{0};
  if (weak_pass == nullptr) return;
  barrier.BarWindow();
  weak_pass->begin();
}

bool Cycle::SeekLoud(Budget& budget) {
  if (to_do_.begin == first_dead_) {
    const AllMarked has_none{&arena.occupied().UnitOf(Granule{0}),
                             &arena.marks().UnitOf(Granule{0})};
    SkipBlocks<cost::kSkipBlock>(to_do_, budget, has_none);
    first_dead_ = to_do_.begin;
  }
  const Bits loud = Sweeper::FindLoud(to_do_, budget);
  if (loud == 0 && !to_do_.empty()) return false;
  ordering_ = loud != 0 ? Object(FirstGranule(to_do_.begin) + FirstBit(loud)).ordering() : nullptr;
  if (ordering_ == nullptr) return true;
  ordering_->begin(arena.all(), {}, sweeper.ordering() == nullptr);
  sweeper.set_ordering(ordering_);
  return true;
}

// In the last round, new objects need not start marked where this has been.
bool Cycle::Free(Budget& budget) {
  freed_end_ = holes.FreeUnmarked(freed_end_, arena.end(), budget);
  if (ordering_ == nullptr) sweeper.ReleaseBelow(freed_end_);
  return freed_end_ == arena.end();
}

bool Cycle::Advance(Budget& budget) {
  budget.Spend(cost::kBeginStep);
  for (;; budget.Spend(cost::kChangePhase)) {
    switch (phase_) {
      case Phase::kIdle:
        return true;
      case Phase::kUnmarking:
        if (!Unmark(budget)) return false;
        BeginMarking();
        break;
      case Phase::kMarking:
        if (!StepMarker::Advance(budget)) return false;
        BeginSweep();
        break;
      case Phase::kClearingWeak:
        if (weak_pass != nullptr && !weak_pass->advance(budget)) return false;
        barrier.ReleaseWindow();
        Enter(Phase::kSeekingLoud);
        break;
      case Phase::kSeekingLoud:
        if (!SeekLoud(budget)) return false;
        phase_ = Phase::kSorting;
        break;
      case Phase::kSorting:
        if (ordering_ != nullptr && !ordering_->order(budget)) return false;
        Enter(Phase::kNulling);
        to_do_.begin = first_dead_;
        break;
      case Phase::kNulling:
        if (!Sweeper::NullSlots(to_do_, budget)) return false;
        freed_end_ = Min(FirstGranule(first_dead_), arena.end());
        phase_ = Phase::kSweeping;
        break;
      case Phase::kSweeping:
        if (!Free(budget)) return false;
        if (ordering_ != nullptr) {
          phase_ = Phase::kDestroying;
          break;
        }
        if (sweeper.ordering() != nullptr && !sweeper.ordering()->end(budget)) return false;
        sweeper.Finish();
        phase_ = Phase::kUnmarkingBuffers;
        break;
      case Phase::kDestroying:
        if (!ordering_->destroy(budget)) return false;
        BeginRound();
        break;
      case Phase::kUnmarkingBuffers:
        for (; budget.Allows(cost::kUnmarkBuffer); budget.Spend(cost::kUnmarkBuffer)) {
          if (!young_buffers.UnmarkOne()) break;
        }
        if (!budget.Allows(cost::kUnmarkBuffer)) return false;
        collector.Count(scope_);
        phase_ = Phase::kIdle;
        break;
    }
  }
}

void Cycle::Cancel() {
  TENURE_ASSERT(phase_ == Phase::kMarking);
  Budget budget = Budget::Ample();
  StepMarker::Advance(budget);
  barrier.SetObserver(nullptr);
  barrier.ReleaseWindow();
  phase_ = Phase::kIdle;
}

}  // namespace tenure::internal

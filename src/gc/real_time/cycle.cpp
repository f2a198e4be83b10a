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

constexpr Cost kUnmarkCost = 3;
constexpr Cost kPhaseCost = 70;
constexpr Cost kBufferCost = 130;
constexpr Cost kShrinkCost = 80;

void Shade(Word address) {
  Budget budget = Budget::Ample();
  StepMarker::Shade(address, budget);
}

void ShadeStored(Word slot, Word value) {
  if (StepMarker::IsTraced(slot)) Shade(value);  // Barrier: marking shades what is stored.
}

void ShadeAnchored(const Anchor& anchor) {
  Shade(anchor.target());  // Barrier: marking shades what is pinned.
}

constexpr Observer kWhileMarking = {ShadeStored, ShadeAnchored};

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
  to_do_.begin += budget.Buy<kUnmarkCost>(to_do_.size());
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
  is_first_round_ = true;
  BeginRound();
}

// The window is empty. The pass over weak slots looks only at the root table, so it must stay so.
void Cycle::BeginRound() {
  Enter(Phase::kClearingWeak);
  if (weak_pass == nullptr) return;
  barrier.BarWindow();
  weak_pass->begin();
}

bool Cycle::SeekLoud(Budget& budget) {
  const Bits loud = Sweeper::FindLoud(to_do_, budget);
  if (loud == 0 && !to_do_.empty()) return false;
  ordering_ = loud != 0 ? Object(FirstGranule(to_do_.begin) + FirstBit(loud)).ordering() : nullptr;
  if (ordering_ != nullptr) ordering_->begin(arena.all(), {}, is_first_round_);
  return true;
}

// In the last round, new objects need not start marked where this has been.
bool Cycle::Free(Budget& budget) {
  freed_end_ = holes.FreeUnmarked(freed_end_, arena.end(), budget);
  if (ordering_ == nullptr) sweeper.ReleaseBelow(freed_end_);
  return freed_end_ == arena.end();
}

bool Cycle::Advance(Budget& budget) {
  budget.Spend(kShrinkCost);
  for (;; budget.Spend(kPhaseCost)) {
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
        break;
      case Phase::kNulling:
        if (!Sweeper::NullSlots(to_do_, budget)) return false;
        freed_end_ = Granule{0};
        phase_ = Phase::kSweeping;
        break;
      case Phase::kSweeping:
        if (!Free(budget)) return false;
        if (ordering_ == nullptr) sweeper.Finish();
        phase_ = ordering_ != nullptr ? Phase::kDestroying : Phase::kUnmarkingBuffers;
        break;
      case Phase::kDestroying:
        if (!ordering_->destroy(budget)) return false;
        is_first_round_ = false;
        BeginRound();
        break;
      case Phase::kUnmarkingBuffers:
        for (; budget.Allows(kBufferCost); budget.Spend(kBufferCost)) {
          if (!young_buffers.UnmarkOne()) break;
        }
        if (!budget.Allows(kBufferCost)) return false;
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

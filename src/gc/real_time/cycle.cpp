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

void Cycle::EndMarking() {
  barrier.SetObserver(nullptr);
  sweeper.Condemn();
  if (weak_pass == nullptr) return BeginNulling();
  barrier.BarWindow();  // That pass looks only at the root table.
  weak_pass->begin();
  Enter(Phase::kClearingWeak);
}

void Cycle::BeginNulling() {
  barrier.ReleaseWindow();
  Enter(Phase::kNulling);
}

bool Cycle::FreeDestroyed(Budget& budget) const {
  const Granule end = Min(FirstGranule(to_do_.begin), arena.end());
  sweeper.ReleaseBelow(holes.FreeUnmarked(sweeper.condemned().begin, end, budget));
  return sweeper.condemned().begin == end;
}

// Freeing keeps up with destroying, so that new objects can go where the sweep has been.
bool Cycle::Sweep(Budget& budget) {
  if (!FreeDestroyed(budget)) return false;
  const bool all_are_destroyed = sweeper.Destroy(to_do_, budget);
  return FreeDestroyed(budget) && all_are_destroyed;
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
        EndMarking();
        break;
      case Phase::kClearingWeak:
        if (!weak_pass->advance(budget)) return false;
        BeginNulling();
        break;
      case Phase::kNulling:
        if (!Sweeper::NullSlots(to_do_, budget)) return false;
        Enter(Phase::kSweeping);
        break;
      case Phase::kSweeping:
        if (!Sweep(budget)) return false;
        sweeper.Finish();
        phase_ = Phase::kUnmarkingBuffers;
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

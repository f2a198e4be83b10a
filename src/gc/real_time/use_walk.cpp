#include "use_walk.hpp"

#include <new>

#include "../memory/mode.hpp"
#include "step_marker.hpp"

namespace tenure::internal {
namespace {

// A program that makes more new nodes between any two steps than one step can walk would never let
// marking end. After so many walks have stopped, one ignores its budget, and is an overrun.
constexpr std::size_t kMostStops = 8;

}  // namespace

// It stops only before a node that it has found whole.
UseWalk::Outcome UseWalk::Walk(Budget& budget) {
  while (walk_.rest() != done_) {
    LinkWalk ahead = walk_;
    const ScopedLink* const node = ahead.Next();
    if (node == nullptr) return Outcome::kBroken;
    if (!budget.Allows(cost::kUse + cost::kEndMarking)) return Outcome::kStopped;
    budget.Spend(cost::kUse);
    if (!StepMarker::Shade(AddressIn(node), budget)) return Outcome::kStopped;
    walk_ = ahead;
    last_ = node;
  }
  return Outcome::kDone;
}

void UseWalk::ShadeAllAtOnce() {
  End();
  ForEachUse([](Word address, Word /*context*/) { StepMarker::Shade(address); });
}

bool UseWalk::Advance(Budget& budget) {
  // Only a whole collection has time to tell the nodes that `longjmp` has left whole.
  Outcome outcome = budget.is_ample() ? Outcome::kBroken : Outcome::kDone;
  if (outcome == Outcome::kDone && begun_ != nullptr) {
    // The node at which it stopped may have ended. Any that has taken its place is newer, and so
    // leads to all that are left.
    if (LinkWalk(walk_.rest()).Next() == nullptr) walk_ = LinkWalk(begun_);
    outcome = Walk(budget);
    if (outcome == Outcome::kStopped) return false;
    if (outcome == Outcome::kDone) {
      auto* from = const_cast<ScopedLink*>(last_);
      if (done_ != nullptr) ScopedLink::Remove(from, done_);
      done_ = std::exchange(begun_, nullptr);
      budget.Spend(cost::kBookmark);
    }
  }
  if (outcome == Outcome::kDone) {
    walk_ = LinkWalk(fast_path.uses);
    outcome = Walk(budget);
  }
  if (outcome == Outcome::kStopped) {
    if (walk_.rest() == fast_path.uses) return false;
    if (++stops_ <= kMostStops) {
      begun_ = ::new (bookmarks_[stops_ % 2]) Use();
      budget.Spend(cost::kBookmark);
      return false;
    }
    collector.CountOverrun();
  }
  if (outcome != Outcome::kDone) ShadeAllAtOnce();
  return true;
}

void UseWalk::End() {
  if (begun_ != nullptr) ScopedLink::Remove(fast_path.uses, begun_);
  if (done_ != nullptr) ScopedLink::Remove(fast_path.uses, done_);
  begun_ = done_ = nullptr;
  stops_ = 0;
}

}  // namespace tenure::internal

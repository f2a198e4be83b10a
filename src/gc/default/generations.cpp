#include "generations.hpp"

#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../trace/sweeper.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

void Generations::Open(std::size_t nursery_bytes) {
  target_is_fixed_ = nursery_bytes != 0;
  target_ = target_is_fixed_ ? GranulesFor(nursery_bytes - kWordBytes)
                             : policy::FirstNursery(arena.granules());
  Renew();
}

// Opens the nursery's next run that fits. Short ones are passed over, and come last if they must.
TENURE_INLINE Granule Generations::TakeFromNursery(std::size_t size, bool is_early) {
  Granule at = kNowhere;
  for (Granule from = Space::cursor(); size < too_large_; from = nursery_.begin) {
    at = arena.FindFree(from, nursery_.end, Max(size, shortest_run_));
    if (at != kNowhere) break;
    if (!is_early || shortest_run_ == 0) too_large_ = size;
    shortest_run_ = 0;
  }
  if (at == kNowhere) return at;

  const Granule limit = arena.occupied().NextSet(at, nursery_.end);
  space.OpenRun(at, size, limit);
  fast_path.largest_young = Max(fast_path.largest_young, size);
  if (!Barrier::IsInYoungWindow(at)) {
    barrier.SetYoungWindow(at, arena.marks().NextSet(limit, nursery_.end));
  }
  return at;
}

TENURE_INLINE Granule Generations::TakeDirect(std::size_t size, Granule end) {
  Granule at = arena.FindFree(direct_cursor_, end, size);
  if (at == kNowhere) at = arena.FindFree(Granule{0}, end, size);
  if (at == kNowhere) return at;

  direct_cursor_ = at + size;
  direct_allowance_ -= static_cast<std::ptrdiff_t>(size);
  space.Occupy(at, at + size);
  if (!sweeper.condemned().empty()) {  // A destructor has made the root table grow.
    space.MakeOld(at, at + size);
    return at;
  }
  direct_.Cover(at, at + size);
  if (at + size > nursery_.begin && at < nursery_.end) {  // Its front may yet be given back.
    nursery_.end = Max(nursery_.end, at + size);
    fast_path.largest_young = Max(fast_path.largest_young, size);
  }
  space.CloseRun();
  return at;
}

Granule Generations::Take(std::size_t size, Moves moves, Effort effort) {
  const bool is_utmost = effort == Effort::kUtmost;
  if (direct_allowance_ < 0 && !is_utmost) return kNowhere;
  if (policy::NeedsLargeBlock(arena.granules(), size)) needs_large_blocks_ = true;

  // It is too early to collect until there is a fair amount to gain.
  const bool is_early = is_utmost || space.used() < early_until_;
  if (moves == Moves::kMaybe) {
    if (!target_is_fixed_) target_ = policy::NurseryForRequest(arena.granules(), target_, size);
    if (!policy::IsLarge(Min(target_, Max(share_, policy::kShortestRun)), size)) {
      const Granule at = TakeFromNursery(size, is_early);
      const bool may_overflow = !target_is_fixed_ && policy::MayOverflow(arena.granules(), size);
      if (at != kNowhere || !(is_early || may_overflow)) return at;
    }
  }
  return TakeDirect(size, is_early ? arena.end() : nursery_.begin);
}

void Generations::GiveBack(Granule begin, Granule end) {
  space.Vacate(begin, end);
  if (direct_cursor_ == end) direct_cursor_ = begin;
  direct_allowance_ += static_cast<std::ptrdiff_t>(end - begin);
}

Evacuation Generations::PlanEvacuation(bool may_age) const {
  const Granule cursor = Space::cursor();
  const std::size_t zone = Min(aging_zone_, policy::LongestAgingZone(cursor - nursery_.begin));
  const Granule newest = may_age ? cursor - zone : kNowhere;
  return {nursery_, {copy_cursor_, nursery_.begin}, newest, policy::Patience(share_)};
}

// The nursery takes in the objects that are still young, and reaches down from its end until it has
// most of its share of free granules.
void Generations::PlaceNursery(Granule first_young, std::size_t copied) {
  Granule end = nursery_.end;
  for (; Number(end) >= kBlockGranules; end = end - kBlockGranules) {
    const std::size_t old = arena.marks().Count(end - kBlockGranules, end);
    if (old < policy::kDenseBlock || old != arena.occupied().Count(end - kBlockGranules, end))
      break;
  }

  share_ = policy::NurseryShare(target_, space.free(), copied);
  const std::size_t goal = policy::NurseryGoal(share_, needs_large_blocks_);
  std::size_t found = 0;
  Granule begin = end;
  for (std::size_t step = share_; found < goal - goal / 8 && Number(begin) != 0;) {
    const Granule lower = begin - Min(step, Number(begin));
    found += (begin - lower) - arena.occupied().Count(lower, begin);
    begin = lower;
    step = Max(goal - Min(found, goal), kBlockGranules);
  }

  nursery_ = {Min(begin, first_young), end};
  space.MoveCursor(nursery_.begin);
  direct_ = {};
  direct_allowance_ = static_cast<std::ptrdiff_t>(policy::DirectAllowance(space.free(), share_));
  early_until_ = space.used() + found / 2;
  too_large_ = ~std::size_t{0};
  shortest_run_ = policy::ManyHaveSettled(arena.granules(), settled_) ? 0 : policy::kShortestRun;
}

void Generations::NoteYoung(policy::YoungOutcome young, const Evacuator& trace) {
  const std::size_t all = arena.granules();
  const Survivors& survivors = trace.survivors();
  copy_cursor_ = trace.room_cursor();
  if (!direct_.empty()) direct_cursor_ = direct_.begin;
  survived_ = young.survived;
  if (!survivors.found_no_room) settled_ += survivors.settled;

  if (!target_is_fixed_) {
    const bool must_stay_small = needs_large_blocks_ || policy::ManyHaveSettled(all, settled_) ||
                                 policy::SurvivorsSettle(settled_, survived_);
    target_ = policy::NextNursery(all, target_, young, last_full_.old_was_garbage, must_stay_small);
  }
  full_is_due_ = survivors.found_no_room || policy::FullIsCheaper(all, survived_, last_full_);
  aging_zone_ = policy::AgingZone(young, target_, space.free());
  PlaceNursery(trace.first_aged(), full_is_due_       ? 0
                                   : aging_zone_ != 0 ? survivors.copied
                                                      : survived_);
  if (policy::OldCrowdsNursery(all, space.free(), share_ < target_, last_full_)) {
    full_is_due_ = true;
  }
}

void Generations::NoteFull(std::size_t old_before) {
  last_full_ = policy::JudgeFull(old_before, space.used());
  survived_ = policy::Fade(survived_);
  settled_ /= 2;
  full_is_due_ = policy::FullIsCheaper(arena.granules(), survived_, last_full_);
  Renew();
}

void Generations::Renew() {
  direct_cursor_ = copy_cursor_ = arena.occupied().NextClear(Granule{0}, arena.end());
  fast_path.largest_young = kSmallGranules;
  fast_path.young_destructible = 0;
  nursery_.end = arena.end();
  PlaceNursery(arena.end(), full_is_due_ || aging_zone_ != 0 ? 0 : survived_);
}

bool Generations::IsSound(Granule first_aged) const {
  bool sound = nursery_.begin <= Space::cursor() && Space::cursor() <= nursery_.end &&
               nursery_.end <= arena.end() && direct_.end <= arena.end();
  arena.starts().ForEach(Granule{0}, arena.end(), [&](Granule start) {
    const Object object(start);
    if (object.Has(Object::kHeld)) sound = false;
    if (arena.marks().Test(start)) {
      if (object.Has(Object::kAged)) sound = false;
      return;
    }
    const Granule last = start + (object.granules() - 1);
    const bool is_direct = direct_.Contains(start) && direct_.Contains(last);
    if (!is_direct && !(nursery_.Contains(start) && nursery_.Contains(last))) sound = false;
    if (nursery_.Contains(start) && object.granules() > fast_path.largest_young) sound = false;
    if (object.Has(Object::kAged) && start < first_aged) sound = false;
    if (object.type().destroy != nullptr && fast_path.young_destructible == 0) sound = false;
  });
  return sound;
}

}  // namespace tenure::internal

#include "generations.hpp"

#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "../roots/barrier.hpp"
#include "../trace/copier.hpp"
#include "../trace/sweeper.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {

void Generations::Open(std::size_t nursery_bytes) {
  target_is_fixed_ = nursery_bytes != 0;
  target_ = target_is_fixed_ ? GranulesFor(nursery_bytes - kWordBytes)
                             : policy::FirstNursery(arena.granules());
  Renew();
}

// Opens the nursery's next run that fits.
TENURE_INLINE Granule Generations::TakeFromNursery(std::size_t size) {
  if (size >= too_large_) return kNowhere;
  const Granule at = arena.FindFree(Space::cursor(), nursery_.end, size);
  if (at == kNowhere) {
    too_large_ = size;
    return at;
  }
  if (at != Space::cursor()) ++obstacles_;
  const Granule furthest = Min(at + (size + policy::kLongestRun), nursery_.end);
  const Granule limit = arena.occupied().NextSet(at, furthest);
  space.OpenRun(at, size, limit);
  fast_path.largest_young = Max(fast_path.largest_young, size);
  return at;
}

TENURE_INLINE Granule Generations::TakeDirect(std::size_t size, Granule end) {
  Granule at = arena.FindFree(Min(direct_cursor_, end), end, size);
  if (at == kNowhere) at = arena.FindFree(Granule{0}, end, size);
  if (at == kNowhere) return at;

  direct_cursor_ = at + size;
  direct_allowance_ -= static_cast<std::ptrdiff_t>(size);
  space.Occupy(at, at + size);
  if (!sweeper.condemned().empty()) space.MakeOld(at, at + size);
  direct_.Cover(at, at + size);
  space.CloseRun();
  return at;
}

Granule Generations::Take(std::size_t size, Moves moves, Effort effort) {
  const bool is_utmost = effort == Effort::kUtmost;
  // `GC::Collect(0)` may be keeping the nursery from ever filling.
  const bool is_due = direct_allowance_ < 0 || young_in_a_row_ > policy::kMostYoungInARow;
  if (is_due && !is_utmost) return kNowhere;
  if (policy::NeedsLargeBlock(arena.granules(), size)) needs_large_blocks_ = true;

  // It is too early to collect until there is a fair amount to gain.
  const bool is_early = is_utmost || space.used() < early_until_;
  if (moves == Moves::kMaybe) {
    if (!target_is_fixed_) target_ = policy::NurseryForRequest(arena.granules(), target_, size);
    if (!policy::IsLarge(share_, size)) {
      const Granule at = TakeFromNursery(size);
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

// The nursery reaches down from the arena's end until it has its share of free granules.
void Generations::PlaceNursery() {
  share_ = policy::NurseryShare(target_, space.free(), runs_destructors_);
  const Granule floor = target_ > policy::UsualNursery(arena.granules()) ? Granule{0} : floor_;
  Granule begin = arena.end();
  for (room_ = 0; room_ < share_ - share_ / 8 && begin > floor;) {
    const Granule lower = begin - Min(Max(share_ - room_, kBlockGranules), begin - floor);
    room_ += (begin - lower) - arena.occupied().Count(lower, begin);
    begin = lower;
  }

  nursery_ = {begin, arena.end()};
  space.MoveCursor(begin);
  direct_ = {};
  direct_allowance_ = static_cast<std::ptrdiff_t>(policy::DirectAllowance(space.free(), share_));
  early_until_ = space.used() + room_ / 2;
  too_large_ = ~std::size_t{0};
}

void Generations::NoteCollection(Scope scope, policy::Census before) {
  const std::size_t all = arena.granules();
  const std::size_t destroyed = sweeper.TakeDestroyed();
  if (destroyed != 0) runs_destructors_ = true;
  if (scope == Scope::kYoung) {
    const policy::YoungOutcome young{before.used - before.old, space.used() - before.old,
                                     destroyed};
    survived_ = young.survived;
    if (survived_ != 0) has_survivors_ = true;
    if (!direct_.empty()) direct_cursor_ = direct_.begin;
    if (!target_is_fixed_) {
      target_ = policy::NextNursery(all, target_, young, last_full_.old_was_garbage,
                                    needs_large_blocks_ || !survivors_move_);
    }
    ++young_in_a_row_;
  } else {
    last_full_ = policy::JudgeFull(before.old, space.used());
    survived_ = policy::Fade(survived_);
    has_survivors_ = true;
    direct_cursor_ = packed_end_ = Granule{0};
    young_in_a_row_ = 0;
  }
  PlaceNursery();
  is_filling_up_ = scope == Scope::kFull && policy::IsFillingUp(all, before, space.used());
  next_scope_ = Scope{young_in_a_row_ >= policy::kMostYoungInARow || IsCrowdedByGarbage() ||
                      policy::FullIsCheaper(all, survived_, last_full_) ||
                      policy::OldCrowdsNursery(all, space.free(), share_ < target_, last_full_)};
}

// Survivors that are likely to be dead by now are cheaper to free than to copy.
bool Generations::IsCrowdedByGarbage() const {
  return policy::SurvivorsCrowdNursery(room_, share_) && young_in_a_row_ != 0 &&
         last_full_.old_was_garbage;
}

bool Generations::CopyingPays() const {
  return is_filling_up_ ||
         (policy::SurvivorsCrowdNursery(room_, share_) && !IsCrowdedByGarbage()) ||
         policy::ObstaclesHaveCostACopy(obstacles_, copier.bytes_searched(), space.used());
}

// Held objects may push the nursery down only once a full collection has shown that they are alive.
void Generations::Evacuate() {
  if (std::exchange(has_survivors_, false)) {
    packed_end_ = copier.Compact(packed_end_);
    survivors_move_ = copier.TakeSettled() == 0;
  }
  obstacles_ = 0;
  if (young_in_a_row_ == 0) return Renew();
  PlaceNursery();
  if (policy::SurvivorsCrowdNursery(room_, share_)) next_scope_ = Scope::kFull;
}

void Generations::Renew() {
  direct_cursor_ = Granule{0};
  fast_path.largest_young = kSmallGranules;
  floor_ = arena.end() - policy::UsualNursery(arena.granules());
  PlaceNursery();
  if (!policy::SurvivorsCrowdNursery(room_, share_)) return;
  floor_ = Granule{0};
  PlaceNursery();
  floor_ = nursery_.begin;
}

bool Generations::IsSound() const {
  bool sound = nursery_.begin <= Space::cursor() && Space::cursor() <= nursery_.end &&
               nursery_.end <= arena.end() && direct_.end <= arena.end();
  arena.starts().ForEach(Granule{0}, arena.end(), [&](Granule start) {
    if (arena.marks().Test(start)) return;
    const Object object(start);
    const Granule last = start + (object.granules() - 1);
    const bool is_direct = direct_.Contains(start) && direct_.Contains(last);
    if (!is_direct && !(filled().Contains(start) && filled().Contains(last))) sound = false;
    if (object.type().destroy != nullptr && fast_path.young_destructible == 0) sound = false;
  });
  return sound;
}

}  // namespace tenure::internal

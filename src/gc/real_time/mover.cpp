#include "mover.hpp"

#include "../memory/block_list.hpp"
#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "../roots/anchors.hpp"
#include "../roots/barrier.hpp"
#include "../roots/roots.hpp"
#include "../trace/holder.hpp"
#include "holes.hpp"
#include "referrers.hpp"

namespace tenure::internal {
namespace {

constexpr std::size_t kSearchBlocks = 32;
constexpr Cost kSearchCost = 110;
constexpr Cost kPerBlockCost = 5;
constexpr Cost kWorstSearchCost = kSearchCost + kSearchBlocks * kPerBlockCost;
constexpr Cost kUnflagCost = 12 + port::kFindBitCost;
constexpr Cost kRoundCost = 260;
constexpr Cost kAnchorCost = 280;
constexpr Cost kUnitCost = 52;
constexpr Cost kPageCost = 70;
constexpr Cost kWorstSlotCost = Referrers::kTestCost + Referrers::kAddCost;
constexpr Cost kLookCost = 190;
constexpr Cost kMoveCost = 720;
constexpr Cost kPerGranuleCost = 3;
constexpr Cost kSelfSearchCost = 16;  // For each granule.
constexpr Cost kOwnSlotCost = kWorstSlotCost + 22;
constexpr Cost kHoldCost = 200;

// A lower gap is worth a round only if it will take a few objects.
constexpr std::size_t kUsefulGap = 8;

// A scan of the stacks costs more the more it covers. So it is for a few objects of about the first
// one's size, which is as many as a step can move.
constexpr std::size_t kSmallSize = 8;
constexpr std::size_t kStretch = 16;

void RecordStored(Word slot, Word value) { referrers.Record(slot, value); }

void HoldAnchor(const Anchor& anchor) {
  space.Record();  // The target may be in the open run.
  Holder(referrers.window(), 0, Holder::Among::kAll).Hold(anchor);
}

constexpr Observer kDuringRound = {RecordStored, HoldAnchor};

Range ObjectAt(Granule start) { return {start, start + Object(start).granules()}; }

// Records some slots, and gives those that the budget did not reach.
Bits RecordEach(const AnyWord* words, Bits slots, Budget& __restrict budget) {
  while (slots != 0 && budget.Allows(kWorstSlotCost)) {
    const AnyWord* const slot = words + TakeFirstBit(slots);
    budget.Spend(Referrers::kTestCost);
    if (!referrers.window().Contains(arena.TargetOf(*slot))) continue;
    referrers.Record(AddressOf(slot), *slot);
    budget.Spend(Referrers::kAddCost);
  }
  return slots;
}

}  // namespace

void Mover::Open(Cost step) {
  dearest_ = step - kLookCost - kHoldCost;
  width_ = 2 * referrers.capacity();
}

void Mover::Rewind() {
  EndRound();
  from_ = to_ = Granule{0};
  has_gained_ = false;
}

void Mover::EndRound() {
  if (!is_in_round()) return;
  phase_ = Phase::kSeeking;
  barrier.SetObserver(nullptr);
}

bool Mover::Unflag(Budget& budget) {
  for (; !flagged_.empty();
       flagged_.begin = Min(FirstGranule(BlockOf(flagged_.begin) + 1), flagged_.end)) {
    if (!budget.Allows(kUnitCost + kBlockGranules * kUnflagCost)) return false;
    budget.Spend(kUnitCost);
    arena.starts().ForEach(flagged_.begin, flagged_.begin + 1, [&budget](Granule start) {
      Object(start).header() &= ~Object::kHeld;
      budget.Spend(kUnflagCost);
    });
  }
  return true;
}

// Leaves the object where it is. Of the gaps below it, the pass goes on filling the larger.
void Mover::PassOver(const Range& object) {
  const std::size_t before = Holes::SizeUpTo(object.begin);
  if (before > Holes::SizeFrom(to_) || to_ > object.begin) to_ = object.begin - before;
  from_ = object.end;
}

// Without its referrers. It is more than `dearest_` for an object that can never be afforded.
Cost Mover::CostOfMoving(const Range& object, Budget& budget) const {
  const bool is_searched = Object(object.begin).type().mobility == Mobility::kMayPointInside;
  const Cost cost =
      kMoveCost + object.size() * (kPerGranuleCost + (is_searched ? kSelfSearchCost : 0));
  budget.Spend(kLookCost);
  if (cost > dearest_) return cost;
  budget.Spend(object.size());
  return cost + arena.slots().Count(FirstWord(object.begin), FirstWord(object.end)) * kOwnSlotCost;
}

// Looks for the next object that may be able to move down, and begins a round there. Gives true at
// the end of the arena.
bool Mover::Seek(Budget& budget) {
  while (from_ != arena.end()) {
    if (!budget.Allows(kWorstSearchCost + kLookCost + kRoundCost + dearest_ / 4)) return false;
    const bool has_gap = to_ < from_ && Holes::SizeFrom(to_) >= kUsefulGap;
    if (arena.starts().Test(from_) && (has_gap || Holes::SizeUpTo(from_) != 0)) {
      const Range object = ObjectAt(from_);
      if (CostOfMoving(object, budget) <= dearest_ && !NeverMoves(Object(from_).type().mobility)) {
        BeginRound(object.size());
        budget.Spend(kRoundCost);
        return false;
      }
      PassOver(object);
      budget.Spend(kSearchCost);
      continue;
    }
    const Granule begin = from_;
    const Granule limit = Min(begin + kSearchBlocks * kBlockGranules, arena.end());
    from_ = has_gap || !arena.occupied().Test(begin) ? arena.starts().NextSet(begin, limit)
                                                     : arena.occupied().NextClear(begin, limit);
    budget.Spend(kSearchCost + (from_ - begin) / kBlockGranules * kPerBlockCost);
  }
  return true;
}

void Mover::BeginRound(std::size_t first_size) {
  flagged_ = {from_, Min(from_ + Max(width_, first_size), arena.end())};
  referrers.Reset(flagged_, flagged_.size() == first_size);
  barrier.SetObserver(&kDuringRound);
  anchors.BeginWalk(anchors.pins());
  phase_ = Phase::kHoldingPins;
}

// The cost of one includes the search for the start of an object, back to that of the window.
bool Mover::HoldAnchored(Budget& budget) {
  const Range& window = referrers.window();
  const Cost search = Min(window.size() / kBlockGranules * 2 * kPerBlockCost, kLargestCost / 2);
  while (budget.Allows(kAnchorCost + search)) {
    const Anchor* const anchor = anchors.Walk();
    if (anchor == nullptr) return true;
    const bool is_near = window.Contains(arena.GranuleOf(anchor->target())) ||
                         window.Contains(arena.GranuleOf(AddressOf(anchor)));
    if (is_near) HoldAnchor(*anchor);
    budget.Spend(is_near ? kAnchorCost + search : kUnitCost);
  }
  return false;
}

bool Mover::RecordRoots(Budget& budget) {
  roots_left_ &= roots.SlotsAround(page_);
  while (budget.Allows(kPageCost + kWorstSlotCost)) {
    budget.Spend(kPageCost);
    if (roots_left_ == 0) {
      const RootPage* const page = roots.Walk();
      if (page == nullptr) return true;
      page_ = page->address;
      roots_left_ = page->slots;
    }
    roots_left_ = RecordEach(reinterpret_cast<const AnyWord*>(page_), roots_left_, budget);
  }
  return false;
}

bool Mover::RecordFields(Budget& budget) {
  const WordIndex end = arena.words_end();
  while (next_field_ < end) {
    if (!budget.Allows(kWorstSearchCost + kWorstSlotCost)) return false;
    const std::size_t offset = Number(next_field_) % kBitsPerUnit;
    const WordIndex first = next_field_ - offset;
    const Bits slots = arena.slots().UnitOf(first) & BitsFrom(offset);
    budget.Spend(kUnitCost);
    if (slots == 0) {
      next_field_ =
          arena.slots().NextSet(next_field_, Min(first + kSearchBlocks * kBitsPerUnit, end));
      budget.Spend(kUnitCost + (next_field_ - first) / kBitsPerUnit * kPerBlockCost);
    } else {
      const Bits left = RecordEach(arena.At(first), slots, budget);
      next_field_ = first + (left != 0 ? FirstBit(left) : kBitsPerUnit);
    }
  }
  return true;
}

// Gives true when the round is ready to move.
bool Mover::Record(Budget& budget) {
  for (; !referrers.has_overflowed(); budget.Spend(kPageCost)) {
    switch (phase_) {
      case Phase::kSeeking:
        return false;
      case Phase::kHoldingPins:
        if (!HoldAnchored(budget)) return false;
        anchors.BeginWalk(anchors.holds());
        phase_ = Phase::kHoldingHolds;
        break;
      case Phase::kHoldingHolds:
        if (!HoldAnchored(budget)) return false;
        roots.BeginWalk();
        roots_left_ = 0;
        phase_ = Phase::kRecordingRoots;
        break;
      case Phase::kRecordingRoots:
        if (!RecordRoots(budget)) return false;
        next_field_ = {};
        phase_ = Phase::kRecordingFields;
        break;
      case Phase::kRecordingFields:
        if (!RecordFields(budget)) return false;
        phase_ = Phase::kMoving;
        break;
      case Phase::kMoving:
        if (!Barrier::has_recent()) return true;
        if (!barrier.FileNewest(budget)) return false;
        break;
    }
  }
  if (is_in_round() && budget.Allows(kRoundCost)) Narrow();
  return false;
}

// The window had too many referrers. If it was a single object, that stays.
void Mover::Narrow() {
  const Range window = referrers.window();
  EndRound();
  if (from_ == window.begin && ObjectAt(from_).end >= window.end) {
    PassOver(ObjectAt(from_));
  } else {
    width_ = window.size() / 2;
  }
}

void Mover::Move(const Range& object) {
  const std::size_t size = object.size();
  Range hole{to_, to_ + (to_ < object.begin ? Holes::SizeFrom(to_) : 0)};
  if (hole.size() < size) hole = {object.begin - Holes::SizeUpTo(object.begin), object.begin};
  from_ = object.end;
  if (hole.empty()) return;

  const Range place{hole.begin, hole.begin + size};
  const bool is_old = arena.marks().Test(object.begin);
  referrers.Redirect(object, (place.begin - object.begin) * kGranuleBytes);
  holes.Remove(hole.begin, hole.end);
  port::CopyWordPairs(arena.At(FirstWord(object.begin)), arena.At(FirstWord(place.begin)), size);
  arena.starts().Clear(object.begin);
  arena.starts().Set(place.begin);

  // The two ranges may overlap.
  const Granule taken_end = Min(place.end, hole.end);
  space.Occupy(place.begin, taken_end);
  if (is_old) space.MakeOld(place.begin, taken_end);
  holes.Add(taken_end, hole.end);
  holes.Free(Max(object.begin, place.end), object.end);
  to_ = place.end;
  has_gained_ = true;

  const WordIndex end = FirstWord(place.end);
  if (arena.slots().NextSet(FirstWord(object.begin), FirstWord(object.end)) ==
      FirstWord(object.end)) {
    return;
  }
  arena.slots().Move(FirstWord(object.begin), FirstWord(place.begin), 2 * size);
  for (WordIndex slot = FirstWord(place.begin); (slot = arena.slots().NextSet(slot, end)) != end;
       slot += 1) {
    dirty_blocks.Add(BlockOf(slot));
    if (arena.TargetOf(*arena.At(slot)) >= from_) {
      referrers.Record(AddressOf(arena.At(slot)), *arena.At(slot));
    }
  }
}

// The program has run since the last step, so each one scans the stacks again, for the stretch that
// it may get through. A move that has a whole step does not wait for what that costs.
void Mover::MoveSome(Budget& budget, const Word* stack) {
  const Range& window = referrers.window();
  Range scanned{};
  std::size_t largest = 0;
  while (!referrers.has_overflowed()) {
    if (!budget.Allows(kWorstSearchCost + kMoveCost)) return;
    if (from_ < window.end && !arena.starts().Test(from_)) {
      const Granule begin = from_;
      from_ =
          arena.starts().NextSet(begin, Min(begin + kSearchBlocks * kBlockGranules, window.end));
      budget.Spend(kUnitCost + (from_ - begin) / kBlockGranules * kPerBlockCost);
      continue;
    }
    if (from_ >= window.end || ObjectAt(from_).end > window.end) break;
    const Range object = ObjectAt(from_);
    if (!scanned.empty() && (object.end > scanned.end || object.size() > largest)) return;

    Cost cost = CostOfMoving(object, budget);
    Cost spare = 0;  // Of a whole step.
    if (cost <= dearest_) {
      const Cost of_referrers = referrers.CostOf(object, dearest_ - cost);
      budget.Spend(of_referrers / 5);
      cost += of_referrers;
      const Cost with_look = cost + of_referrers / 5 + object.size();
      if (with_look > dearest_) cost = with_look;
      spare = dearest_ - with_look;
      if (cost > dearest_ && object.size() < window.size()) {
        width_ = 1;  // Its neighbours' referrers may be to blame, so it gets a round of its own.
        return EndRound();
      }
    }
    if (cost <= dearest_) {
      if (!budget.Allows(cost + (scanned.empty() ? Min(last_scan_, spare) : 0))) return;
      if (scanned.empty()) {
        largest = Max(object.size(), kSmallSize);
        scanned = {from_, Min(object.end + kStretch, window.end)};
        Holder holder(scanned, largest, Holder::Among::kAll);
        holder.HoldByFrames(stack);
        const Cost expected = std::exchange(last_scan_, kHoldCost + holder.cost());
        budget.Spend(last_scan_);
        if (last_scan_ > expected && !budget.Allows(cost)) return;  // The next may be cheaper.
      }
      budget.Spend(cost);
    }
    if (cost > dearest_ || Object(from_).MustStay()) {
      PassOver(object);
    } else {
      Move(object);
    }
  }

  // The next window aims at a table that is between a third and two thirds full.
  if (referrers.count() < referrers.capacity() / 3) {
    width_ = Min(Max(2 * window.size(), referrers.capacity() / 2), arena.granules());
  }
  EndRound();
}

Mover::Progress Mover::Advance(Budget& budget, const Word* stack) {
  if (!is_in_round() && Unflag(budget) && Seek(budget)) {
    const bool has_gained = has_gained_;
    Rewind();
    return has_gained ? Progress::kPassGained : Progress::kPassWasIdle;
  }
  const bool was_moving = phase_ == Phase::kMoving;  // If not, too little of the step may be left.
  if (is_in_round() && Record(budget) && was_moving) MoveSome(budget, stack);
  return Progress::kUnderWay;
}

void Mover::Prepare() {
  Budget budget = Budget::Ample();
  Rewind();
  while (Unflag(budget) && !Seek(budget) && !Record(budget)) {
  }
}

bool Mover::IsSound() const {
  bool sound = from_ <= arena.end() && (!is_in_round() || barrier.observer() == &kDuringRound);
  arena.starts().ForEach(Granule{0}, arena.end(), [&](Granule start) {
    const Object object(start);
    if (object.Has(Object::kHeld) && !flagged_.Contains(start)) {
      sound = false;
    }
  });
  return sound;
}

}  // namespace tenure::internal

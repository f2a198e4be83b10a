#include "marker.hpp"

#include "anchors.hpp"
#include "object.hpp"
#include "space.hpp"
#include "uses.hpp"
#include "worklist.hpp"

namespace tenure::internal {
namespace {

// With a budget, a larger object is marked one block at a time.
constexpr std::size_t kLargestAtOnce = 4 * kBlockGranules;

constexpr Cost kSlotCost = 26;
constexpr Cost kWeakSlotCost = 35;
constexpr Cost kSmallObjectCost = 56;
constexpr Cost kSearchCost = 50;
constexpr Cost kLargeObjectCost = 110;
constexpr Cost kPerBlockCost = 55;
constexpr Cost kPieceCost = 130;
constexpr Cost kReachCost = kSlotCost + kSearchCost + kLargeObjectCost + 5 * kPerBlockCost;
constexpr Cost kSpreadCost = 50;
constexpr Cost kPinCost = 60;

// Marks the part of an object that lies in this granule's block. `Spread` finds the rest.
[[gnu::noinline]] void MarkPiece(Granule at) {
  space.Record();  // The barrier may have found the object in the open run.
  const Granule first = FirstGranule(BlockOf(at));
  const Bits starts = arena.starts().UnitOf(at);
  const Bits after = BitsFrom(Number(at)) >> 1;
  const Bits before = starts & ~after;
  const Bits beyond = (starts | ~arena.occupied().UnitOf(at)) & after;
  const std::size_t begin =
      before != 0 ? kBitsPerUnit - 1 - static_cast<std::size_t>(__builtin_ctz(before)) : 0;
  space.MakeOld(first + begin, first + (beyond != 0 ? FirstBit(beyond) : kBlockGranules));
  worklist.Postpone(BlockOf(at));
}

// Takes the marking of large objects across both edges of a pending block.
void Spread(Block block, Budget& budget) {
  budget.Spend(kSpreadCost);
  for (const Granule edge : {FirstGranule(block), FirstGranule(block + 1)}) {
    if (edge >= arena.end() || arena.starts().Test(edge) || !arena.occupied().Test(edge)) continue;
    const bool is_marked = arena.marks().Test(edge);
    if (is_marked == arena.marks().Test(edge - 1)) continue;
    MarkPiece(is_marked ? edge - 1 : edge);
    budget.Spend(kPieceCost);
  }
}

[[gnu::noinline]] void RememberWeak(const AnyWord* slot) {
  const WordIndex word = arena.WordOf(AddressOf(slot));
  if (word < arena.words_end() && !arena.marks().Test(arena.TargetOf(*slot))) {
    dirty_blocks.Add(BlockOf(word));
  }
}

// Marks the unmarked object that has this granule, and gives the first batch of its slots.
template <typename Allowance>
TENURE_INTERNAL_FAST Batch Mark(Granule at, Allowance& budget) {
  TENURE_ASSERT(space.IsOccupied(at));
  Granule start = at;
  if (!TENURE_INTERNAL_LIKELY(arena.starts().Test(at))) {
    const std::size_t reach = Allowance::kIsLimited ? Min(Number(at), kLargestAtOnce) : Number(at);
    start = arena.starts().PreviousSet(at, at - reach);
    budget.Spend(kSearchCost);
  }
  const bool is_far = Allowance::kIsLimited && start == kNowhere;
  const Object object(is_far ? at : start);
  const std::size_t size = is_far ? kLargestAtOnce + 1 : object.granules();
  if constexpr (Allowance::kIsLimited) {
    budget.Spend(kSmallObjectCost);
    if (size > kLargestAtOnce) {
      MarkPiece(at);
      budget.Spend(kPieceCost);
      return {};
    }
    if (size > kHalfBlock) budget.Spend(kLargeObjectCost + size / kBlockGranules * kPerBlockCost);
  }
  return {AddressOf(&object.header()), Worklist::Mark(start, size)};
}

template <typename Allowance>
[[gnu::noinline]] bool Follow(Allowance& __restrict budget) {
  return worklist.Drain<kReachCost>(budget, [&budget](AnyWord* slot) TENURE_INTERNAL_LAMBDA {
    budget.Spend(kSlotCost);
    const Granule target = arena.GranuleOf(*slot);
    if (!TENURE_INTERNAL_LIKELY(target < arena.end())) {
      RememberWeak(slot);
      budget.Spend(kWeakSlotCost);
      return Batch{};
    }
    return arena.marks().Test(target) ? Batch{} : Mark(target, budget);
  });
}

}  // namespace

void Marker::Begin() { worklist.Begin(); }

void Marker::Shade(Word address, Budget& budget) {
  const Granule at = arena.GranuleOf(address);
  if (!space.IsOccupied(at) || arena.marks().Test(at)) return;
  const Batch batch = Mark(at, budget);
  worklist.Add(batch.address, batch.slots);
}

void Marker::Advance(NoBudget& budget) {
  while (worklist.Refill() || worklist.RefillByAddress()) Follow(budget);
  uses_seen_ = SummariseUses();
}

bool Marker::Advance(Budget& budget) {
  while (Follow(budget) && budget.Allows(kReachCost + Worklist::kRefillCost)) {
    const BlockList::Position pending = worklist.pending().first();
    budget.Spend(Worklist::kRefillCost);
    if (worklist.Refill()) {
      if (pending != BlockList::kEnd) Spread(BlockList::At(pending), budget);
    } else if (const Anchor* const pin = anchors.Walk()) {
      budget.Spend(kPinCost);
      Shade(pin->target(), budget);
    } else if (Barrier::has_recent()) {
      if (!barrier.FileNewest(budget)) break;
    } else {
      // No barrier sees a use begin, so all of them are looked at in the step that ends marking.
      ForEachUse([&budget](Word address) { Shade(address, budget); });
      if (!worklist.is_drained()) continue;
      uses_seen_ = SummariseUses();
      return true;
    }
  }
  return false;
}

}  // namespace tenure::internal

#include "step_marker.hpp"

#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "../roots/anchors.hpp"
#include "../trace/marker.hpp"
#include "../trace/worklist.hpp"
#include "use_walk.hpp"
#include "young_buffers.hpp"

namespace tenure::internal {
namespace {

// With a budget, a larger object is marked one block at a time.
constexpr std::size_t kLargestAtOnce = YoungBuffers::kLargest;

constexpr Cost kReachCost = cost::kSlot + cost::kMarkUpTo512Bytes;
constexpr Cost kWorstObjectCost =
    cost::kMarkUpTo8KiB + 32 * (cost::kScanBlock + cost::kPostponeBlock);
constexpr std::size_t kPlainBlocks = 16;

// Marking ends by emptying the window, which the program fills again between steps. Once that has
// cost so much, it may not. Its temporaries are then marked like any other root, which is slow.
constexpr Cost kMostFiling = 2500;
Cost filing = 0;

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

// From the first granule of a block, marks some whole blocks of its object that have no slots.
// Gives where it stopped, which is still in the object.
[[gnu::noinline]] Granule MarkPlainBlocks(Granule begin) {
  Granule end =
      arena.starts().NextSet(begin, Min(begin + kPlainBlocks * kBlockGranules, arena.end()));
  end = arena.marks().NextSet(begin, arena.occupied().NextClear(begin, end));
  end = FirstGranule(BlockOf(arena.slots().NextSet(FirstWord(begin), FirstWord(end) - 1)));
  space.MakeOld(begin, end);
  return end;
}

// Takes the marking of large objects across both edges of a pending block.
void Spread(Block block, Budget& budget) {
  budget.Spend(cost::kSpread);
  for (const Granule edge : {FirstGranule(block), FirstGranule(block + 1)}) {
    if (edge >= arena.end() || arena.starts().Test(edge) || !arena.occupied().Test(edge)) continue;
    const bool is_marked = arena.marks().Test(edge);
    if (is_marked == arena.marks().Test(edge - 1)) continue;
    Granule at = is_marked ? edge - 1 : edge;
    if (!is_marked && budget.Allows(cost::kMarkPlainBlocks + 2 * cost::kMarkPiece)) {
      at = MarkPlainBlocks(edge);
      budget.Spend(cost::kMarkPlainBlocks / 3 +
                   (at - edge) / kBlockGranules * (cost::kMarkPlainBlocks / kPlainBlocks));
    }
    MarkPiece(at);
    budget.Spend(cost::kMarkPiece);
  }
}

// For a weak slot, or one that may refer to a buffer that stays young.
[[gnu::noinline]] Cost Remember(const AnyWord* slot) {
  const Granule holder = arena.GranuleOf(AddressOf(slot));
  const Granule target = arena.TargetOf(*slot);
  if (holder >= arena.end() || *slot == 0) return cost::kSlot / 2;
  if (!arena.marks().Test(target) ||
      (young_buffers.hull().Contains(target) && young_buffers.Contain(target))) {
    dirty_blocks.Add(BlockOf(holder));
  }
  return young_buffers.hull().Contains(target) ? cost::kRememberSlot : cost::kRememberWeak;
}

// Marks any object, or a piece of it, leaves its slots to the worklist, and gives the cost.
[[gnu::noinline]] Cost MarkAny(Granule at) {
  const Granule start = arena.starts().PreviousSet(at, at - Min(Number(at), kLargestAtOnce));
  const std::size_t size = start != kNowhere ? Object(start).granules() : kLargestAtOnce + 1;
  if (size > kLargestAtOnce) {
    MarkPiece(at);
    return cost::kMarkPiece + (start != kNowhere ? at - start : kLargestAtOnce) / 4 +
           cost::kMarkUpTo8KiB / 2;
  }
  const std::size_t blocks = size / kBlockGranules;
  const WordIndex end = FirstWord(start + size);
  if (size >= YoungBuffers::kSmallest && arena.slots().NextSet(FirstWord(start), end) == end) {
    space.MakeOld(start, start + size);
    young_buffers.Offer(start, size);
    return cost::kMarkUpTo8KiB + blocks * cost::kScanBlock + (at - start) / 4;
  }
  worklist.Add(AddressOf(&Object(start).header()), Worklist::Mark(start, size));
  if (size <= kHalfBlock) return cost::kMarkAcrossUnits + cost::kBeginFollow + cost::kSlot;
  return cost::kMarkUpTo8KiB + blocks * (cost::kScanBlock + cost::kPostponeBlock);
}

// Marks the object that this slot refers to, unless another has, and gives its first batch.
TENURE_INLINE Batch Reach(AnyWord* slot, Budget& budget) {
  budget.Spend(cost::kSlot);
  const Granule target = arena.GranuleOf(*slot);
  if (TENURE_INTERNAL_LIKELY(target < arena.end())) {
    if (!arena.marks().Test(target)) {
      TENURE_ASSERT(space.IsOccupied(target));
      const Object object(target);
      const std::size_t size = arena.starts().Test(target) ? object.granules() : kLargestAtOnce;
      if (TENURE_INTERNAL_LIKELY(size < YoungBuffers::kSmallest)) {
        const bool is_across = Number(target) % kHalfBlock + size > kHalfBlock;
        budget.Spend(!is_across           ? cost::kMarkInUnit
                     : size <= kHalfBlock ? cost::kMarkAcrossUnits
                                          : cost::kMarkUpTo512Bytes);
        return {AddressOf(&object.header()), Worklist::Mark(target, size)};
      }
      return Worklist::kNotHere;
    }
    if (!young_buffers.hull().Contains(target)) return {};
  }
  budget.Spend(Remember(slot));
  return {};
}

// Gives the slot at which it stopped for `MarkAny`, or null. The budget is copied so that it can be
// in a register.
[[gnu::noinline]] const AnyWord* Follow(Budget& whole) {
  Budget budget = whole;
  const AnyWord* const stopped = worklist.Drain<kReachCost>(
      budget, [&budget](AnyWord* slot) TENURE_INLINE_LAMBDA { return Reach(slot, budget); });
  whole = budget;
  return stopped;
}

}  // namespace

bool StepMarker::Shade(Word address, Budget& budget) {
  const Granule at = arena.GranuleOf(address);
  if (!space.IsOccupied(at) || arena.marks().Test(at)) return true;
  if (!budget.Allows(kWorstObjectCost)) return false;
  budget.Spend(MarkAny(at));
  return true;
}

void StepMarker::Shade(Word address) {
  const Granule at = arena.GranuleOf(address);
  if (space.IsOccupied(at) && !arena.marks().Test(at)) MarkAny(at);
}

bool StepMarker::Advance(Budget& budget) {
  worklist.Resume();
  while (budget.Allows(cost::kMarkUpTo8KiB + kReachCost + cost::kBeginFollow)) {
    if (!worklist.is_empty()) {
      budget.Spend(cost::kBeginFollow);
      const AnyWord* const slot = Follow(budget);
      if (slot != nullptr && !Shade(*slot, budget)) break;
      continue;
    }
    const BlockList::Position pending = worklist.pending().first();
    budget.Spend(cost::kRefill);
    if (worklist.Refill()) {
      if (pending != BlockList::kEnd) Spread(BlockList::At(pending), budget);
    } else if (const Anchor* const pin = anchors.walk()) {
      if (!Shade(pin->target(), budget)) break;
      anchors.Walk();
    } else if (!window.empty()) {
      if (!budget.Allows(cost::kFilePage)) break;
      barrier.Shut();
      const RootPage page = window.File(Window::End::kLow);
      worklist.Add(page.address, page.slots);  // Barrier: marking ends with the locals.
      const Cost price = cost::kFilePage / 8 + CountBits(page.slots) * (cost::kFilePage / 36);
      budget.Spend(price);
      filing += price;
    } else {
      if (!use_walk.Advance(budget)) break;  // Barrier: marking ends with the uses.
      if (!worklist.is_drained()) continue;
      budget.Spend(cost::kEndMarking);
      use_walk.End();
      marker.NoteEnd();
      filing = 0;
      return true;
    }
  }
  if (filing >= kMostFiling) barrier.BarWindow();
  return false;
}

}  // namespace tenure::internal

#include "weak.hpp"

#include "../memory/block_list.hpp"
#include "../roots/barrier.hpp"
#include "../roots/roots.hpp"
#include "sweeper.hpp"
#include "tenure/gc/weak_pointer.hpp"

namespace tenure::internal {
namespace {

constexpr Cost kWorstBatchCost = cost::kWeakBatch + kBitsPerUnit * cost::kWeakSlot;

BlockList::Position next_block;
bool is_at_second_half;

// Nulls those of the slots that are weak and refer to a dead object, and gives them.
Bits ClearDead(AnyWord* words, Bits slots) {
  // No run is open and no destructor is running, so every unmarked object is dead.
  const Arena view = arena;
  Bits cleared = 0;
  while (slots != 0) {
    const std::size_t index = TakeFirstBit(slots);
    const Granule target = view.GranuleOf(words[index]) - view.granules();
    if (target >= view.end() || view.marks().Test(target)) continue;
    words[index] = 0;
    cleared |= BitFor(index);
  }
  return cleared;
}

void Begin() {
  roots.BeginWalk();
  next_block = dirty_blocks.first();
  is_at_second_half = false;
}

bool Advance(Budget& budget) {
  while (budget.Allows(kWorstBatchCost)) {
    Bits slots = 0;
    if (RootPage* const page = roots.Walk()) {
      slots = page->slots;
      roots.Remove(page, ClearDead(page->words(), slots));
    } else if (next_block != BlockList::kEnd) {
      barrier.ReleaseWindow();  // The roots are done, and a copy of a dead slot is null.
      const WordIndex first =
          FirstWord(BlockList::At(next_block)) + (is_at_second_half ? kBitsPerUnit : 0);
      slots = arena.slots().UnitOf(first);
      arena.slots().UnitOf(first) ^= ClearDead(arena.At(first), slots);
      if (is_at_second_half) next_block = dirty_blocks.After(next_block);
      is_at_second_half = !is_at_second_half;
    } else {
      return true;
    }
    budget.Spend(cost::kWeakBatch + CountBits(slots) * cost::kWeakSlot);
  }
  return false;
}

constexpr WeakPass kWeakPass = {Begin, Advance};

}  // namespace

Word ToWeak(Word address) noexcept {
  if (address == 0) return 0;
  weak_pass = &kWeakPass;
  if (!collector.dying().empty() && Object::Around(arena.GranuleOf(address)).Has(Object::kDoomed))
    return 0;
  return address + arena.bytes();
}

Word CopyWeak(Word value) noexcept {
  return value == 0 || sweeper.IsDead(arena.GranuleOf(value - arena.bytes())) ? 0 : value;
}

Word FromWeak(Word value) noexcept { return CopyWeak(value) != 0 ? value - arena.bytes() : 0; }

}  // namespace tenure::internal

#include "weak.hpp"

#include "../memory/block_list.hpp"
#include "../roots/roots.hpp"
#include "sweeper.hpp"
#include "tenure/gc/weak_pointer.hpp"

namespace tenure::internal {
namespace {

constexpr Cost kBatchCost = 160;  // With the removal of a root page.
constexpr Cost kSlotCost = kSpareCostPerSlot + port::kFindBitCost;
constexpr Cost kWorstBatchCost = kBatchCost + kBitsPerUnit * kSlotCost;

BlockList::Position next_block;
bool is_at_second_half;

// Gives those of the slots that are weak, and refer to a live object or `to_dead` ones. It nulls
// the latter.
Bits Update(AnyWord* words, Bits slots, bool to_dead) {
  Bits chosen = 0;
  while (slots != 0) {
    const std::size_t index = TakeFirstBit(slots);
    const Granule target = arena.GranuleOf(words[index]) - arena.granules();
    if (target >= arena.end()) continue;
    const bool is_dead = sweeper.IsDead(target);
    if (is_dead) words[index] = 0;
    if (is_dead == to_dead) chosen |= BitFor(index);
  }
  return chosen;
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
      roots.Remove(page, Update(page->words(), slots, true));
    } else if (next_block != BlockList::kEnd) {
      const WordIndex first =
          FirstWord(BlockList::At(next_block)) + (is_at_second_half ? kBitsPerUnit : 0);
      slots = arena.slots().UnitOf(first);
      arena.slots().UnitOf(first) ^= Update(arena.At(first), slots, true);
      if (is_at_second_half) next_block = dirty_blocks.After(next_block);
      is_at_second_half = !is_at_second_half;
    } else {
      return true;
    }
    budget.Spend(kBatchCost + CountBits(slots) * kSlotCost);
  }
  return false;
}

Bits Spare(AnyWord* words, Bits slots) { return slots ^ Update(words, slots, false); }

constexpr WeakPass kWeakPass = {Begin, Advance, Spare};

}  // namespace

Word ToWeak(Word address) noexcept {
  if (address == 0) return 0;
  weak_pass = &kWeakPass;
  return address + arena.bytes();
}

Word CopyWeak(Word value) noexcept {
  return value == 0 || sweeper.IsDead(arena.GranuleOf(value - arena.bytes())) ? 0 : value;
}

Word FromWeak(Word value) noexcept { return CopyWeak(value) != 0 ? value - arena.bytes() : 0; }

}  // namespace tenure::internal

#include "sweeper.hpp"

#include <initializer_list>

#include "weak.hpp"

namespace tenure::internal {
namespace {

// Nulls those slots of a unit that lie outside its `live` granules, if the budget allows.
template <typename Allowance>
TENURE_INLINE bool NullUnit(Bits& unit, Bits live, AnyWord* words, Allowance& budget) {
  Bits dead = unit;
  if (dead == 0) return true;
  if (live != 0) dead &= ~WordsOf(live);
  budget.Spend(cost::kNullUnit);
  if (dead == 0) return true;
  if constexpr (Allowance::kIsLimited) {
    const Cost price = CountBits(dead) * cost::kNullSlot;
    if (!budget.Allows(price)) return false;
    budget.Spend(price);
  }
  unit ^= dead;
  do {
    words[TakeFirstBit(dead)] = 0;
  } while (dead != 0);
  return true;
}

const Ordering* FindOrdering(const Range& range) {
  NoBudget budget;
  Blocks blocks = BlocksAround(range);
  const Bits loud = Sweeper::FindLoud(blocks, budget);
  return loud != 0 ? Object(FirstGranule(blocks.begin) + FirstBit(loud)).ordering() : nullptr;
}

void Complete(bool (*phase)(Budget&)) {
  for (Budget budget = Budget::Ample(); !phase(budget);) budget = Budget::Ample();
}

}  // namespace

template <typename Allowance>
[[gnu::noinline]] Bits Sweeper::FindLoud(Blocks& to_do, Allowance& budget) {
  if (!port::HasRecords()) to_do.begin = to_do.end;  // The program has no loud type.
  const AllMarked has_none{&arena.starts().UnitOf(Granule{0}), &arena.marks().UnitOf(Granule{0})};
  Word quiet_header = 0;  // Neighbours often have the same.
  for (; SkipBlocks<cost::kSkipBlock>(to_do, budget, has_none); to_do.begin += 1) {
    Bits dead = has_none.map[Number(to_do.begin)] & ~has_none.marks[Number(to_do.begin)];
    if (!budget.Allows(cost::kSeekBlock + CountBits(dead) * (cost::kSeekObject + cost::kProbeType)))
      break;
    budget.Spend(cost::kSeekBlock + CountBits(dead) * cost::kSeekObject);
    AnyWord* const words = arena.At(FirstWord(to_do.begin));
    Bits loud = 0;
    Word loud_header = 0;
    do {
      const std::size_t index = TakeFirstBit(dead);
      const Object object(words + 2 * index);
      if (TENURE_INTERNAL_LIKELY(object.header() == quiet_header)) continue;
      budget.Spend(cost::kProbeType);
      if (object.header() == loud_header || object.ordering() != nullptr) {
        loud_header = object.header();
        loud |= BitFor(index);
      } else {
        quiet_header = object.header();
      }
    } while (dead != 0);
    if (loud != 0) return loud;
  }
  return 0;
}

template <typename Allowance>
[[gnu::noinline]] bool Sweeper::NullSlots(Blocks& to_do, Allowance& budget) {
  const Bits* const marks = &arena.marks().UnitOf(Granule{0});
  Bits* const starts = &arena.starts().UnitOf(Granule{0});
  Bits* const slots = &arena.slots().UnitOf(WordIndex{0});
  const Bits* const occupied = &arena.occupied().UnitOf(Granule{0});
  const auto has_none = [=](std::size_t block) TENURE_INLINE_LAMBDA {
    if constexpr (Allowance::kIsLimited) return AllMarked{occupied, marks}(block);
    return (slots[2 * block] | slots[2 * block + 1]) == 0 || marks[block] == kAllBits;
  };
  Blocks blocks = to_do;
  for (; SkipBlocks<cost::kSkipBlock>(blocks, budget, has_none); blocks.begin += 1) {
    AnyWord* const words = arena.At(FirstWord(blocks.begin));
    Bits* const units = slots + 2 * Number(blocks.begin);
    const Bits live = marks[Number(blocks.begin)];
    budget.Spend(cost::kNullBlock);
    if (!NullUnit(units[0], live >> 16, words, budget) ||
        !NullUnit(units[1], live & 0xFFFF, words + kBitsPerUnit, budget)) {
      break;
    }
    if constexpr (Allowance::kIsLimited) starts[Number(blocks.begin)] &= live;
  }
  to_do = blocks;
  return blocks.empty();
}

void Sweeper::Sweep(const Range& first, const Range& second, bool has_destructors) {
  Condemn();
  for (bool is_first_round = true;; is_first_round = false) {
    UpdateWeakSlots();
    const Ordering* ordering = has_destructors ? FindOrdering(first) : nullptr;
    if (has_destructors && ordering == nullptr) ordering = FindOrdering(second);
    if (ordering != nullptr) {
      ordering_ = ordering;
      ordering->begin(first, second, is_first_round);
      Complete(ordering->order);
    }
    for (const Range* range : {&first, &second}) {
      NoBudget budget;
      Blocks blocks = BlocksAround(*range);
      NullSlots(blocks, budget);
      space.FreeUnmarked(BlocksAround(*range));
    }
    if (ordering == nullptr) break;
    Complete(ordering->destroy);
  }
  if (ordering_ != nullptr) Complete(ordering_->end);
  Finish();
}

template Bits Sweeper::FindLoud(Blocks&, Budget&);
template bool Sweeper::NullSlots(Blocks&, Budget&);

}  // namespace tenure::internal

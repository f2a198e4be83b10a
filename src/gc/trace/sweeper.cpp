#include "sweeper.hpp"

#include "weak.hpp"

namespace tenure::internal {
namespace {

constexpr Cost kNullSkipCost = 11;
constexpr Cost kDestroySkipCost = 9;
constexpr Cost kBlockCost = 50;
constexpr Cost kUnitCost = 45;
constexpr Cost kNullCost = 7 + port::kFindBitCost;
constexpr Cost kObjectCost = 19 + port::kFindBitCost;
constexpr Cost kCallCost = 110;
constexpr Cost kChoiceCost = 5;                            // For each dead object in the block.
constexpr Cost kDestructorCost = 22 + port::kFindBitCost;  // If it only has a few Pointers.

// Nulls those slots of a unit that lie outside its `live` granules, if the budget allows.
template <typename Allowance>
TENURE_INLINE bool NullUnit(Bits& unit, Bits live, AnyWord* words, Allowance& budget) {
  Bits dead = unit;
  if (dead == 0) return true;
  if (live != 0) dead &= ~WordsOf(live);
  budget.Spend(kUnitCost);
  if (dead == 0) return true;
  if constexpr (Allowance::kIsLimited) {
    const Cost cost =
        CountBits(dead) * (kNullCost + (weak_pass != nullptr ? kSpareCostPerSlot : 0));
    if (!budget.Allows(cost)) return false;
    budget.Spend(cost);
  }
  unit ^= dead;
  if (!TENURE_INTERNAL_LIKELY(weak_pass == nullptr)) dead = weak_pass->spare(words, dead);
  if (dead == 0) return true;
  do {
    words[TakeFirstBit(dead)] = 0;
  } while (dead != 0);
  return true;
}

}  // namespace

Bits DestroyArray(Word* block, Bits dead) noexcept {
  const Object object(reinterpret_cast<AnyWord*>(block) + 2 * TakeFirstBit(dead));
  object.type().destroy_elements(object.payload(), 0, *object.payload());
  return dead;
}

template <typename Allowance>
[[gnu::noinline]] bool Sweeper::NullSlots(Blocks& to_do, Allowance& budget) {
  const Bits* const marks = &arena.marks().UnitOf(Granule{0});
  Bits* const slots = &arena.slots().UnitOf(WordIndex{0});
  const auto has_none = [=](std::size_t block) TENURE_INLINE_LAMBDA {
    return (slots[2 * block] | slots[2 * block + 1]) == 0 || marks[block] == kAllBits;
  };
  Blocks blocks = to_do;
  for (; SkipBlocks<kNullSkipCost>(blocks, budget, has_none); blocks.begin += 1) {
    AnyWord* const words = arena.At(FirstWord(blocks.begin));
    Bits* const units = slots + 2 * Number(blocks.begin);
    const Bits live = marks[Number(blocks.begin)];
    budget.Spend(kBlockCost);
    if (!NullUnit(units[0], live >> 16, words, budget) ||
        !NullUnit(units[1], live & 0xFFFF, words + kBitsPerUnit, budget)) {
      break;
    }
  }
  to_do = blocks;
  return blocks.empty();
}

// As a `DestroyRun` for the first of the `dead`, but only as far as the budget allows.
[[gnu::noinline]] Bits Sweeper::DestroySome(AnyWord* words, Bits dead, Budget& budget) {
  const Object object(words + 2 * FirstBit(dead));
  const TypeInfo& type = object.type();
  budget.Spend(kCallCost);
  const std::size_t allowed = budget.Affords<kDestructorCost + kChoiceCost>(budget.destructors());
  if (allowed == 0) return dead;
  if (type.elements_offset == 0) {
    Bits chosen = dead;
    std::size_t count = CountBits(dead);
    budget.Spend(count * kChoiceCost);
    for (; count > allowed; --count) chosen &= chosen - 1;
    const Bits left = type.destroy(reinterpret_cast<Word*>(words), chosen);
    budget.SpendDestructors(left != 0 ? count - CountBits(left) : count, kDestructorCost);
    return dead ^ chosen ^ left;
  }
  const std::size_t end = array_ == object.payload() ? elements_ : *object.payload();
  elements_ = end - Min(end, allowed);
  array_ = elements_ != 0 ? object.payload() : nullptr;
  budget.SpendDestructors(end - elements_, kDestructorCost);
  type.destroy_elements(object.payload(), elements_, end);
  if (array_ == nullptr) TakeFirstBit(dead);
  return dead;
}

template <typename Allowance>
[[gnu::noinline]] bool Sweeper::Destroy(Blocks& to_do, Allowance& budget) {
  Bits* const starts = &arena.starts().UnitOf(Granule{0});
  const Bits* const marks = &arena.marks().UnitOf(Granule{0});
  const AllMarked has_none{starts, marks};
  Blocks blocks = to_do;
  for (; SkipBlocks<kDestroySkipCost>(blocks, budget, has_none); blocks.begin += 1) {
    const std::size_t block = Number(blocks.begin);
    AnyWord* const words = arena.At(FirstWord(blocks.begin));
    Bits dead = starts[block] & ~marks[block];
    budget.Spend(kBlockCost);
    do {
      const DestroyRun destroy = Object(words + 2 * FirstBit(dead)).type().destroy;
      budget.Spend(kObjectCost);
      if (destroy == nullptr) {
        TakeFirstBit(dead);
      } else if constexpr (Allowance::kIsLimited) {
        const Bits before = std::exchange(dead, DestroySome(words, dead, budget));
        if (dead == before) break;
      } else {
        dead = destroy(reinterpret_cast<Word*>(words), dead);
      }
    } while (dead != 0 && budget.Allows(kObjectCost));
    starts[block] &= marks[block] | dead;
    if (dead != 0) break;
  }
  to_do = blocks;
  return blocks.empty();
}

void Sweeper::Sweep(const Range& first, const Range& second, bool has_destructors) {
  Condemn();
  UpdateWeakSlots();
  const Blocks both[] = {BlocksAround(first), BlocksAround(second)};
  NoBudget budget;
  for (Blocks blocks : both) NullSlots(blocks, budget);
  if (has_destructors) {
    for (Blocks blocks : both) Destroy(blocks, budget);
  }
  for (const Blocks& blocks : both) space.FreeUnmarked(blocks);
  Finish();
}

template bool Sweeper::NullSlots(Blocks&, Budget&);
template bool Sweeper::Destroy(Blocks&, Budget&);

}  // namespace tenure::internal

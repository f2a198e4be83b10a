#include "sweeper.hpp"

#include "weak.hpp"

namespace tenure::internal {
namespace {

constexpr Cost kSkipCost = 12;
constexpr Cost kUnitCost = 55;
constexpr Cost kNullCost = 8;
constexpr Cost kWorstUnitCost = kUnitCost + kBitsPerUnit * (kNullCost + kSpareCostPerSlot);
constexpr Cost kBlockCost = 20;
constexpr Cost kObjectCost = 22;
constexpr Cost kCallCost = 190;
constexpr Cost kDestructorCost = 24;  // For one that only has a few Pointers to look at.

// Nulls those slots of a unit that lie outside its `live` granules.
template <typename Allowance>
TENURE_INTERNAL_FAST void NullUnit(Bits& unit, Bits live, AnyWord* words, Allowance& budget) {
  Bits dead = unit;
  if (live != 0) dead &= ~WordsOf(live);
  unit ^= dead;
  if constexpr (Allowance::kIsLimited) {
    const Cost each = kNullCost + (weak_pass != nullptr ? kSpareCostPerSlot : 0);
    budget.Spend(kUnitCost + CountBits(dead) * each);
  }
  if (!TENURE_INTERNAL_LIKELY(weak_pass == nullptr)) dead = weak_pass->spare(words, dead);
  if (dead == 0) return;
  do {
    words[TakeFirstBit(dead)] = 0;
  } while (dead != 0);
}

}  // namespace

Bits DestroyArray(Word* block, Bits dead) noexcept {
  const Object object(reinterpret_cast<AnyWord*>(block) + 2 * TakeFirstBit(dead));
  object.type().destroy_elements(object.payload(), 0, *object.payload());
  return dead;
}

template <typename Allowance>
[[gnu::noinline]] bool Sweeper::NullSlots(Blocks& blocks, Allowance& __restrict budget) {
  const Bits* const first_marks = &arena.marks().UnitOf(Granule{0});
  const Bits* marks = first_marks + Number(blocks.begin);
  const Bits* const end = first_marks + Number(blocks.end);
  Bits* units = &arena.slots().UnitOf(FirstWord(blocks.begin));
  for (; marks != end && budget.Allows(kWorstUnitCost); ++marks, units += 2) {
    budget.Spend(kSkipCost);
    if ((units[0] | units[1]) == 0 || *marks == kAllBits) continue;
    AnyWord* const words =
        arena.At(FirstWord(Block{static_cast<std::size_t>(marks - first_marks)}));
    const Bits before = units[0];
    if (before != 0) NullUnit(units[0], *marks >> 16, words, budget);
    // If the step ends here, the next finds nothing dead in the first half, and so gets further.
    if (units[0] != before && !budget.Allows(kWorstUnitCost)) break;
    if (units[1] != 0) NullUnit(units[1], *marks & 0xFFFF, words + kBitsPerUnit, budget);
  }
  blocks.begin = Block{static_cast<std::size_t>(marks - first_marks)};
  return marks == end;
}

// As a `DestroyRun` for the first of the `dead`, but only as far as the budget allows.
Bits Sweeper::DestroySome(AnyWord* words, Bits dead, Budget& budget) {
  const Object object(words + 2 * FirstBit(dead));
  const TypeInfo& type = object.type();
  const std::size_t allowed = budget.destructors();
  if (allowed == 0) return dead;
  if (type.elements_offset == 0) {
    Bits chosen = dead;
    std::size_t count = CountBits(dead);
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
[[gnu::noinline]] bool Sweeper::Destroy(Blocks& blocks, Allowance& __restrict budget) {
  Bits* const first_starts = &arena.starts().UnitOf(Granule{0});
  Bits* starts = first_starts + Number(blocks.begin);
  const Bits* const end = first_starts + Number(blocks.end);
  const Bits* marks = &arena.marks().UnitOf(FirstGranule(blocks.begin));
  for (; starts != end && budget.Allows(kSkipCost); ++starts, ++marks) {
    budget.Spend(kSkipCost);
    Bits dead = *starts & ~*marks;
    if (dead == 0) continue;
    AnyWord* const words =
        arena.At(FirstWord(Block{static_cast<std::size_t>(starts - first_starts)}));
    budget.Spend(kBlockCost);
    do {
      const Object object(words + 2 * FirstBit(dead));
      const DestroyRun destroy = object.type().destroy;
      if (!budget.Allows(kObjectCost)) break;
      budget.Spend(kObjectCost);
      if (destroy == nullptr) {
        TakeFirstBit(dead);
      } else if constexpr (Allowance::kIsLimited) {
        if (!budget.Allows(kCallCost + Min(budget.destructors(), kBlockGranules) * kDestructorCost))
          break;
        budget.Spend(kCallCost);
        const Bits before = std::exchange(dead, DestroySome(words, dead, budget));
        if (dead == before) break;
      } else {
        dead = destroy(reinterpret_cast<Word*>(words), dead);
      }
    } while (dead != 0);
    *starts &= *marks | dead;
    if (dead != 0) break;
  }
  blocks.begin = Block{static_cast<std::size_t>(starts - first_starts)};
  return starts == end;
}

void Sweeper::Sweep(After trace, const Range& first, const Range& second, bool has_destructors) {
  Condemn(trace);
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

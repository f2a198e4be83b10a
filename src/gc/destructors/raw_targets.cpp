#include "raw_targets.hpp"

#include "../../port/search.hpp"
#include "../memory/object.hpp"
#include "../trace/worklist.hpp"

namespace tenure::internal {

void RawTargets::Begin() { block_ = worklist.pending().first(); }

Granule RawTargets::Next(Budget& budget) {
  budget.Spend(cost::kRawSearch / 8);
  if (next_ == end_) {
    if (starts_ == 0) {
      if (block_ == BlockList::kEnd) return kNowhere;
      first_ = FirstGranule(BlockList::At(block_));
      starts_ = arena.starts().UnitOf(first_);
      block_ = worklist.pending().After(block_);
    }
    const Object object(first_ + TakeFirstBit(starts_));
    if (!object.Has(Object::kDoomed)) return kNowhere;
    next_ = object.payload();
    end_ = next_ + object.payload_bytes() / kWordBytes;
  }

  const Word* const stop = next_ + Min(static_cast<std::size_t>(end_ - next_), kBlockWords);
  const Word* const word = port::FindWordIn(next_, stop, arena.base(), arena.bytes());
  budget.Spend(cost::kRawSearch / 5 + 4 * static_cast<Cost>(word - next_));
  next_ = word != stop ? word + 1 : stop;
  if (next_ == end_) next_ = end_ = nullptr;  // Or they would hold an object in place.
  if (word == stop) return kNowhere;
  const Granule target = arena.GranuleOf(*reinterpret_cast<const AnyWord*>(word));
  if (arena.marks().Test(target) || !arena.occupied().Test(target)) return kNowhere;
  return Object::StartOf(target);
}

}  // namespace tenure::internal

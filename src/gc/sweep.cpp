#include "phases.hpp"

namespace tenure::internal {
namespace {

TENURE_INTERNAL_FAST void NullDeadSlots(std::size_t unit) {
  Bits dead = Slots().unit(unit) ^ LiveSlots(unit);
  Slots().unit(unit) ^= dead;
  AnyWord* const words = WordAt(unit * kBitsPerUnit);
  while (dead != 0) words[TakeFirstBit(dead)] = 0;
}

[[gnu::noinline]] void NullDeadSlots(std::size_t block, std::size_t end) {
  for (const Bitmap slots = Slots(); block != end; ++block) {
    if ((slots.unit(2 * block) | slots.unit(2 * block + 1)) == 0) continue;
    NullDeadSlots(2 * block);
    NullDeadSlots(2 * block + 1);
  }
}

[[gnu::noinline]] void DestroyDead(std::size_t block, std::size_t end) {
  for (; block != end; ++block) {
    AnyWord* const words = WordAt(block * kBlockWords);
    for (Bits dead = Starts().unit(block) & ~Live().unit(block); dead != 0;) {
      if (const DestroyRun destroy = Object(words + 2 * FirstBit(dead)).type().destroy) {
        dead = destroy(words, dead);
      } else {
        TakeFirstBit(dead);
      }
    }
  }
}

}  // namespace

// Outside the condemned range every object is `live`, so whole blocks can be swept.
void Sweep(bool destructors) {
  const Range& condemned = heap_state.condemned;
  const std::size_t first = condemned.begin / kBlockGranules;
  const std::size_t end = BlocksFor(condemned.end);
  NullDeadSlots(first, end);
  if (destructors) DestroyDead(first, end);
  const Bits* live = &Live().unit(first);
  for (Bits* starts = &Starts().unit(first); starts != &Starts().unit(end);) *starts++ &= *live++;
}

}  // namespace tenure::internal

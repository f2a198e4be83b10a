#include "phases.hpp"

namespace tenure::internal {
namespace {

// Doubles each of 16 bits: from a mask of granules to a mask of their words.
Bits WordsOf(Bits granules) {
  granules = (granules | (granules << 8)) & 0x00FF00FF;
  granules = (granules | (granules << 4)) & 0x0F0F0F0F;
  granules = (granules | (granules << 2)) & 0x33333333;
  granules = (granules | (granules << 1)) & 0x55555555;
  return granules * 3;
}

[[gnu::noinline]] void NullDeadSlots(std::size_t unit, std::size_t end) {
  const Bitmap slots = Slots();
  if (kFavourSpeed) unit = slots.NextSet(unit * kBitsPerUnit, end * kBitsPerUnit) / kBitsPerUnit;
  for (; unit != end; ++unit) {
    Bits dead = slots.unit(unit);
    const Bits live = Live().unit(unit / 2);
    if (live != 0) dead &= ~WordsOf(unit % 2 == 0 ? live >> 16 : live & 0xFFFF);
    slots.unit(unit) ^= dead;
    AnyWord* const words = WordAt(unit * kBitsPerUnit);
    while (dead != 0) words[TakeFirstBit(dead)] = 0;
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
  NullDeadSlots(2 * first, 2 * end);
  if (destructors) DestroyDead(first, end);
  const Bits* live = &Live().unit(first);
  for (Bits* starts = &Starts().unit(first); starts != &Starts().unit(end);) *starts++ &= *live++;
}

}  // namespace tenure::internal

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

// Outside the condemned range every object is `live`, so whole blocks can be swept.
void NullDeadSlots(std::size_t first_block, std::size_t end_block) {
  for (std::size_t unit = 2 * first_block; unit != 2 * end_block; ++unit) {
    Bits dead = Slots().unit(unit);
    if (dead == 0) continue;
    const Bits live = (Live().unit(unit / 2) << (unit % 2 * 16)) >> 16;
    if (live != 0) dead &= ~WordsOf(live);
    Slots().unit(unit) ^= dead;
    AnyWord* const words = WordAt(unit * kBitsPerUnit);
    while (dead != 0) words[TakeFirstBit(dead)] = 0;
  }
}

void DestroyDeadObjects(std::size_t first_block, std::size_t end_block) {
  for (std::size_t block = first_block; block != end_block; ++block) {
    for (Bits dead = Starts().unit(block) & ~Live().unit(block); dead != 0;) {
      const Object object(block * kBlockGranules + TakeFirstBit(dead));
      if (object.is_forwarded()) continue;
      if (const auto destroy = object.type().destroy) destroy(object.payload());
    }
    Starts().unit(block) &= Live().unit(block);
  }
}

}  // namespace

void Sweep(Range condemned) {
  const std::size_t first_block = condemned.begin / kBlockGranules;
  const std::size_t end_block = BlocksFor(condemned.end);
  NullDeadSlots(first_block, end_block);
  DestroyDeadObjects(first_block, end_block);
}

}  // namespace tenure::internal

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

[[gnu::noinline]] void NullDeadSlots(Range blocks) {
  for (std::size_t unit = 2 * blocks.begin; unit != 2 * blocks.end; ++unit) {
    Bits dead = Slots().unit(unit);
    if (dead == 0) continue;
    const Bits live = Live().unit(unit / 2);
    if (live != 0) dead &= ~WordsOf(unit % 2 == 0 ? live >> 16 : live & 0xFFFF);
    Slots().unit(unit) ^= dead;
    AnyWord* const words = WordAt(unit * kBitsPerUnit);
    while (dead != 0) words[TakeFirstBit(dead)] = 0;
  }
}

[[gnu::noinline]] void DestroyEach(AnyWord* block, Bits dead) {
  do {
    const Object object(block + 2 * TakeFirstBit(dead));
    if (const auto destroy = object.type().destroy) destroy(object.payload());
  } while (dead != 0);
}

}  // namespace

// Outside the condemned range every object is `live`, so whole blocks can be swept.
void Sweep(Range condemned, bool destructors) {
  const Range blocks{condemned.begin / kBlockGranules, BlocksFor(condemned.end)};
  NullDeadSlots(blocks);
  const Bitmap starts = Starts();
  const Bitmap live = Live();
  for (std::size_t block = blocks.begin; block != blocks.end; ++block) {
    const Bits dead = starts.unit(block) & ~live.unit(block);
    starts.unit(block) ^= dead;
    if (destructors && dead != 0) DestroyEach(WordAt(block * kBlockWords), dead);
  }
}

}  // namespace tenure::internal

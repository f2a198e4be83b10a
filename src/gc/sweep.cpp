#include "phases.hpp"

namespace tenure::internal {
namespace {

TENURE_INTERNAL_FAST void NullSlots(Bits& unit, Bits dead, AnyWord* words) {
  unit ^= dead;
  while (dead != 0) words[TakeFirstBit(dead)] = 0;
}

[[gnu::noinline]] void NullDeadSlots(std::size_t block, std::size_t end) {
  for (Bits* units = &Slots().unit(2 * block); block != end; ++block, units += 2) {
    if ((units[0] | units[1]) == 0) continue;
    const Bits live = Live().unit(block);
    if (live == kAllBits) continue;
    AnyWord* const words = WordAt(block * kBlockWords);
    NullSlots(units[0], units[0] & ~WordsOf(live >> 16), words);
    NullSlots(units[1], units[1] & ~WordsOf(live & 0xFFFF), words + kBitsPerUnit);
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

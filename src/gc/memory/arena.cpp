#include "arena.hpp"

namespace tenure::internal {

Bits WordsOf(Bits granules) {
  granules = (granules | (granules << 8)) & 0x00FF00FF;
  granules = (granules | (granules << 4)) & 0x0F0F0F0F;
  granules = (granules | (granules << 2)) & 0x33333333;
  granules = (granules | (granules << 1)) & 0x55555555;
  return granules * 3;
}

void Arena::Open(Storage& storage) {
  constexpr std::size_t kUnitsPerBlock = 6;  // One each, and two of slots.
  constexpr std::size_t kBytesPerBlock =
      kBlockGranules * kGranuleBytes + kUnitsPerBlock * sizeof(Bits);
  std::size_t blocks = 0;  // Counted, because dividing links 270 bytes of helper on Cortex-M0.
  while (blocks * kBytesPerBlock < storage.end - storage.next) ++blocks;

  const std::size_t units = kUnitsPerBlock * blocks;
  links_ = storage.Carve<Bits>(units + 1);  // A `Bitmap` reads one past its end.
  bitmap::Fill(links_, 0, units * kBitsPerUnit, 0);
  starts_ = links_ + blocks;
  occupied_ = starts_ + blocks;
  marks_ = occupied_ + blocks;
  slots_ = marks_ + blocks;

  storage_begin_ = storage.begin;
  base_ = ((storage.next + kWordBytes - 1) | (kGranuleBytes - 1)) + 1 - kWordBytes;
  granules_ = (storage.end - base_) / kGranuleBytes;
  words_ = 2 * granules_;
}

Granule Arena::FindFree(Granule begin, Granule end, std::size_t size) const {
  for (;;) {
    const Granule free = occupied().NextClear(begin, end);
    if (end - free < size) return kNowhere;
    begin = occupied().PreviousSet(free + (size - 1), free);
    if (begin == kNowhere) return free;
  }
}

Range Arena::LargestGap() const {
  Range gap{};
  for (Granule at{}; (at = FindFree(gap.end, end(), gap.size() + 1)) != kNowhere;) {
    gap = {at, occupied().NextSet(at, end())};
  }
  return gap;
}

}  // namespace tenure::internal

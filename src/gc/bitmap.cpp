#include "bitmap.hpp"

namespace tenure::internal {

void Bitmap::Fill(Bits* units, std::size_t begin, std::size_t end, Bits value) {
  Bits* unit = units + begin / kBitsPerUnit;
  Bits mask = BitsFrom(begin);
  for (const Bits* last = units + end / kBitsPerUnit; unit != last; ++unit, mask = kAllBits) {
    *unit ^= (*unit ^ value) & mask;
  }
  mask &= ~BitsFrom(end);
  if (mask != 0) *unit ^= (*unit ^ value) & mask;
}

std::size_t Bitmap::Find(const Bits* units, std::size_t begin, std::size_t end, Bits unwanted) {
  for (; begin < end; begin += kBitsPerUnit - begin % kBitsPerUnit) {
    const Bits bits = (units[begin / kBitsPerUnit] ^ unwanted) << (begin % kBitsPerUnit);
    if (bits != 0) {
      begin += FirstBit(bits);
      break;
    }
  }
  return begin < end ? begin : end;
}

std::size_t Bitmap::Sum(const Bits* units, std::size_t begin, std::size_t end) {
  std::size_t count = 0;
  for (; begin < end; begin += kBitsPerUnit - begin % kBitsPerUnit) {
    Bits bits = units[begin / kBitsPerUnit] << (begin % kBitsPerUnit);
    if (bits == 0) continue;
    if (end - begin < kBitsPerUnit) bits &= ~BitsFrom(end - begin);
    count += CountBits(bits);
  }
  return count;
}

}  // namespace tenure::internal

#include "bitmap.hpp"

namespace tenure::internal {

void Bitmap::Fill(Bits* units, std::size_t begin, std::size_t end, Bits value) {
  Bits* unit = units + begin / kBitsPerUnit;
  const Bits* const last = units + end / kBitsPerUnit;
  Bits mask = BitsFrom(begin);
  if (unit != last) {
    *unit ^= (*unit ^ value) & mask;
    while (++unit != last) {
      *unit = value;
      KeepLoop(unit);
    }
    mask = kAllBits;
  }
  *unit ^= (*unit ^ value) & mask & ~BitsFrom(end);
}

std::size_t Bitmap::Find(const Bits* units, std::size_t begin, std::size_t end, Bits unwanted) {
  const Bits* unit = units + begin / kBitsPerUnit;
  const Bits* const last = units + end / kBitsPerUnit;
  Bits bits = (*unit ^ unwanted) & BitsFrom(begin);
  for (; bits == 0; bits = *++unit ^ unwanted) {
    if (unit >= last) return end;
  }
  const std::size_t found = static_cast<std::size_t>(unit - units) * kBitsPerUnit + FirstBit(bits);
  return found < end ? found : end;
}

std::size_t Bitmap::Sum(const Bits* units, std::size_t begin, std::size_t end) {
  std::size_t count = 0;
  for (; (begin = Find(units, begin, end, 0)) != end;) {
    const std::size_t run_end = Find(units, begin, end, kAllBits);
    count += run_end - begin;
    begin = run_end;
  }
  return count;
}

}  // namespace tenure::internal

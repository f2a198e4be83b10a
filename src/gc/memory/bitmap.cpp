#include "bitmap.hpp"

namespace tenure::internal::bitmap {

void Fill(Bits* units, std::size_t begin, std::size_t end, Bits value) {
  Bits* unit = units + begin / kBitsPerUnit;
  const Bits* const last = units + end / kBitsPerUnit;
  Bits mask = BitsFrom(begin);
  if (unit != last) {
    *unit ^= (*unit ^ value) & mask;
    for (++unit; last - unit >= 4; KeepLoop(unit)) {
      unit[0] = unit[1] = unit[2] = unit[3] = value;
      unit += 4;
    }
    for (; unit != last; KeepLoop(unit)) *unit++ = value;
    mask = kAllBits;
  }
  *unit ^= (*unit ^ value) & mask & ~BitsFrom(end);
}

std::size_t Find(const Bits* units, std::size_t begin, std::size_t end, Bits unwanted) {
  const Bits* unit = units + begin / kBitsPerUnit;
  Bits bits = (*unit ^ unwanted) & BitsFrom(begin);
  if (bits == 0) {
    const Bits* const last = units + end / kBitsPerUnit;
    do {
      if (unit >= last) return end;
    } while (*++unit == unwanted);
    bits = *unit ^ unwanted;
  }
  return Min(static_cast<std::size_t>(unit - units) * kBitsPerUnit + FirstBit(bits), end);
}

std::size_t FindBack(const Bits* units, std::size_t floor, std::size_t index) {
  constexpr std::size_t kNone = ~std::size_t{0};
  Bits bits = units[index / kBitsPerUnit] >> (~index % kBitsPerUnit);
  while (bits == 0) {
    index -= index % kBitsPerUnit;
    if (index <= floor) return kNone;
    bits = units[--index / kBitsPerUnit];
  }
  index -= static_cast<std::size_t>(__builtin_ctz(bits));
  return index >= floor ? index : kNone;
}

std::size_t Count(const Bits* units, std::size_t begin, std::size_t end) {
  const Bits* unit = units + begin / kBitsPerUnit;
  const Bits* const last = units + end / kBitsPerUnit;
  std::size_t count = 0;
  for (Bits bits = *unit & BitsFrom(begin);; bits = *++unit) {
    if (unit == last) return count + CountBits(bits & ~BitsFrom(end));
    if (bits != 0) count += CountBits(bits);
  }
}

void Move(Bits* units, std::size_t from, std::size_t to, std::size_t count) {
  const Bitmap<WordIndex> map(units);
  for (;; from += kBitsPerUnit, to += kBitsPerUnit, count -= kBitsPerUnit) {
    if (const Bits bits = map.Read(WordIndex{from}) & FirstBits(Min(count, kBitsPerUnit))) {
      map.Flip(WordIndex{from}, bits);
      map.Flip(WordIndex{to}, bits);
    }
    if (count <= kBitsPerUnit) return;
  }
}

}  // namespace tenure::internal::bitmap

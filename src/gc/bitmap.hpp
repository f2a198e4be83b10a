#ifndef TENURE_SRC_GC_BITMAP_HPP_
#define TENURE_SRC_GC_BITMAP_HPP_

#include "tenure/internal/heap_state.hpp"

namespace tenure::internal {

inline constexpr Bits kAllBits = ~Bits{0};

/// Stops the compiler from turning the loop that steps this pointer into a call of memset or
/// memmove, which newlib-nano does by the byte.
template <typename T>
TENURE_INTERNAL_FAST void KeepLoop(T*& pointer) {
  asm("" : "+r"(pointer));
}

/// The bits from `index` to the end of its unit.
TENURE_INTERNAL_FAST Bits BitsFrom(std::size_t index) { return kAllBits >> (index % kBitsPerUnit); }

/// The first 1 to 32 bits of a unit.
TENURE_INTERNAL_FAST Bits FirstBits(std::size_t count) {
  return kAllBits << (kBitsPerUnit - count);
}

/// No Cortex-M has an instruction for this, and the compiler's helper is a call.
TENURE_INTERNAL_FAST std::size_t CountBits(Bits bits) {
  bits -= (bits >> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
  return (((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24;
}

/// A view of one of the heap's maps. Ranges are [begin, end), and take time by the unit. The unit
/// after the last may be read, and written back unchanged, so each map has something after it.
class Bitmap {
 public:
  TENURE_INTERNAL_FAST explicit Bitmap(Bits* units) : units_(units) {}

  TENURE_INTERNAL_FAST Bits& unit(std::size_t index) const { return units_[index]; }

  TENURE_INTERNAL_FAST bool Test(std::size_t index) const {
    return (units_[index / kBitsPerUnit] & BitFor(index)) != 0;
  }
  TENURE_INTERNAL_FAST void Set(std::size_t index) const {
    units_[index / kBitsPerUnit] |= BitFor(index);
  }
  TENURE_INTERNAL_FAST void Clear(std::size_t index) const {
    units_[index / kBitsPerUnit] &= ~BitFor(index);
  }

  void Set(std::size_t begin, std::size_t end) const { Fill(units_, begin, end, kAllBits); }
  void Clear(std::size_t begin, std::size_t end) const { Fill(units_, begin, end, 0); }

  /// The `count` bits from `index` on, or the first 32 of them, wherever the units' edges fall.
  TENURE_INTERNAL_FAST Bits Read(std::size_t index, std::size_t count) const {
    const Bits* const at = units_ + index / kBitsPerUnit;
    const Bits bits = (at[0] << (index % kBitsPerUnit)) | (at[1] >> 1 >> (~index % kBitsPerUnit));
    return count < kBitsPerUnit ? bits & ~(kAllBits >> count) : bits;
  }
  TENURE_INTERNAL_FAST void Flip(std::size_t index, Bits bits) const {
    Bits* const at = units_ + index / kBitsPerUnit;
    at[0] ^= bits >> (index % kBitsPerUnit);
    at[1] ^= bits << 1 << (~index % kBitsPerUnit);
  }

  /// The first such bit in the range, or `end`.
  std::size_t NextSet(std::size_t begin, std::size_t end) const {
    return Find(units_, begin, end, 0);
  }
  std::size_t NextClear(std::size_t begin, std::size_t end) const {
    return Find(units_, begin, end, kAllBits);
  }

  /// The last set bit at or before `index`. There must be one.
  TENURE_INTERNAL_FAST std::size_t PreviousSet(std::size_t index) const {
    Bits bits = units_[index / kBitsPerUnit] >> (~index % kBitsPerUnit);
    while (!TENURE_INTERNAL_LIKELY(bits != 0)) {
      index -= index % kBitsPerUnit + 1;
      bits = units_[index / kBitsPerUnit];
    }
    return index - static_cast<std::size_t>(__builtin_ctz(bits));
  }

  std::size_t Count(std::size_t begin, std::size_t end) const { return Sum(units_, begin, end); }

  /// Calls `visit(index)` for each set bit from `begin` to the end of the range's last unit. It may
  /// change the map meanwhile, but changes within the current unit go unseen.
  template <typename Visit>
  TENURE_INTERNAL_FAST void ForEach(std::size_t begin, std::size_t end, Visit visit) const {
    for (; begin < end; begin = (begin | (kBitsPerUnit - 1)) + 1) {
      Bits bits = units_[begin / kBitsPerUnit] << (begin % kBitsPerUnit);
      while (bits != 0) visit(begin + TakeFirstBit(bits));
    }
  }

 private:
  static void Fill(Bits* units, std::size_t begin, std::size_t end, Bits value);
  static std::size_t Find(const Bits* units, std::size_t begin, std::size_t end, Bits unwanted);
  static std::size_t Sum(const Bits* units, std::size_t begin, std::size_t end);

  Bits* units_;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_BITMAP_HPP_

#ifndef TENURE_SRC_GC_MEMORY_BITMAP_HPP_
#define TENURE_SRC_GC_MEMORY_BITMAP_HPP_

#include "inlining.hpp"
#include "tenure/internal/units.hpp"

namespace tenure::internal {

inline constexpr Bits kAllBits = ~Bits{0};

/// 2^32 over the golden ratio. Multiplying by it spreads numbers that lie at any fixed stride.
inline constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;

/// Stops the compiler from turning the loop that steps this pointer into a call of memset or
/// memmove, which newlib-nano does by the byte.
template <typename T>
TENURE_INLINE void KeepLoop(T*& pointer) {
  asm("" : "+r"(pointer));
}

template <typename T>
TENURE_INLINE constexpr T Min(T a, T b) {
  return b < a ? b : a;
}
template <typename T>
TENURE_INLINE constexpr T Max(T a, T b) {
  return a < b ? b : a;
}

/// The bits from `index` to the end of its unit.
TENURE_INLINE Bits BitsFrom(std::size_t index) { return kAllBits >> (index % kBitsPerUnit); }

/// The first 1 to 32 bits of a unit.
TENURE_INLINE Bits FirstBits(std::size_t count) { return kAllBits << (kBitsPerUnit - count); }

/// No Cortex-M has an instruction for this, and the compiler's helper is a call.
TENURE_INLINE std::size_t CountBits(Bits bits) {
  bits -= (bits >> 1) & 0x55555555;
  bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
  return (((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24;
}

// What `Bitmap` does out of line, whatever its kind of place.
namespace bitmap {
void Fill(Bits* units, std::size_t begin, std::size_t end, Bits value);
std::size_t Find(const Bits* units, std::size_t begin, std::size_t end, Bits unwanted);
std::size_t FindBack(const Bits* units, std::size_t floor, std::size_t index);
std::size_t Count(const Bits* units, std::size_t begin, std::size_t end);
void Move(Bits* units, std::size_t from, std::size_t to, std::size_t count);
}  // namespace bitmap

/// A view of a map that has one bit for each `Place`. Ranges are [begin, end), and take time by the
/// unit. The unit after the last may be read, and written back unchanged.
template <typename Place>
class Bitmap {
 public:
  static constexpr Place kNone{~std::size_t{0}};

  TENURE_INLINE explicit Bitmap(Bits* units) : units_(units) {}

  /// The unit that has this place's bit.
  TENURE_INLINE Bits& UnitOf(Place at) const { return units_[Number(at) / kBitsPerUnit]; }

  TENURE_INLINE bool Test(Place at) const {
    return static_cast<std::int32_t>(UnitOf(at) << (Number(at) % kBitsPerUnit)) < 0;
  }
  TENURE_INLINE void Set(Place at) const { UnitOf(at) |= BitFor(Number(at)); }
  TENURE_INLINE void Clear(Place at) const { UnitOf(at) &= ~BitFor(Number(at)); }

  TENURE_INLINE void Set(Place begin, Place end) const {
    bitmap::Fill(units_, Number(begin), Number(end), kAllBits);
  }
  TENURE_INLINE void Clear(Place begin, Place end) const {
    bitmap::Fill(units_, Number(begin), Number(end), 0);
  }

  /// The 32 bits from `at` on, wherever the units' edges fall.
  TENURE_INLINE Bits Read(Place at) const {
    const Bits* const unit = &UnitOf(at);
    const std::size_t offset = Number(at) % kBitsPerUnit;
    return (unit[0] << offset) | (unit[1] >> 1 >> (kBitsPerUnit - 1 - offset));
  }
  TENURE_INLINE void Flip(Place at, Bits bits) const {
    Bits* const unit = &UnitOf(at);
    const std::size_t offset = Number(at) % kBitsPerUnit;
    const Bits here = bits >> offset;
    unit[0] ^= here;
    const Bits spilled = port::RotateRight(bits, Number(at)) ^ here;
    if (spilled != 0) unit[1] ^= spilled;
  }

  /// The first such bit in the range, or `end`.
  TENURE_INLINE Place NextSet(Place begin, Place end) const {
    return Place{bitmap::Find(units_, Number(begin), Number(end), 0)};
  }
  TENURE_INLINE Place NextClear(Place begin, Place end) const {
    return Place{bitmap::Find(units_, Number(begin), Number(end), kAllBits)};
  }

  /// The last set bit from `floor` to `at`, inclusive, or `kNone`.
  TENURE_INLINE Place PreviousSet(Place at, Place floor = Place{0}) const {
    return Place{bitmap::FindBack(units_, Number(floor), Number(at))};
  }

  TENURE_INLINE std::size_t Count(Place begin, Place end) const {
    return bitmap::Count(units_, Number(begin), Number(end));
  }

  /// As `memmove` to a lower or separate range, which must be clear. What is left behind is
  /// cleared.
  TENURE_INLINE void Move(Place from, Place to, std::size_t count) const {
    bitmap::Move(units_, Number(from), Number(to), count);
  }

  /// Calls `visit(place)` for each set bit from `begin` to the end of the range's last unit. It may
  /// change the map meanwhile, but changes within the current unit go unseen.
  template <typename Visit>
  TENURE_INLINE void ForEach(Place begin, Place end, Visit visit) const {
    for (; begin < end; begin = Place{Number(begin) | (kBitsPerUnit - 1)} + 1) {
      Bits bits = UnitOf(begin) << (Number(begin) % kBitsPerUnit);
      while (bits != 0) visit(begin + TakeFirstBit(bits));
    }
  }

 private:
  Bits* units_;
};

}  // namespace tenure::internal

#endif  // TENURE_SRC_GC_MEMORY_BITMAP_HPP_

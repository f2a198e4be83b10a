// The units in which the heap is measured. docs/architecture.md draws them.

#ifndef TENURE_INTERNAL_UNITS_HPP_
#define TENURE_INTERNAL_UNITS_HPP_

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "tenure/internal/port.hpp"

// For a few instructions that cost less than a call, or that vanish only once they are inlined.
#define TENURE_INTERNAL_FAST [[gnu::always_inline]] inline

// For a whole operation. A build for speed inlines it. One for size calls a single copy, which
// makes no further calls on its usual path.
#define TENURE_INTERNAL_ENTRY [[gnu::flatten]] inline

#define TENURE_INTERNAL_LIKELY(condition) (__builtin_expect(static_cast<long>(condition), 1) != 0)
#define TENURE_INTERNAL_UNLIKELY(condition) (__builtin_expect(static_cast<long>(condition), 0) != 0)

namespace tenure::internal {

using Word = std::uintptr_t;

/// A word of the program's memory, whatever type the program stored there.
using AnyWord [[gnu::may_alias]] = Word;

/// One unit of a map. Its most significant bit comes first.
using Bits = std::uint32_t;

inline constexpr std::size_t kWordBytes = sizeof(Word);
inline constexpr std::size_t kGranuleBytes = 2 * kWordBytes;
inline constexpr std::size_t kBitsPerUnit = 32;

// Places in the arena. Adding a count to one gives another, and subtracting two gives a count.

/// The index of a word.
enum class WordIndex : std::size_t {};

/// The index of two words. An object is whole granules, and begins with a one-word header, so
/// granules start one word short of the strictest alignment.
enum class Granule : std::size_t {};

/// The index of 32 granules, which one unit of a map describes.
enum class Block : std::size_t {};

template <typename T>
using IfPlace = std::enable_if_t<
    std::is_same_v<T, WordIndex> || std::is_same_v<T, Granule> || std::is_same_v<T, Block>, T>;

template <typename Place, typename = IfPlace<Place>>
TENURE_INTERNAL_FAST constexpr std::size_t Number(Place place) {
  return static_cast<std::size_t>(place);
}
template <typename Place>
TENURE_INTERNAL_FAST constexpr IfPlace<Place> operator+(Place place, std::size_t count) {
  return Place{static_cast<std::size_t>(place) + count};
}
template <typename Place>
TENURE_INTERNAL_FAST constexpr IfPlace<Place> operator-(Place place, std::size_t count) {
  return Place{static_cast<std::size_t>(place) - count};
}
template <typename Place, typename = IfPlace<Place>>
TENURE_INTERNAL_FAST constexpr std::size_t operator-(Place end, Place begin) {
  return static_cast<std::size_t>(end) - static_cast<std::size_t>(begin);
}
template <typename Place>
TENURE_INTERNAL_FAST constexpr IfPlace<Place>& operator+=(Place& place, std::size_t count) {
  return place = Place{static_cast<std::size_t>(place) + count};
}

/// The granules that an object takes, with its header.
TENURE_INTERNAL_FAST constexpr std::size_t GranulesFor(std::size_t payload_bytes) {
  return (kWordBytes + payload_bytes + kGranuleBytes - 1) / kGranuleBytes;
}

/// How many words `address` lies above `base`. A rotation, so that misalignment makes it huge.
TENURE_INTERNAL_FAST std::size_t WordsAbove(Word base, Word address) {
  constexpr unsigned kShift = kWordBytes == 4 ? 2 : 3;
  return ((address - base) >> kShift) | ((address - base) << (8 * kWordBytes - kShift));
}

/// The bit for `index`, within its unit.
TENURE_INTERNAL_FAST Bits BitFor(std::size_t index) { return port::RotateRight(0x80000000, index); }

/// The position of the first bit that is set. One must be.
TENURE_INTERNAL_FAST std::size_t FirstBit(Bits bits) {
  return static_cast<std::size_t>(__builtin_clz(bits));
}

/// Clears that bit, and gives its position.
TENURE_INTERNAL_FAST std::size_t TakeFirstBit(Bits& bits) {
  const std::size_t position = FirstBit(bits);
  bits &= 0x7FFFFFFFU >> position;
  return position;
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_UNITS_HPP_

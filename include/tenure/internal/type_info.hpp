// What an object's header tells the collector about its type.

#ifndef TENURE_INTERNAL_TYPE_INFO_HPP_
#define TENURE_INTERNAL_TYPE_INFO_HPP_

#include <type_traits>

#include "tenure/gc/mobility.hpp"
#include "tenure/internal/slot.hpp"

namespace tenure::internal {

enum class Mobility : std::uint8_t {
  kRelocatable,     // Moves whatever it holds.
  kPlain,           // Cannot hold a raw pointer.
  kMayPointInside,  // Stays while it holds its own address.
  kImmovable,
  kUnclaimed,  // Made by `new (p)`, and described by a `Ticket` so far.
};

/// Destroys the first of a block's `dead` objects, and the next ones while they have the same
/// header. Gives those that are left.
using DestroyRun = Bits (*)(Word* block, Bits dead);

/// A header keeps flags in the low bits of this address.
struct alignas(8) TypeInfo {
  DestroyRun destroy;            // Null if there is nothing to do.
  std::uint32_t size;            // Of the object, or of one element.
  std::uint8_t elements_offset;  // An array's length comes first. Zero for a single object.
  Mobility mobility;
};

constexpr std::size_t GranulesFor(std::size_t payload_bytes) {
  return (kWordBytes + payload_bytes + kGranuleBytes - 1) / kGranuleBytes;
}

template <typename T>
constexpr Mobility MobilityOf() {
  using Element = std::remove_all_extents_t<T>;
  if (kRelocatable<T> || kRelocatable<Element>) return Mobility::kRelocatable;
  if (std::is_arithmetic_v<Element> || std::is_enum_v<Element>) return Mobility::kPlain;
  if (std::is_base_of_v<PointerBase, Element> && sizeof(Element) == kWordBytes) {
    return Mobility::kPlain;
  }
  const bool can_move =
      std::is_move_constructible_v<Element> || std::is_copy_constructible_v<Element>;
  return can_move && !std::is_base_of_v<Immovable, Element> ? Mobility::kMayPointInside
                                                            : Mobility::kImmovable;
}

/// Destroys `count` objects, last first.
template <typename T>
void DestroyEach(T* first, std::size_t count) {
  while (count-- != 0) {
    if constexpr (std::is_array_v<T>) {
      DestroyEach(first[count], std::extent_v<T>);
    } else {
      first[count].~T();
    }
  }
}

/// An array's payload is its length, and then its elements.
template <typename T>
struct ArrayLayout {
  static constexpr std::size_t kOffset = alignof(T) > kWordBytes ? alignof(T) : kWordBytes;

  TENURE_INTERNAL_FAST static std::size_t Length(Word payload) {
    return *reinterpret_cast<const std::size_t*>(payload);
  }
  TENURE_INTERNAL_FAST static T* Elements(Word payload) {
    return reinterpret_cast<T*>(payload + kOffset);
  }
};

template <typename T>
Bits Destroy(Word* block, Bits dead) noexcept {
  const auto* const headers = reinterpret_cast<const AnyWord*>(block);
  const Word header = headers[2 * FirstBit(dead)];
  do {
    Word* object = block + 2 * FirstBit(dead);
    if constexpr (std::is_array_v<T>) {
      using Layout = ArrayLayout<std::remove_extent_t<T>>;
      const auto payload = reinterpret_cast<Word>(object + 1);
      DestroyEach(Layout::Elements(payload), Layout::Length(payload));
      TakeFirstBit(dead);
    } else if constexpr (!kFavourSpeed) {
      reinterpret_cast<T*>(object + 1)->~T();
      TakeFirstBit(dead);
    } else {
      // Neighbours of one type often die together, and need no search.
      constexpr std::size_t kGranules = GranulesFor(sizeof(T));
      Bits ahead = dead << FirstBit(dead);
      do {
        reinterpret_cast<T*>(object + 1)->~T();
        object += 2 * kGranules;
        ahead = kGranules < kBitsPerUnit ? ahead << (kGranules % kBitsPerUnit) : 0;
      } while (ahead >> 31 != 0 && *reinterpret_cast<const AnyWord*>(object) == header);
      if (ahead == 0) return 0;
      dead = ahead >> (object - block) / 2;
    }
  } while (dead != 0 && headers[2 * FirstBit(dead)] == header);
  return dead;
}

template <typename T>
constexpr TypeInfo DescribeType() {
  using Element = std::remove_extent_t<T>;
  TypeInfo type{nullptr, sizeof(Element), 0, MobilityOf<Element>()};
  if constexpr (!std::is_trivially_destructible_v<Element>) type.destroy = Destroy<T>;
  if constexpr (std::is_array_v<T>) type.elements_offset = ArrayLayout<Element>::kOffset;
  return type;
}

/// For a `T` or a `T[]`. The GDB script names an object's type by this symbol.
template <typename T>
inline constexpr TypeInfo kTypeInfo = DescribeType<T>();

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_TYPE_INFO_HPP_

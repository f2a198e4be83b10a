// What an object's header tells the collector about its type.

#ifndef TENURE_INTERNAL_TYPE_INFO_HPP_
#define TENURE_INTERNAL_TYPE_INFO_HPP_

#include <type_traits>

#include "tenure/gc/mobility.hpp"
#include "tenure/internal/slot.hpp"

namespace tenure::internal {

enum class Mobility : std::uint8_t {
  kRelocatable,  // Movable, whatever `Immovable`s it contains.
  kMovable,
  kImmovable,
  kUnclaimed,  // Made by `new (p)`, and described by a `Ticket` so far.
  kOwnLines,   // Made by `MakeAlignedArray`: see `AlignedLayout`.
};

constexpr bool NeverMoves(Mobility mobility) {
  return mobility == Mobility::kImmovable || mobility == Mobility::kOwnLines;
}

/// What an object is to the program. A cycle of dead objects is cut only where the program can see
/// a null handle, and never inside a container.
enum class Role : std::uint8_t {
  kObject,   // Made by the program.
  kPart,     // A container's buffer, table or node.
  kClosure,  // What a `Function` calls.
  kHold,     // The heap's own: a closure's holds, or `Allocate`'s blocks. No handle may lead in.
};

/// Destroys a dead object, or elements [begin, end) of a dead array. A long array may be destroyed
/// in pieces, highest first.
using DestroyElements = void (*)(void* payload, std::size_t begin, std::size_t end);

/// A header keeps flags in the low bits of this address.
struct alignas(16) TypeInfo {
  const Ordering* (*probe)(void*);  // See `Probe`. Both are null if there is nothing to destroy.
  DestroyElements destroy;
  std::uint32_t size;             // Of the object, or of one element.
  std::uint16_t elements_offset;  // An array's capacity comes first. Zero for a single object.
  Mobility mobility;
  std::uint8_t alignment_log2 : 5;
  Role role : 2;        // Assign it: GCC refuses an enumerator in the braces for a bit-field.
  bool has_parent : 1;  // It is a tree's node, whose second word leads to the part that owns it.
};

/// The type of the object that has this payload.
TENURE_INTERNAL_FAST const TypeInfo& TypeOf(const void* payload) {
  const Word header = static_cast<const AnyWord*>(payload)[-1];
  return *reinterpret_cast<const TypeInfo*>(header & ~Word{alignof(TypeInfo) - 1});
}

template <typename T>
inline constexpr bool kIsPointer = std::is_base_of_v<PointerBase, T> && sizeof(T) == kWordBytes;

template <typename T>
constexpr Mobility MobilityOf() {
  using Element = std::remove_all_extents_t<T>;
  if (alignof(T) > kGranuleBytes) return Mobility::kImmovable;
  if (kRelocatable<T> || kRelocatable<Element>) return Mobility::kRelocatable;
  const bool can_move =
      std::is_move_constructible_v<Element> || std::is_copy_constructible_v<Element>;
  return can_move && !std::is_base_of_v<Immovable, Element> ? Mobility::kMovable
                                                            : Mobility::kImmovable;
}

/// Whether a dead `T` may have work to do. A handle has none, whatever its `Probe` would say.
template <typename T>
inline constexpr bool kNeedsDestroying = !std::is_trivially_destructible_v<T>;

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
  static constexpr std::size_t kOffset = alignof(T) > kWordBytes ? kGranuleBytes : kWordBytes;

  TENURE_INTERNAL_FAST static std::size_t Length(Word payload) {
    return *reinterpret_cast<const std::size_t*>(payload);
  }
  TENURE_INTERNAL_FAST static T* Elements(Word payload) {
    return reinterpret_cast<T*>(payload + kOffset);
  }

  static void Destroy(void* payload, std::size_t begin, std::size_t end) noexcept {
    DestroyEach(Elements(reinterpret_cast<Word>(payload)) + begin, end - begin);
  }
};

template <typename T>
void DestroyObject(void* payload, std::size_t /*begin*/, std::size_t /*end*/) noexcept {
  static_cast<T*>(payload)->T::~T();
}

template <typename T>
inline constexpr auto kAlignmentLog2 = static_cast<std::uint8_t>(__builtin_ctz(alignof(T)));

/// For a payload that has its capacity in its first word, and elements from `elements_offset` on.
/// For an over-aligned `Element`, that offset must be whole granules.
template <typename Element>
constexpr TypeInfo DescribeBuffer(std::size_t elements_offset, std::nullptr_t) {
  const auto offset = static_cast<std::uint16_t>(elements_offset);
  return {nullptr, nullptr, sizeof(Element), offset, MobilityOf<Element>(), kAlignmentLog2<Element>,
          {},      false};
}

/// The same for elements that may need destroying.
template <typename Element>
constexpr TypeInfo DescribeBuffer(std::size_t elements_offset, DestroyElements destroy) {
  TypeInfo type = DescribeBuffer<Element>(elements_offset, nullptr);
  if constexpr (!std::is_trivially_destructible_v<Element>) {
    type.probe = Probe<std::remove_cv_t<std::remove_all_extents_t<Element>>>;
    type.destroy = destroy;
  }
  return type;
}

template <typename T>
constexpr TypeInfo DescribeType() {
  using Element = std::remove_extent_t<T>;
  using Layout = ArrayLayout<Element>;
  if constexpr (!std::is_array_v<T> && kNeedsDestroying<T>) {
    return DescribeBuffer<T>(0, DestroyObject<T>);
  } else if constexpr (!std::is_array_v<T>) {
    return DescribeBuffer<T>(0, nullptr);
  } else if constexpr (kNeedsDestroying<Element>) {
    return DescribeBuffer<Element>(Layout::kOffset, Layout::Destroy);
  } else {
    return DescribeBuffer<Element>(Layout::kOffset, nullptr);
  }
}

/// For a `T` or a `T[]`. The GDB script names an object's type by this symbol.
template <typename T>
inline constexpr TypeInfo kTypeInfo = DescribeType<T>();

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_TYPE_INFO_HPP_

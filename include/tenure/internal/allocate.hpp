#ifndef TENURE_INTERNAL_ALLOCATE_HPP_
#define TENURE_INTERNAL_ALLOCATE_HPP_

#include "tenure/internal/fast_path.hpp"
#include "tenure/internal/port.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

enum class IfFull : bool { kGiveNull, kFault };

/// `largest_young` is never less, so allocating a type this small need not look at it.
inline constexpr std::size_t kSmallGranules = 4;

/// More than any heap has. A request that would overflow asks for about this much instead.
inline constexpr std::size_t kTooManyBytes = std::size_t{1} << 30;

/// The index of any granule fits in so many bits. A handler's number, shifted by them, is therefore
/// beyond any limit, and sends the handler down the slow path to its fault.
inline constexpr unsigned kGranuleBits = 22;

/// Makes every check, and collects if it must. Gives the payload, or null.
void* AllocateSlowly(const TypeInfo& type, std::size_t granules, IfFull if_full);

/// The same for an immovable type, with the object or its first element on a multiple of
/// `alignment`, a power of two.
void* AllocateAligned(const TypeInfo& type, std::size_t granules, std::size_t alignment,
                      IfFull if_full);

/// Allocates a single object, with the alignment that its type asks for.
void* AllocateObject(const TypeInfo& type, IfFull if_full);

/// Allocates an array or a buffer, and sets its first word to `capacity`.
void* AllocateArray(const TypeInfo& type, std::size_t capacity, IfFull if_full);

/// Raises that word, if the array is the newest object and the granules after it are free. It never
/// collects.
bool TryGrowArray(void* payload, std::size_t capacity) noexcept;

/// Turns an object whose constructor did not finish into plain bytes, so that no destructor runs.
void Abandon(void* payload) noexcept;

/// Zeroes the words that cover these bytes. newlib-nano's `memset` goes by the byte.
void ZeroWords(void* first, std::size_t bytes) noexcept;

/// Starts an object at this granule, and gives its payload.
TENURE_INTERNAL_FAST void* BeginObject(Granule at, const TypeInfo& type) {
  const auto [base, starts] = port::LoadPair(fast_path.base, fast_path.starts);
  auto* const payload = reinterpret_cast<const TypeInfo**>(base + Number(at) * kGranuleBytes) + 1;
  starts[Number(at) / kBitsPerUnit] |= BitFor(Number(at));
  payload[-1] = &type;
  if (payload == nullptr) __builtin_unreachable();
  return payload;
}

/// Moves the cursor past `granules`, unless that takes the slow path. Gives where it was in `at`.
TENURE_INTERNAL_FAST bool Bump(std::size_t granules, Granule& at) {
  port::DistrustOperatorNew();
  const auto [cursor, limit] = port::LoadPair(fast_path.cursor, fast_path.limit);
  const std::size_t too_far_in_a_handler = std::size_t{port::ExceptionNumber()} << kGranuleBits;
  at = cursor;
  if (!TENURE_INTERNAL_LIKELY((Number(at + granules) | too_far_in_a_handler) <= Number(limit))) {
    return false;
  }
  fast_path.cursor = at + granules;
  return true;
}

/// The same as `AllocateSlowly` for a `T` or a `T[]`, but inline while the run has room.
template <typename T>
TENURE_INTERNAL_FAST void* Allocate(std::size_t granules, IfFull if_full) {
  constexpr const TypeInfo& kType = kTypeInfo<T>;
  constexpr bool kIsSmall = !std::is_array_v<T> && GranulesFor(kType.size) <= kSmallGranules;
  if constexpr (alignof(T) > kGranuleBytes) {
    return AllocateAligned(kType, granules, alignof(T), if_full);
  } else {
    Granule at{};
    if (!NeverMoves(kType.mobility) &&
        TENURE_INTERNAL_LIKELY(kIsSmall || granules <= fast_path.largest_young) &&
        Bump(granules, at)) {
      if constexpr (kNeedsDestroying<std::remove_extent_t<T>>) {
        fast_path.young_destructible = reinterpret_cast<Word>(&kType);
      }
      return BeginObject(at, kType);
    }
    return AllocateSlowly(kType, granules, if_full);
  }
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ALLOCATE_HPP_

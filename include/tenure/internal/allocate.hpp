#ifndef TENURE_INTERNAL_ALLOCATE_HPP_
#define TENURE_INTERNAL_ALLOCATE_HPP_

#include "tenure/internal/heap_state.hpp"
#include "tenure/internal/port.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

enum class IfFull : bool { kGiveNull, kFault };

/// `largest_young` is never less, so allocating a type this small need not look at it.
inline constexpr std::size_t kSmallGranules = 4;

/// Makes every check, and collects if it must. Gives the payload, or null.
void* AllocateSlowly(const TypeInfo& type, std::size_t granules, IfFull if_full);

/// Turns an object whose constructor threw into plain bytes, so that no destructor runs on it.
void Abandon(void* payload) noexcept;

/// Starts an object at this granule, and gives its payload.
TENURE_INTERNAL_FAST void* BeginObject(Granule at, const TypeInfo& type) {
  const auto [first_payload, starts] = port::LoadPair(heap_state.first_payload, heap_state.starts);
  auto* const payload = reinterpret_cast<const TypeInfo**>(first_payload + at * kGranuleBytes);
  starts[at / kBitsPerUnit] |= BitFor(at);
  payload[-1] = &type;
  if (payload == nullptr) __builtin_unreachable();
  return payload;
}

/// The same as `AllocateSlowly` for a `T` or a `T[]`, but inline while the nursery's run has room.
template <typename T>
TENURE_INTERNAL_FAST void* Allocate(std::size_t granules, IfFull if_full) {
  constexpr const TypeInfo& kType = kTypeInfo<T>;
  constexpr bool kIsSmall = !std::is_array_v<T> && GranulesFor(kType.size) <= kSmallGranules;
  const auto [at, limit] = port::LoadPair(heap_state.cursor, heap_state.limit);
  const Granule too_far_in_a_handler = Granule{port::ExceptionNumber()} << 22;
  if (kType.mobility != Mobility::kImmovable &&
      TENURE_INTERNAL_LIKELY(((at + granules) | too_far_in_a_handler) <= limit) &&
      TENURE_INTERNAL_LIKELY(kIsSmall || granules <= heap_state.largest_young)) {
    heap_state.cursor = at + granules;
    if constexpr (!std::is_trivially_destructible_v<std::remove_extent_t<T>>) {
      heap_state.young_destructible = &kType;
    }
    return BeginObject(at, kType);
  }
  return AllocateSlowly(kType, granules, if_full);
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ALLOCATE_HPP_

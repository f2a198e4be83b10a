#ifndef TENURE_INTERNAL_ALLOCATE_HPP_
#define TENURE_INTERNAL_ALLOCATE_HPP_

#include "tenure/internal/heap_state.hpp"
#include "tenure/internal/port.hpp"
#include "tenure/internal/type_info.hpp"

namespace tenure::internal {

enum class IfFull : bool { kGiveNull, kFault };

/// `largest_young` is never less, so allocating a type this small need not look at it.
inline constexpr std::size_t kSmallGranules = 8;

/// Makes every check, and collects if it must. Gives the payload, or null.
void* AllocateSlowly(const TypeInfo& type, std::size_t granules, IfFull if_full);

/// Turns an object whose constructor threw into plain bytes, so that no destructor runs on it.
void Abandon(void* payload) noexcept;

/// Starts an object at this granule, and gives its payload.
TENURE_INTERNAL_FAST void* BeginObject(Granule at, const TypeInfo& type) {
  auto* const header = reinterpret_cast<const TypeInfo**>(heap_state.base + at * kGranuleBytes);
  heap_state.starts[at / kBitsPerUnit] |= BitFor(at);
  *header = &type;
  void* const payload = header + 1;
  if (payload == nullptr) __builtin_unreachable();
  return payload;
}

/// The same as `AllocateSlowly`, but inline while the nursery's current run has room.
TENURE_INTERNAL_FAST void* Allocate(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  const bool is_small = __builtin_constant_p(granules) != 0 && granules <= kSmallGranules;
  const Granule at = heap_state.cursor;
  if (TENURE_INTERNAL_LIKELY(at + granules <= heap_state.limit && !port::InInterrupt() &&
                             type.mobility != Mobility::kImmovable &&
                             (is_small || granules <= heap_state.largest_young))) {
    heap_state.cursor = at + granules;
    return BeginObject(at, type);
  }
  return AllocateSlowly(type, granules, if_full);
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ALLOCATE_HPP_

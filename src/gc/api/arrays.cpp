// Allocation by a `TypeInfo` that is known only at run time, and with extra alignment.

#include "../memory/mode.hpp"
#include "../memory/object.hpp"
#include "../memory/space.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure::internal {
namespace {

TENURE_INLINE std::size_t GranulesOfArray(const TypeInfo& type, std::size_t capacity) {
  std::size_t bytes = capacity * type.size;
  const bool may_overflow = ((capacity | type.size) >> 15) != 0;
  if (may_overflow && std::uint64_t{Min(capacity, kTooManyBytes)} * type.size >= kTooManyBytes) {
    bytes = kTooManyBytes;
  }
  return GranulesFor(type.elements_offset + bytes);
}

TENURE_INLINE void* AllocateAs(const TypeInfo& type, std::size_t granules, IfFull if_full) {
  Granule at{};
  if (!TENURE_INTERNAL_LIKELY(type.mobility < Mobility::kImmovable)) {
    return AllocateAligned(type, granules, std::size_t{1} << type.alignment_log2, if_full);
  }
  if (granules > fast_path.largest_young || !Bump(granules, at)) {
    return AllocateSlowly(type, granules, if_full);
  }
  fast_path.young_destructible |= reinterpret_cast<Word>(type.destroy);
  return BeginObject(at, type);
}

}  // namespace

// It takes enough for any placement, and gives back what is left on both sides.
void* AllocateAligned(const TypeInfo& type, std::size_t granules, std::size_t alignment,
                      IfFull if_full) {
  const std::size_t slack = (alignment - 1) / kGranuleBytes;
  void* const payload = AllocateSlowly(type, granules + slack, if_full);
  if (payload == nullptr || slack == 0) return payload;

  const Granule first = arena.GranuleOf(AddressOf(payload));
  const Granule end = first + (granules + slack);
  const Word elements = AddressOf(payload) + type.elements_offset;
  const Granule start = first + ((0 - elements) & (alignment - 1)) / kGranuleBytes;
  arena.starts().Clear(first);
  if (first != start) collector.mode().give_back(first, start);
  if (start + granules != end) collector.mode().give_back(start + granules, end);
  space.CloseRun();
  return BeginObject(start, type);
}

void* AllocateObject(const TypeInfo& type, IfFull if_full) {
  return AllocateAs(type, GranulesFor(type.size), if_full);
}

void* AllocateArray(const TypeInfo& type, std::size_t capacity, IfFull if_full) {
  void* const payload = AllocateAs(type, GranulesOfArray(type, capacity), if_full);
  if (payload != nullptr) *static_cast<AnyWord*>(payload) = capacity;
  return payload;
}

bool TryGrowArray(void* payload, std::size_t capacity) noexcept {
  const Object object(static_cast<AnyWord*>(payload) - 1);
  const Granule start = arena.GranuleOf(AddressOf(payload));
  const std::size_t size = object.granules();
  if (start + size != fast_path.cursor || fast_path.cursor == fast_path.limit) return false;
  if (arena.marks().Test(start + (size - 1))) return false;  // The new part would not be marked.

  const std::size_t grown = GranulesOfArray(object.type(), capacity);
  Granule at{};
  if (grown > arena.granules() || !Bump(grown - size, at)) return false;
  *object.payload() = capacity;
  return true;
}

}  // namespace tenure::internal

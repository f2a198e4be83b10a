// The figures are worked out on demand, so that allocation keeps no counts for them.

#include "../default/generations.hpp"
#include "../destructors/reserve.hpp"
#include "../memory/mode.hpp"
#include "../memory/space.hpp"
#include "../roots/ram.hpp"
#include "../roots/root_supply.hpp"
#include "../trace/copier.hpp"
#include "../trace/sweeper.hpp"
#include "tenure/gc/control.hpp"

namespace tenure {

using namespace internal;

namespace {

bool IsThePrograms(const Object& object) {
  return !RootSupply::IsSegment(object) && &object.type() != &kScratchType &&
         !object.Has(Object::kDestroyed);
}

// Between sweeps, the heap's own objects are few and known.
std::size_t CountObjects() {
  if (sweeper.ordering() == nullptr) {
    return arena.starts().Count(Granule{0}, arena.end()) - root_supply.CountSegments() -
           (reserve.is_held() ? 1 : 0);
  }
  std::size_t count = 0;
  arena.starts().ForEach(Granule{0}, arena.end(), [&count](Granule start) {
    if (IsThePrograms(Object(start))) ++count;
  });
  return count;
}

}  // namespace

int GC::GetGeneration(const PointerBase& pointer) noexcept {
  if (!pointer) return -1;
  const Granule at = arena.GranuleOf(Access::SlotOf(pointer).value());
  return arena.marks().Test(at) && !space.IsUnrecorded(at) ? 1 : 0;
}

std::size_t GC::GetTotalBytesAllocated() noexcept {
  std::size_t total = 0;
  arena.starts().ForEach(Granule{0}, arena.end(), [&total](Granule start) {
    const Object object(start);
    const TypeInfo& type = object.type();
    if (type.mobility == Mobility::kOwnLines) {
      total += object.payload()[type.elements_offset / 2 / kWordBytes] * type.size;
    } else if (IsThePrograms(object)) {
      total += object.payload_bytes() - type.elements_offset;
    }
  });
  return total;
}

std::size_t GC::GetFreeBytes() noexcept { return space.ReadFree() * kGranuleBytes; }

HeapStats GC::GetStats() noexcept {
  if (!arena.exists()) return {};
  space.Record();
  const std::size_t largest = arena.LargestGap().size();
  const std::size_t used = space.used() - space.borrowed();
  const std::size_t old = Min(space.old() - space.borrowed(), used);
  const std::size_t young = used - old;
  const std::size_t young_capacity = Min(Max(generations.room(), young), arena.granules() - old);
  const std::size_t full = collector.count(Scope::kFull);

  HeapStats stats{};
  stats.objects = CountObjects();
  stats.used_bytes = used * kGranuleBytes;
  stats.peak_bytes = space.peak() * kGranuleBytes;
  stats.free_bytes = (arena.granules() - used) * kGranuleBytes;
  stats.largest_free_bytes = largest != 0 ? (largest - 1) * kGranuleBytes : 0;
  stats.generations[0] = {young * kGranuleBytes, young_capacity * kGranuleBytes,
                          collector.count(Scope::kYoung) + full};
  stats.generations[1] = {old * kGranuleBytes, (arena.granules() - young_capacity) * kGranuleBytes,
                          full};
  stats.overruns = collector.overruns();
  stats.searched_bytes = SearchedBytes();
  stats.held = copier.held();
  return stats;
}

}  // namespace tenure

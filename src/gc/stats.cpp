// The figures are worked out on demand, so that allocation keeps no counts for them.

#include "space.hpp"
#include "tenure/gc/control.hpp"

namespace tenure {

using namespace internal;

int GC::GetGeneration(const PointerBase& pointer) noexcept {
  if (!pointer) return -1;
  return Nursery().Contains(GranuleOf(Access::SlotOf(pointer).value())) ? 0 : 1;
}

std::size_t GC::GetTotalBytesAllocated() noexcept {
  RecordAllocations();
  std::size_t total = 0;
  Starts().ForEach(0, ArenaEnd(), [&total](Granule start) {
    const Object object(start);
    if (Live().Test(start)) total += object.payload_bytes() - object.type().elements_offset;
  });
  return total;
}

HeapStats GC::GetStats() noexcept {
  if (heap_state.words == 0) return {};
  RecordAllocations();
  const HeapState& heap = heap_state;
  std::size_t largest = 0;
  for (Granule at = 0; (at = FindFree(at, ArenaEnd(), largest + 1)) != kNowhere; at += largest) {
    largest = Live().NextSet(at, ArenaEnd()) - at;
  }
  const std::size_t young_used = Live().Count(heap.nursery, ArenaEnd());

  HeapStats stats{};
  stats.objects = Starts().Count(0, ArenaEnd());
  stats.used_bytes = heap.used * kGranuleBytes;
  stats.peak_bytes = heap.peak * kGranuleBytes;
  stats.free_bytes = (ArenaEnd() - heap.used) * kGranuleBytes;
  stats.largest_free_bytes = largest != 0 ? (largest - 1) * kGranuleBytes : 0;
  stats.generations[0] = {young_used * kGranuleBytes, Nursery().size() * kGranuleBytes,
                          heap.collections[0]};
  stats.generations[1] = {(heap.used - young_used) * kGranuleBytes, heap.nursery * kGranuleBytes,
                          heap.collections[1]};
  return stats;
}

}  // namespace tenure

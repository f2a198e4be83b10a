// The kinds of heap, chosen at run time, so that one binary tests them all.

#ifndef TENURE_TESTS_GC_HEAP_KIND_HPP_
#define TENURE_TESTS_GC_HEAP_KIND_HPP_

#include <cstddef>

#include "tenure/gc.hpp"

namespace gc_test {

enum class HeapKind { kDefault, kRealTime };

inline constexpr HeapKind kHeapKinds[] = {HeapKind::kDefault, HeapKind::kRealTime};

/// The shortest pause that the manual allows. It gives a program the most steps to come between.
#if defined(__thumb__) && !defined(__thumb2__)
inline constexpr tenure::RealTime kShortestPause{4'840};
#else
inline constexpr tenure::RealTime kShortestPause{2'500};
#endif

template <std::size_t Bytes>
tenure::Heap<Bytes> NewHeapOfKind(HeapKind kind, tenure::HeapOptions options = {}) {
  if (kind == HeapKind::kRealTime) return tenure::Heap<Bytes>(kShortestPause, options);
  return tenure::Heap<Bytes>(options);
}

inline tenure::RegionHeap NewRegionHeapOfKind(HeapKind kind, void* begin, std::size_t bytes,
                                              tenure::HeapOptions options = {}) {
  if (kind == HeapKind::kRealTime) return tenure::RegionHeap(kShortestPause, begin, bytes, options);
  return tenure::RegionHeap(begin, bytes, options);
}

/// Makes `GC::Step` begin a real-time cycle, however little garbage there is: it drops a reference,
/// and outwaits any rest. Gives false if the heap has no room for an object to drop.
inline bool BeginIdleCycle() {
  {
    const tenure::NoCollectScope scope;
    if (!tenure::Pin(tenure::TryMake<char>())) return false;
  }
  while (!tenure::GC::Step()) {
  }
  return true;
}

}  // namespace gc_test

#endif  // TENURE_TESTS_GC_HEAP_KIND_HPP_

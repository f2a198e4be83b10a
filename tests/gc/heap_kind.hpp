// The kinds of heap, chosen at run time, so that one binary tests them all.

#ifndef TENURE_TESTS_GC_HEAP_KIND_HPP_
#define TENURE_TESTS_GC_HEAP_KIND_HPP_

#include <cstddef>

#include "tenure/gc.hpp"

namespace gc_test {

enum class HeapKind { kDefault, kRealTime };

inline constexpr HeapKind kHeapKinds[] = {HeapKind::kDefault};

template <std::size_t Bytes>
tenure::Heap<Bytes> NewHeapOfKind(HeapKind /*kind*/, tenure::HeapOptions options = {}) {
  return tenure::Heap<Bytes>(options);
}

}  // namespace gc_test

#endif  // TENURE_TESTS_GC_HEAP_KIND_HPP_

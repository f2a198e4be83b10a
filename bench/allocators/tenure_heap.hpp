// The heap of an image that runs on Tenure.

#ifndef TENURE_BENCH_ALLOCATORS_TENURE_HEAP_HPP_
#define TENURE_BENCH_ALLOCATORS_TENURE_HEAP_HPP_

#include "../harness.hpp"
#include "tenure/gc.hpp"

namespace bench {

/// Makes a heap that is never destroyed. One file of heaps/ defines this.
void OpenHeap(void* ram, std::size_t bytes, tenure::HeapOptions options);

/// Collects, and notes how much is live. The most is reported as `live`.
void TakeCensus();

/// Gives false if at most 2% and 64 bytes more are live than at any census. It may collect.
bool MayBeAtNewPeak();

class Allocator {
 public:
  explicit Allocator(std::size_t largest_object);
  ~Allocator();

 private:
  struct Filler;
  tenure::Pointer<tenure::Pointer<Filler>[]> filler_;
};

}  // namespace bench

#endif  // TENURE_BENCH_ALLOCATORS_TENURE_HEAP_HPP_

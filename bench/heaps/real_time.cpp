#include "../allocators/tenure_heap.hpp"
#include "tenure/no_destructor.hpp"

namespace bench {

void OpenHeap(void* ram, std::size_t bytes, tenure::HeapOptions options) {
  static const tenure::NoDestructor<tenure::RegionHeap> heap(
      ram, bytes, tenure::RealTime{request.pause}, options);
}

}  // namespace bench

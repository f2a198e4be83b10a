#include "../allocators/tenure_heap.hpp"
#include "tenure/no_destructor.hpp"

namespace bench {

void OpenHeap(void* ram, std::size_t bytes, tenure::HeapOptions options) {
#if __has_include("tenure/internal/heap_state.hpp")
  tenure::internal::CreateHeap(ram, bytes, options.nursery_bytes, options.root_bytes);
#else
  static const tenure::NoDestructor<tenure::RegionHeap> heap(ram, bytes, options);
#endif
}

std::size_t CountOverruns() { return 0; }

}  // namespace bench

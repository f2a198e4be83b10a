#include <cstdlib>

#include "c_heap.hpp"

namespace bench {

inline void* Allocate(std::size_t bytes) { return operator new(bytes); }
// A nothrow `new` would call the new-handler. Inlined, GCC would warn that `delete` frees this.
[[gnu::noinline]] inline void* TryAllocate(std::size_t bytes) { return std::malloc(bytes); }
inline void Free(void* block) { operator delete(block); }

}  // namespace bench

#include "owning.hpp"

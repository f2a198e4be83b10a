#include <cstdlib>

#include "c_heap.hpp"

namespace bench {

inline void* Allocate(std::size_t bytes) { return operator new(bytes); }
inline void* TryAllocate(std::size_t bytes) { return std::malloc(bytes); }
inline void Free(void* block) { operator delete(block); }

}  // namespace bench

#include "owning.hpp"

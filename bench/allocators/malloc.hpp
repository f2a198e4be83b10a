#include <cstdlib>

#include "c_heap.hpp"

namespace bench {

inline void* Allocate(std::size_t bytes) { return std::malloc(bytes); }
inline void Free(void* block) { std::free(block); }

}  // namespace bench

#ifndef TENURE_INTERNAL_ATEXIT_POOL_HPP_
#define TENURE_INTERNAL_ATEXIT_POOL_HPP_

#include <cstddef>

#include "tenure/internal/standard.hpp"

namespace tenure::internal {

struct AtexitEntry {
  void (*handler)(void*);
  void* argument;
  const void* module;
};

struct AtexitPool {
  AtexitEntry* entries;
  std::size_t capacity;
};

}  // namespace tenure::internal

/// Defined by TENURE_ATEXIT_POOL, or else weakly by the library. The audit tool and the GDB script
/// find the pool by this name.
extern "C" const tenure::internal::AtexitPool tenure_atexit_pool;

#endif  // TENURE_INTERNAL_ATEXIT_POOL_HPP_

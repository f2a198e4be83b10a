// Confines the C library's heap to the requested RAM.

#ifndef TENURE_BENCH_ALLOCATORS_C_HEAP_HPP_
#define TENURE_BENCH_ALLOCATORS_C_HEAP_HPP_

#include <cstddef>
#include <new>

#include "../harness.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier,misc-definitions-in-headers)
extern "C" [[gnu::used]] void* _sbrk(std::ptrdiff_t increment) {
  alignas(4096) static char ram[65536];  // newlib grows its heap to a page boundary.
  static std::size_t used = 0;
  const std::size_t wanted = used + static_cast<std::size_t>(increment);
  if (wanted > bench::request.ram_bytes) return reinterpret_cast<void*>(-1);
  char* const result = ram + used;
  used = wanted;
  return result;
}

namespace bench {

struct Allocator {
  explicit Allocator(std::size_t /*largest_object*/) { std::set_new_handler(OutOfMemory); }
};

}  // namespace bench

#endif  // TENURE_BENCH_ALLOCATORS_C_HEAP_HPP_

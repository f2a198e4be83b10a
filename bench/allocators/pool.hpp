// A free list of equal blocks, each as large as the workload's largest object.

#include <cstddef>
#include <utility>

#include "../harness.hpp"

namespace bench {

struct Block {
  Block* next;
};
inline Block* free_blocks = nullptr;
inline std::size_t block_bytes = 0;

inline void Free(void* block) {
  static_cast<Block*>(block)->next = std::exchange(free_blocks, static_cast<Block*>(block));
}

inline void* Allocate(std::size_t /*bytes*/) {
  if (free_blocks == nullptr) OutOfMemory();
  return std::exchange(free_blocks, free_blocks->next);
}

inline void* TryAllocate(std::size_t bytes) {
  return bytes <= block_bytes && free_blocks != nullptr ? Allocate(bytes) : nullptr;
}

struct Allocator {
  explicit Allocator(std::size_t largest_object) {
    alignas(8) static char ram[65536];
    block_bytes = largest_object;
    for (std::size_t at = 0; at + block_bytes <= request.ram_bytes; at += block_bytes)
      Free(ram + at);
  }
};

}  // namespace bench

#include "owning.hpp"

#include "malloc_blocks.hpp"

#ifdef __linux__

#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

#include <cstddef>

#include "unchecked.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
// UndefinedBehaviorSanitizer has the second too, but leaves `malloc` alone.
[[gnu::weak]] std::size_t __sanitizer_get_allocated_size(const volatile void* block);
[[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(void (*made)(const volatile void*,
                                                                         std::size_t),
                                                            void (*freed)(const volatile void*));
}
// NOLINTEND(bugprone-reserved-identifier)

namespace tenure::internal::port {
namespace {

using Word = std::uintptr_t;
using BlockNumber = std::uint32_t;  // From 1. Zero is no block.

constexpr BlockNumber kMostBlocks = 1U << 22;
constexpr std::size_t kBuckets = 65'521;

// The blocks are packed, so that a search is quick, and chained by address, so that `free` is.
struct BlockTable {
  struct {
    Word begin, end;
    BlockNumber next;
  } blocks[kMostBlocks + 1];
  BlockNumber buckets[kBuckets];
  BlockNumber count;
  bool has_overflowed;
};

// It has a mapping of its own, where neither the search nor LeakSanitizer takes it for pointers.
BlockTable* block_table = nullptr;
bool is_table_locked = false;

// ThreadSanitizer must not see this lock, which would order all threads and so hide their races.
TENURE_UNCHECKED void LockTable() {
  while (__atomic_test_and_set(&is_table_locked, __ATOMIC_ACQUIRE)) sched_yield();
}
TENURE_UNCHECKED void UnlockTable() { __atomic_clear(&is_table_locked, __ATOMIC_RELEASE); }

// The link that has the number of the block at `begin`, or the zero that ends its chain.
TENURE_UNCHECKED BlockNumber* LinkTo(Word begin) {
  BlockNumber* link = &block_table->buckets[begin % kBuckets];
  while (*link != 0 && block_table->blocks[*link].begin != begin) {
    link = &block_table->blocks[*link].next;
  }
  return link;
}

TENURE_UNCHECKED void OnMalloc(const volatile void* block, std::size_t bytes) {
  const auto begin = reinterpret_cast<Word>(block);
  if (begin == 0 || bytes < sizeof(Word)) return;
  LockTable();
  BlockTable& table = *block_table;
  BlockNumber* const link = LinkTo(begin);
  if (*link == 0 && table.count != kMostBlocks) {
    *link = ++table.count;
    table.blocks[*link].next = 0;
  }
  if (*link == 0) table.has_overflowed = true;
  table.blocks[*link].begin = begin;
  table.blocks[*link].end = begin + bytes;
  UnlockTable();
}

TENURE_UNCHECKED void OnFree(const volatile void* block) {
  LockTable();
  BlockTable& table = *block_table;
  BlockNumber* const link = LinkTo(reinterpret_cast<Word>(block));
  if (const BlockNumber freed = *link; freed != 0) {
    *link = table.blocks[freed].next;
    if (const BlockNumber last = table.count--; last != freed) {
      *LinkTo(table.blocks[last].begin) = freed;
      table.blocks[freed].begin = table.blocks[last].begin;
      table.blocks[freed].end = table.blocks[last].end;
      table.blocks[freed].next = table.blocks[last].next;
    }
  }
  UnlockTable();
}

// Ahead of the program's own constructors.
[[gnu::constructor(101)]] void WatchMalloc() {
  if (SanitizerAddress() == 0 || __sanitizer_install_malloc_and_free_hooks == nullptr) return;
  void* const memory = mmap(nullptr, sizeof(BlockTable), PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) return;
  block_table = static_cast<BlockTable*>(memory);
  if (__sanitizer_install_malloc_and_free_hooks(OnMalloc, OnFree) == 0) block_table = nullptr;
  pthread_atfork(LockTable, UnlockTable, UnlockTable);
}

}  // namespace

[[gnu::weak]] Word SanitizerAddress() {
  return reinterpret_cast<Word>(__sanitizer_get_allocated_size);
}

[[gnu::weak]] TENURE_UNCHECKED bool ForEachMallocBlock(Visitor visit, Word context) {
  if (block_table == nullptr) return false;
  LockTable();
  for (BlockNumber i = 1; i <= block_table->count; ++i) {
    visit(block_table->blocks[i].begin, block_table->blocks[i].end, context);
  }
  const bool is_complete = !block_table->has_overflowed;
  UnlockTable();
  return is_complete;
}

}  // namespace tenure::internal::port

#endif

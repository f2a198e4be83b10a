// How large the heap's own tables are. No choice here affects what a program may rely on.

#ifndef TENURE_SRC_GC_MEMORY_TABLE_SIZES_HPP_
#define TENURE_SRC_GC_MEMORY_TABLE_SIZES_HPP_

#include "bitmap.hpp"

namespace tenure::internal::table_sizes {

/// By default the table's first segment is under 1% of the heap, and has room for a few frames and
/// statics even in the smallest.
constexpr std::size_t RootPages(std::size_t heap_bytes, std::size_t root_bytes) {
  return root_bytes != 0 ? (root_bytes - 1) / (2 * kWordBytes) + 1 : 10 + heap_bytes / 2048;
}

/// The buckets never grow. A table that may has them in about 0.2% of the heap. One that may not
/// has two to four pages in each when it is full.
constexpr std::size_t RootBuckets(std::size_t heap_bytes, std::size_t root_bytes) {
  return root_bytes != 0 ? RootPages(heap_bytes, root_bytes) / 4 : heap_bytes / 2048;
}

/// What is kept for the roots that appear before the next allocation can collect.
constexpr std::size_t SpareRootPages(std::size_t pages) { return (pages + 3) / 4; }

/// A further segment never moves, so it is small. Its header is still under a tenth of it.
inline constexpr std::size_t kSegmentPages = 32;

/// A table that is growing asks for a collection while there is still room for about two more.
constexpr bool IsShortOfRoomForRoots(std::size_t free) { return free < 4 * kSegmentPages; }

/// The worklist's stack takes the depth of a balanced tree that fills the heap. Anything deeper is
/// likely to be a list, for which no size would do.
constexpr std::size_t WorklistBatches(std::size_t heap_bytes) {
  return Min<std::size_t>(4 + heap_bytes / 4096, 48);
}

}  // namespace tenure::internal::table_sizes

#endif  // TENURE_SRC_GC_MEMORY_TABLE_SIZES_HPP_

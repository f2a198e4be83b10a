// Asking for collections, preventing them, and looking at the heap.

#ifndef TENURE_GC_CONTROL_HPP_
#define TENURE_GC_CONTROL_HPP_

#include <cstddef>

#include "tenure/internal/slot.hpp"

namespace tenure {

/// Bytes count objects with their headers and padding. Dead objects count until they are collected.
struct HeapStats {
  struct Generation {
    std::size_t used_bytes;
    std::size_t capacity_bytes;
    std::size_t collections;  // Those that included this generation.
  };

  std::size_t objects;
  std::size_t used_bytes;
  std::size_t peak_bytes;
  std::size_t free_bytes;
  std::size_t largest_free_bytes;  // The longest byte array that fits without a collection.
  Generation generations[2];
};

class GC {
 public:
  GC() = delete;

  /// Destroys every unreachable object and compacts the rest. Linear in the heap's size, and
  /// repeated while destructors release Pointers.
  static void Collect() noexcept { Collect(GetMaxGeneration()); }

  /// Collects generations 0, the youngest, to `generation`, which is clamped to those that exist.
  /// The work for generation 0 does not depend on the older objects.
  static void Collect(int generation) noexcept;

  static constexpr int GetGenerationCount() noexcept { return 2; }
  static constexpr int GetMaxGeneration() noexcept { return GetGenerationCount() - 1; }

  /// The generation that holds the object, or -1 for null.
  static int GetGeneration(const internal::PointerBase& pointer) noexcept;

  /// The sum of `sizeof` over the objects not yet collected. Linear in their number.
  static std::size_t GetTotalBytesAllocated() noexcept;

  /// All zero without a heap. Linear in the heap's size.
  static HeapStats GetStats() noexcept;

  /// Checks every invariant, and gives true if they hold. Linear in the heap's size.
  static bool Verify() noexcept;

  /// While on, every allocation collects, moves all that can move, and fills what is vacated with
  /// 0xDB, which exposes most missing `Pin`s. It ends with the `Heap`.
  static void SetStress(bool on) noexcept;
};

/// While one exists, nothing moves or is destroyed: allocation takes what is free, and
/// `GC::Collect` is `kCollectForbidden`.
class [[nodiscard]] NoCollectScope {
 public:
  NoCollectScope() noexcept { ++internal::heap_state.users.no_collect_scopes; }
  NoCollectScope(const NoCollectScope&) = delete;
  NoCollectScope& operator=(const NoCollectScope&) = delete;
  ~NoCollectScope() { --internal::heap_state.users.no_collect_scopes; }
};

}  // namespace tenure

#endif  // TENURE_GC_CONTROL_HPP_

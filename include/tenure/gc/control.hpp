// Asking for collections, preventing them, and looking at the heap.

#ifndef TENURE_GC_CONTROL_HPP_
#define TENURE_GC_CONTROL_HPP_

#include <cstddef>

#include "tenure/internal/slot.hpp"
#include "tenure/internal/use.hpp"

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
  std::size_t overruns = 0;  // Allocations that had to exceed a `RealTime` heap's pause.

  /// The RAM outside the heap that is searched for raw pointers before objects move. Zero means
  /// that it could not be found, so that nothing can move: see `RamRange`.
  std::size_t searched_bytes = 0;
  std::size_t held = 0;  // How many objects the last copy had to leave in place.
};

class GC {
 public:
  GC() = delete;

  /// Destroys every unreachable object and compacts the rest. Linear in the heap and the RAM
  /// that is searched, and repeated while destructors release Pointers.
  static void Collect() noexcept { Collect(GetMaxGeneration()); }

  /// Collects generations 0, the youngest, to `generation`, which is clamped to those that exist.
  /// For generation 0 it marks no older object. The default heap then evacuates the survivors, if
  /// there are any, and for that it searches all RAM.
  static void Collect(int generation) noexcept;

  /// Does one step of a `RealTime` heap's work, and gives whether there is more. The default heap
  /// instead does a full collection, if an object was made or a Pointer dropped since the last, and
  /// gives false. Inside a `NoCollectScope` it does nothing.
  static bool Step() noexcept;

  static constexpr int GetGenerationCount() noexcept { return 2; }
  static constexpr int GetMaxGeneration() noexcept { return GetGenerationCount() - 1; }

  /// The generation that holds the object, or -1 for null.
  static int GetGeneration(const internal::PointerBase& pointer) noexcept;

  /// The sum of `sizeof` over the objects not yet collected. Linear in their number.
  static std::size_t GetTotalBytesAllocated() noexcept;

  /// All zero without a heap. Linear in the heap's size.
  static HeapStats GetStats() noexcept;

  /// `GetStats().free_bytes` in constant time. Any task or handler may call it, with no lock.
  static std::size_t GetFreeBytes() noexcept;

  /// Checks every invariant, and gives true if they hold. Linear in the heap's size.
  static bool Verify() noexcept;

  /// While on, one allocation in `every` collects, moves all that can move, and fills what is
  /// vacated with 0xDB, which exposes most missing `Pin`s. A `Pointer` in RAM that is not searched
  /// is then `kUnsearchedRam`. Stress ends with the `Heap`. An `every` of zero is
  /// `kBadHeapOptions`.
  static void SetStress(bool on, std::size_t every = 1) noexcept;
};

/// While one exists, nothing moves or is destroyed: allocation takes what is free, and
/// `GC::Collect` is `kCollectForbidden`.
class [[nodiscard]] NoCollectScope : internal::ScopedLink {
 public:
  NoCollectScope() noexcept : ScopedLink(internal::fast_path.no_collect_scopes) {}
  NoCollectScope(const NoCollectScope&) = delete;
  NoCollectScope& operator=(const NoCollectScope&) = delete;
  ~NoCollectScope() { Leave<&internal::FastPath::no_collect_scopes>(); }
};

}  // namespace tenure

#endif  // TENURE_GC_CONTROL_HPP_

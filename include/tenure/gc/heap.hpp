#ifndef TENURE_GC_HEAP_HPP_
#define TENURE_GC_HEAP_HPP_

#include <cstddef>
#include <type_traits>

#include "tenure/internal/real_time_checks.hpp"

namespace tenure {

/// Zero picks a default. Sizes that leave no room for objects are `kBadHeapOptions`.
struct HeapOptions {
  /// What is allocated between young collections, and so what bounds their pause. By default it
  /// is about a fifth of the heap, and takes most of the free memory while many objects survive.
  std::size_t nursery_bytes = 0;

  /// Fixes the size of the table of roots, which are the Pointers outside the heap. Allow two words
  /// for each aligned run of 32 words that holds a root; the table takes up to twice that from the
  /// heap. By default the table grows into the heap's free memory.
  std::size_t root_bytes = 0;
};

/// Makes a heap collect in steps. docs/real-time.md says how to size one.
struct RealTime {
  /// The most instructions in a step, apart from the program's destructors. A pause that is too
  /// short for any work is `kBadHeapOptions`.
  std::size_t pause;
};

namespace internal {

/// A `RealTime` argument is deduced, so that braces alone always mean `HeapOptions`.
template <typename Kind>
using IfRealTime = std::enable_if_t<std::is_same_v<Kind, RealTime>>;

inline constexpr std::size_t kSmallestHeap = 2048;
inline constexpr std::size_t kLargestHeap = std::size_t{16} << 20;

void CreateHeap(void* storage, std::size_t bytes, std::size_t nursery_bytes,
                std::size_t root_bytes) noexcept;
void CreateRealTimeHeap(void* storage, std::size_t bytes, std::size_t pause,
                        const HeapOptions& options) noexcept;
void DestroyHeap() noexcept;

/// Faults unless a heap can live in these bytes.
void CheckRegion(void* begin, std::size_t bytes) noexcept;

/// Looks for the main stack's base, which can be confirmed only from near it.
bool FindMainStack() noexcept;

struct MainStackFinder {
  MainStackFinder() noexcept { FindMainStack(); }
};

/// Does that before the program's own initialisers, in programs that have a `Heap` and no others.
template <typename = void>
[[gnu::init_priority(101)]] inline const MainStackFinder main_stack_finder;

}  // namespace internal

/// The collected heap. `Bytes` includes all of its bookkeeping, apart from some static variables.
/// Constructing a second heap while this one exists is `kSecondHeap`.
template <std::size_t Bytes>
class Heap {
  static_assert(Bytes >= internal::kSmallestHeap,
                "This Heap is too small to work: give it at least 2048 bytes");
  static_assert(Bytes <= internal::kLargestHeap, "This Heap is too large: give it at most 16 MiB");

 public:
  Heap() noexcept : Heap(HeapOptions{}) {}
  explicit Heap(HeapOptions options) noexcept {
    static_cast<void>(&internal::main_stack_finder<>);
    internal::CreateHeap(storage_, Bytes, options.nursery_bytes, options.root_bytes);
  }
  template <typename Kind, typename = internal::IfRealTime<Kind>>
  explicit Heap(Kind real_time, HeapOptions options = {}) noexcept {
    static_cast<void>(&internal::main_stack_finder<>);
    internal::port::OfferTable<&internal::kRealTimeChecks>();
    internal::CreateRealTimeHeap(storage_, Bytes, real_time.pause, options);
  }
  Heap(const Heap&) = delete;             // There is one heap at a time: pass a reference.
  Heap& operator=(const Heap&) = delete;  // There is one heap at a time: pass a reference.

  /// Nulls every remaining Pointer and destroys every object. A `Pin` that is still set then is
  /// `kPinOutlivesHeap`.
  ~Heap() { internal::DestroyHeap(); }

 private:
  alignas(2 * sizeof(void*)) unsigned char storage_[Bytes];
};

/// A `Heap` in memory that is found at run time, and that must outlast it. Any alignment will do. A
/// null region, or a size that `Heap` would refuse, is `kBadHeapOptions`.
class RegionHeap {
 public:
  // These are templates so that only a program that calls one looks for its main stack.
  template <typename Void = void>
  RegionHeap(void* begin, std::size_t bytes, HeapOptions options = {}) noexcept {
    static_cast<void>(&internal::main_stack_finder<Void>);
    internal::CheckRegion(begin, bytes);
    internal::CreateHeap(begin, bytes, options.nursery_bytes, options.root_bytes);
  }
  template <typename Kind, typename Void = internal::IfRealTime<Kind>>
  RegionHeap(void* begin, std::size_t bytes, Kind real_time, HeapOptions options = {}) noexcept {
    static_cast<void>(&internal::main_stack_finder<Void>);
    internal::CheckRegion(begin, bytes);
    internal::port::OfferTable<&internal::kRealTimeChecks>();
    internal::CreateRealTimeHeap(begin, bytes, real_time.pause, options);
  }

  /// `RealTime` may also come before the region.
  template <typename Kind, typename = internal::IfRealTime<Kind>>
  RegionHeap(Kind real_time, void* begin, std::size_t bytes, HeapOptions options = {}) noexcept
      : RegionHeap(begin, bytes, real_time, options) {}

  RegionHeap(const RegionHeap&) = delete;             // There is one heap at a time.
  RegionHeap& operator=(const RegionHeap&) = delete;  // There is one heap at a time.
  ~RegionHeap() { internal::DestroyHeap(); }
};

}  // namespace tenure

#endif  // TENURE_GC_HEAP_HPP_

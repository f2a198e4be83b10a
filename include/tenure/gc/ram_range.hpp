// Corrects the heap's idea of where the program keeps raw pointers.

#ifndef TENURE_GC_RAM_RANGE_HPP_
#define TENURE_GC_RAM_RANGE_HPP_

#include <cstddef>
#include <cstdint>

namespace tenure {
namespace internal {
class RamRanges;
}

/// Before it moves anything, the heap searches static data, `malloc`'s memory, the stacks and its
/// own objects for raw pointers. A `RamRange` adds to that memory, or takes from it, for as long as
/// the `RamRange` exists:
///
///     tenure::RamRange sdram(kSdram, 1 << 20, tenure::RamRange::kHasPointers);
///     tenure::RamRange screen(pixels, sizeof pixels, tenure::RamRange::kNoPointers);
///
/// Ranges may overlap, and then `kNoPointers` wins. They may be made before or after the heap, and
/// destroyed in any order. While tasks share the heap, do both inside `RunWithHeap`.
class RamRange {
 public:
  enum Kind : std::uint8_t {
    /// Never read: a frame buffer, a stack's guard, or ECC memory that has not been written.
    kNoPointers,
    /// Searched too: another bank of RAM.
    kHasPointers,
    /// Searched too, and a promise that the search now misses neither static data nor `malloc`'s
    /// memory. It lets objects move where the linker script or the allocator is an unknown one.
    kAllStatics,
  };

  RamRange(const volatile void* begin, std::size_t bytes, Kind kind) noexcept;
  RamRange(const RamRange&) = delete;
  RamRange& operator=(const RamRange&) = delete;
  ~RamRange();

 private:
  friend class internal::RamRanges;

  // Inverted, so that the search does not take the bounds for pointers to objects.
  std::uintptr_t inverted_begin_, inverted_end_;
  Kind kind_;
  mutable const RamRange* next_;
};

}  // namespace tenure

#endif  // TENURE_GC_RAM_RANGE_HPP_

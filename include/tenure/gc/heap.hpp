#ifndef TENURE_GC_HEAP_HPP_
#define TENURE_GC_HEAP_HPP_

#include <cstddef>

namespace tenure {

/// Zero picks a default. Sizes that leave no room for objects are `kBadHeapOptions`.
struct HeapOptions {
  /// What is allocated between young collections, and so what bounds their pause. By default it
  /// is about a fifth of the heap, and takes most of the free memory while many objects survive.
  std::size_t nursery_bytes = 0;

  /// Room to record the Pointers outside the heap: two words for each aligned run of 32 words that
  /// holds any. The default is about 2% of the heap on a 32-bit core.
  std::size_t root_bytes = 0;
};

namespace internal {

void CreateHeap(void* storage, std::size_t bytes, std::size_t nursery_bytes,
                std::size_t root_bytes) noexcept;
void DestroyHeap() noexcept;

/// Looks for the main stack's base, which can be confirmed only from near it.
bool FindMainStack() noexcept;

struct MainStackFinder {
  MainStackFinder() noexcept { FindMainStack(); }
};

/// Does that before the program's own initialisers, in programs that have a `Heap` and no others.
template <typename = void>
[[gnu::init_priority(101)]] inline const MainStackFinder main_stack_finder;

}  // namespace internal

/// The collected heap, with all of its bookkeeping but one small static block. A second one while
/// this exists is `kSecondHeap`.
template <std::size_t Bytes>
class Heap {
  static_assert(Bytes >= 2048, "This Heap is too small to work: give it at least 2048 bytes");
  static_assert(Bytes <= std::size_t{16} << 20, "This Heap is too large: give it at most 16 MiB");

 public:
  Heap() noexcept : Heap(HeapOptions{}) {}
  explicit Heap(HeapOptions options) noexcept {
    static_cast<void>(&internal::main_stack_finder<>);
    internal::CreateHeap(storage_, Bytes, options.nursery_bytes, options.root_bytes);
  }
  Heap(const Heap&) = delete;             // There is one heap at a time: pass a reference.
  Heap& operator=(const Heap&) = delete;  // There is one heap at a time: pass a reference.

  /// Nulls every remaining Pointer and destroys every object. A `Pin` that is still set then is
  /// `kPinOutlivesHeap`.
  ~Heap() { internal::DestroyHeap(); }

 private:
  alignas(2 * sizeof(void*)) unsigned char storage_[Bytes];
};

}  // namespace tenure

#endif  // TENURE_GC_HEAP_HPP_

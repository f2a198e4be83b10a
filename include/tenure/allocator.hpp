// Memory that is freed by hand, from the heap's arena: for C libraries and `std::` containers.
// docs/allocator.md is the manual.

#ifndef TENURE_ALLOCATOR_HPP_
#define TENURE_ALLOCATOR_HPP_

#include <cstddef>

#include "tenure/internal/fail.hpp"
#include "tenure/internal/units.hpp"

namespace tenure {

// Each of these takes the heap by itself, so any task may call it, and so may a destructor. In a
// handler it is `kHeapInInterrupt`.

/// As `malloc`. The block is aligned to two words, never moves and is never collected. A `Pointer`
/// in it is a root. Gives null if there is no room, and a block of its own for zero bytes.
///
/// It takes constant time, unless it has to ask the heap for more memory: then it may collect, as
/// `Make` does. Without a heap it is `kNoHeap`.
[[nodiscard, gnu::alloc_size(1)]] void* Allocate(std::size_t bytes) noexcept;

/// As `realloc`. If there is no room it gives null and leaves the block as it was, which never
/// happens to a block that shrinks. With zero bytes it frees the block and gives null. `Pointer`s
/// move with the other bytes.
[[nodiscard, gnu::alloc_size(2)]] void* Reallocate(void* block, std::size_t bytes) noexcept;

/// As `free`. It never collects. Anything but null or a block that is in use is `kForeignPointer`,
/// except that it does nothing to a block whose heap has ended, until another heap begins.
void Free(void* block) noexcept;

/// The standard allocator over those functions. No room is `kOutOfMemory`, and then it halts.
template <typename T>
class Allocator {
 public:
  using value_type = T;

  constexpr Allocator() noexcept = default;
  template <typename U>
  constexpr Allocator(const Allocator<U>& /*other*/) noexcept {}

  [[nodiscard]] T* allocate(std::size_t count) const {
    static_assert(alignof(T) <= internal::kGranuleBytes,
                  "tenure::Allocator aligns to two words: use tenure::MakeArray for this type");
    constexpr std::size_t kBytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    void* const block =
        count <= (~std::size_t{0} / 2) / kBytes ? Allocate(count * kBytes) : nullptr;
    if (block == nullptr) internal::Fail(Fault::kOutOfMemory);
    return static_cast<T*>(block);
  }

  void deallocate(T* block, std::size_t /*count*/) const noexcept {
    Free(static_cast<void*>(block));
  }
};

template <typename T, typename U>
constexpr bool operator==(const Allocator<T>& /*a*/, const Allocator<U>& /*b*/) noexcept {
  return true;
}
template <typename T, typename U>
constexpr bool operator!=(const Allocator<T>& /*a*/, const Allocator<U>& /*b*/) noexcept {
  return false;
}

}  // namespace tenure

#endif  // TENURE_ALLOCATOR_HPP_

// As new.cpp, for over-aligned types. It is apart so that only their users need `memalign`.

#include <cstddef>
#include <cstdlib>
#include <new>

#include "allocation.hpp"

// newlib cannot link `aligned_alloc`.
extern "C" void* memalign(std::size_t alignment, std::size_t size);

namespace {

using tenure::internal::IsReplaced;

void* TryNew(std::size_t size, std::align_val_t alignment) {
  return tenure::internal::AllocateOrAskHandler(
      [=] { return memalign(static_cast<std::size_t>(alignment), size != 0 ? size : 1); });
}

void* New(std::size_t size, std::align_val_t alignment) asm("tenure_new_aligned");
void* New(std::size_t size, std::align_val_t alignment) {
  return tenure::internal::TerminateIfNull(TryNew(size, alignment));
}

void* NewArray(std::size_t size, std::align_val_t alignment) asm("tenure_new_aligned_array");
void* NewArray(std::size_t size, std::align_val_t alignment) {
  return operator new(size, alignment);
}

}  // namespace

[[gnu::used, gnu::weak, gnu::alias("tenure_new_aligned")]] void* operator new(
    std::size_t size, std::align_val_t alignment);
[[gnu::used, gnu::weak, gnu::alias("tenure_new_aligned_array")]] void* operator new[](
    std::size_t size, std::align_val_t alignment);

[[gnu::used, gnu::weak]] void* operator new(std::size_t size, std::align_val_t alignment,
                                            const std::nothrow_t& /*tag*/) noexcept {
  return IsReplaced(New, operator new) ? operator new(size, alignment) : TryNew(size, alignment);
}

[[gnu::used, gnu::weak]] void* operator new[](std::size_t size, std::align_val_t alignment,
                                              const std::nothrow_t& tag) noexcept {
  return IsReplaced(NewArray, operator new[]) ? operator new[](size, alignment)
                                              : operator new(size, alignment, tag);
}

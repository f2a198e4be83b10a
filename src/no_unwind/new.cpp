// The forms of `new` that take no alignment. They are weak, because a program may replace any.

#include <cstddef>
#include <new>

#include "allocation.hpp"

namespace {

using tenure::internal::IsReplaced;

void* TryNew(std::size_t size) {
  // A freestanding <cstdlib> does not declare `malloc`.
  return tenure::internal::AllocateOrAskHandler(
      [=] { return __builtin_malloc(size != 0 ? size : 1); });
}

void* New(std::size_t size) asm("tenure_new");
void* New(std::size_t size) { return tenure::internal::TerminateIfNull(TryNew(size)); }

void* NewArray(std::size_t size) asm("tenure_new_array");
void* NewArray(std::size_t size) { return operator new(size); }

}  // namespace

[[gnu::used, gnu::weak, gnu::alias("tenure_new")]] void* operator new(std::size_t size);
[[gnu::used, gnu::weak, gnu::alias("tenure_new_array")]] void* operator new[](std::size_t size);

[[gnu::used, gnu::weak]] void* operator new(std::size_t size,
                                            const std::nothrow_t& /*tag*/) noexcept {
  return IsReplaced(New, operator new) ? operator new(size) : TryNew(size);
}

[[gnu::used, gnu::weak]] void* operator new[](std::size_t size,
                                              const std::nothrow_t& tag) noexcept {
  return IsReplaced(NewArray, operator new[]) ? operator new[](size) : operator new(size, tag);
}

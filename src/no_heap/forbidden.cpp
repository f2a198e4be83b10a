// What cannot work without a heap becomes a link error: each of these calls a function that is
// never defined, and whose name is the message.
//
// As an archive member this file joins a link only when something refers to it. As a bare source it
// relies on --gc-sections; without that, leave it out, and the others still fail the link.

#include <cstddef>
#include <new>

namespace tenure::no_heap {

void* operator_new_is_forbidden_in_an_image_without_a_heap() noexcept;
void catch_is_forbidden_because_throw_needs_a_heap() noexcept;

}  // namespace tenure::no_heap

#define TENURE_FORBID(...)                                                          \
  [[gnu::used]] void* operator __VA_ARGS__ {                                        \
    return tenure::no_heap::operator_new_is_forbidden_in_an_image_without_a_heap(); \
  }

TENURE_FORBID(new(std::size_t))
TENURE_FORBID(new(std::size_t, std::align_val_t))
TENURE_FORBID(new(std::size_t, const std::nothrow_t&) noexcept)
TENURE_FORBID(new(std::size_t, std::align_val_t, const std::nothrow_t&) noexcept)
TENURE_FORBID(new[](std::size_t))
TENURE_FORBID(new[](std::size_t, std::align_val_t))
TENURE_FORBID(new[](std::size_t, const std::nothrow_t&) noexcept)
TENURE_FORBID(new[](std::size_t, std::align_val_t, const std::nothrow_t&) noexcept)

// A `throw` is `kTerminate`, which is right only while nothing could have caught it. This is the
// hook to forbid because clang also calls `__cxa_begin_catch` on its way to `std::terminate`.
extern "C" [[gnu::used]] void __cxa_end_catch() {
  tenure::no_heap::catch_is_forbidden_because_throw_needs_a_heap();
}

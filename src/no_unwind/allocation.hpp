// `new` without exceptions. The stock nothrow forms call the throwing ones and catch, so they would
// not link, and newlib-nano's abort where they should give null.

#ifndef TENURE_SRC_NO_UNWIND_ALLOCATION_HPP_
#define TENURE_SRC_NO_UNWIND_ALLOCATION_HPP_

#include <exception>
#include <new>

namespace tenure::internal {

/// Calls `allocate`, and the new handler after each failure. Null if there is no handler.
template <typename Allocate>
void* AllocateOrAskHandler(Allocate allocate) {
  for (;;) {
    if (void* const memory = allocate()) return memory;
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) return nullptr;
    handler();
  }
}

/// As an uncaught `bad_alloc` would.
inline void* TerminateIfNull(void* memory) {
  if (memory == nullptr) std::terminate();
  return memory;
}

/// Whether the program has its own version of a weak operator. A nothrow form must then call that,
/// or its memory would reach the program's `operator delete` from another allocator.
template <typename... Parameters>
bool IsReplaced(void* (*ours)(Parameters...), void* (*linked)(Parameters...)) {
  void* (*volatile address)(Parameters...) = linked;  // A compiler may take two names to differ.
  return address != ours;
}

}  // namespace tenure::internal

#endif  // TENURE_SRC_NO_UNWIND_ALLOCATION_HPP_

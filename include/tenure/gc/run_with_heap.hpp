#ifndef TENURE_GC_RUN_WITH_HEAP_HPP_
#define TENURE_GC_RUN_WITH_HEAP_HPP_

#include <utility>

#include "tenure/internal/heap_state.hpp"

namespace tenure {
namespace internal {

/// While one exists, the heap belongs to the stack below `frame`.
class StackScope {
 public:
  explicit StackScope(const void* frame) noexcept;
  StackScope(const StackScope&) = delete;
  StackScope& operator=(const StackScope&) = delete;
  ~StackScope();

 private:
  Word outer_frame_;
};

/// If this were inlined, the compiler could place the locals of `f` above the recorded frame.
template <typename F>
[[gnu::noinline]] decltype(auto) CallInNewFrame(F&& f) {
  return std::forward<F>(f)();
}

}  // namespace internal

/// Calls `f`, with its frames as the stack that uses the heap, and gives its result. An RTOS task
/// needs it, under a mutex: entering while another task is inside is `kHeapBusy`. Calls may nest.
template <typename F>
decltype(auto) RunWithHeap(F&& f) {
  const internal::StackScope scope(__builtin_frame_address(0));
  return internal::CallInNewFrame(std::forward<F>(f));
}

}  // namespace tenure

#endif  // TENURE_GC_RUN_WITH_HEAP_HPP_

#include "../stack.hpp"

#include <pthread.h>

#include <cstddef>

#include "tenure/internal/port/registers.hpp"

// AddressSanitizer can keep a function's locals in a frame of its own, away from the stack.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] void* __asan_get_current_fake_stack();
[[gnu::weak]] void* __asan_addr_is_in_fake_stack(void* stack, void* address, void** begin,
                                                 void** end);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace tenure::internal::port {
namespace {

using Word = std::uintptr_t;

// Every thread's own stack counts as a main stack here.
thread_local Word stack_limit = 0;
thread_local Word stack_base = 0;

[[gnu::noinline]] Word StackPointer() { return reinterpret_cast<Word>(__builtin_frame_address(0)); }

}  // namespace

[[gnu::weak]] bool FindMainStack() {
  if (stack_base != 0) return true;
  std::size_t size = 0;
#ifdef __APPLE__
  size = pthread_get_stacksize_np(pthread_self());
  stack_limit = reinterpret_cast<Word>(pthread_get_stackaddr_np(pthread_self())) - size;
#else
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return false;
  void* limit = nullptr;
  pthread_attr_getstack(&attributes, &limit, &size);
  pthread_attr_destroy(&attributes);
  stack_limit = reinterpret_cast<Word>(limit);
#endif
  stack_base = stack_limit + size;
  return true;
}

[[gnu::weak]] Word MainStackBase() {
  const Word here = StackPointer();
  return FindMainStack() && stack_limit <= here && here < stack_base ? stack_base : 0;
}

[[gnu::weak, gnu::noinline]] Word CallWithRegistersOnStack(Word a, Word b, Word c, Entry function) {
  const SpilledRegisters spilled;
  asm volatile("" : "+r"(function) : : "memory");  // Its frame must not merge with this one.
  const Word result = function(a, b, c, reinterpret_cast<const Word*>(StackPointer()));
  asm volatile("" : : : "memory");  // Nor may it replace this one.
  return result;
}

[[gnu::weak]] void* MovedLocals() {
  return __asan_get_current_fake_stack != nullptr ? __asan_get_current_fake_stack() : nullptr;
}

[[gnu::weak]] Word PlaceOnStack(Word address) {
  void* const moved = MovedLocals();
  if (moved == nullptr) return address;
  void* const frame =
      __asan_addr_is_in_fake_stack(moved, reinterpret_cast<void*>(address), nullptr, nullptr);
  return frame != nullptr ? reinterpret_cast<Word>(frame) : address;
}

[[gnu::weak, gnu::no_sanitize_address]] void ForEachLocalsArea(Word begin, Word end, Visitor visit,
                                                               Word context, void* moved_locals) {
  visit(begin, end, context);
  if (moved_locals == nullptr) return;
  for (Word address = begin; address < end; address += sizeof(Word)) {
    void* frame = nullptr;
    void* frame_end = nullptr;
    if (__asan_addr_is_in_fake_stack(moved_locals, *reinterpret_cast<void**>(address), &frame,
                                     &frame_end) != nullptr) {
      visit(reinterpret_cast<Word>(frame), reinterpret_cast<Word>(frame_end), context);
    }
  }
}

}  // namespace tenure::internal::port

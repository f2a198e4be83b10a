#ifndef TENURE_SRC_PORT_THREAD_POINTER_HPP_
#define TENURE_SRC_PORT_THREAD_POINTER_HPP_

// What compilers call to find a thread_local. Weak, because newlib has none.
extern "C" [[gnu::weak]] void* __aeabi_read_tp();

namespace tenure::internal::port {

/// The block that holds the caller's thread_locals, or null in a program that has no such blocks.
inline const void* ThreadPointer() {
  return __aeabi_read_tp != nullptr ? __aeabi_read_tp() : nullptr;
}

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_THREAD_POINTER_HPP_

#ifndef TENURE_SRC_PORT_ORDER_HPP_
#define TENURE_SRC_PORT_ORDER_HPP_

namespace tenure::internal::port {

/// Makes another core see the reads and writes before this happen before those after it.
[[gnu::always_inline]] inline void OrderMemory() {
#ifdef __SANITIZE_THREAD__  // GCC's refuses a fence.
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
#else
  __atomic_thread_fence(__ATOMIC_ACQ_REL);
#endif
}

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_ORDER_HPP_

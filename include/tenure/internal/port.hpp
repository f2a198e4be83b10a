// Picks the part of the port that must be inline. Each side defines, in `tenure::internal::port`:
//
//   bool InInterrupt();   whether the caller is an interrupt or exception handler
//   ExceptionNumber();    the same as a number: zero if not, and otherwise below 512
//   RotateRight(bits, count);   of 32 bits, by any count
//   LoadPair(first, second);    reads two words that lie side by side
//   LeaveRecord(), ReadRecord();   tell whether the compiler kept a branch: see probe.hpp
//   OfferTable(), OfferedTable();  link a table only if both are used: see real_time_checks.hpp

#ifndef TENURE_INTERNAL_PORT_HPP_
#define TENURE_INTERNAL_PORT_HPP_

#include "tenure/internal/standard.hpp"

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'
#include "tenure/internal/port/cortex_m.hpp"
#elif defined(__unix__) || defined(__APPLE__)
#include "tenure/internal/port/host.hpp"
#else
#error "Tenure needs a Cortex-M or a POSIX host: give its sources your -mcpu and -mthumb flags too"
#endif

namespace tenure::internal::port {

/// `operator new` may collect, but these compilers may assume that it reads and writes none of the
/// program's memory, unless they are given a flag. This keeps them from carrying the heap's state
/// in registers past this point.
[[gnu::always_inline]] inline void DistrustOperatorNew() {
#if defined(__clang__) || __GNUC__ >= 15
  asm volatile("" : : : "memory");
#endif
}

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_HPP_

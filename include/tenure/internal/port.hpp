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

#endif  // TENURE_INTERNAL_PORT_HPP_

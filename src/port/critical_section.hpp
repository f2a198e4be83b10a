#ifndef TENURE_SRC_PORT_CRITICAL_SECTION_HPP_
#define TENURE_SRC_PORT_CRITICAL_SECTION_HPP_

#include <cstdint>

#include "tenure/hooks.hpp"

namespace tenure::internal::port {

/// Holds the application's lock for a scope, which must be a constant few instructions.
class CriticalSection {
 public:
  [[gnu::always_inline]] CriticalSection() : state_(EnterCritical()) {}
  [[gnu::always_inline]] ~CriticalSection() { ExitCritical(state_); }
  CriticalSection(const CriticalSection&) = delete;
  CriticalSection& operator=(const CriticalSection&) = delete;

 private:
  std::uint32_t state_;
};

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_CRITICAL_SECTION_HPP_

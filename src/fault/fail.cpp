// Everything in src/fault and src/port is weak. Each installed library carries its own copy, so
// that it links alone, and the copies must merge even under --whole-archive.

#include "tenure/internal/fail.hpp"

#include "../port/halt.hpp"

namespace tenure {

[[gnu::weak]] void OnFault(Fault fault, const void* address) {
  internal::port::Halt(fault, address);
}

[[gnu::weak]] void internal::Fail(Fault fault, const void* address) {
  OnFault(fault, address);
  port::Halt(fault, address);
}

}  // namespace tenure

#ifndef TENURE_SRC_PORT_HALT_HPP_
#define TENURE_SRC_PORT_HALT_HPP_

#include "tenure/fault.hpp"

namespace tenure::internal::port {

/// Stops the program where a debugger, or on a host the terminal, shows the cause.
[[noreturn]] void Halt(Fault fault, const void* address);

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_HALT_HPP_

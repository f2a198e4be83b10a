#ifndef TENURE_INTERNAL_PORT_HOST_HPP_
#define TENURE_INTERNAL_PORT_HOST_HPP_

namespace tenure::internal::port {

constexpr bool InInterrupt() { return false; }

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_HOST_HPP_

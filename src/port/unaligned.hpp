#ifndef TENURE_SRC_PORT_UNALIGNED_HPP_
#define TENURE_SRC_PORT_UNALIGNED_HPP_

namespace tenure::internal::port {

/// Whether one instruction can load a word from any address. On a Cortex-M0 none can.
#if defined(__arm__) && !defined(__ARM_FEATURE_UNALIGNED)
inline constexpr bool kLoadsUnaligned = false;
#else
inline constexpr bool kLoadsUnaligned = true;
#endif

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_UNALIGNED_HPP_

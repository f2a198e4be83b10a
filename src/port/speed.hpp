#ifndef TENURE_SRC_PORT_SPEED_HPP_
#define TENURE_SRC_PORT_SPEED_HPP_

#include <cstddef>

namespace tenure::internal::port {

// ARMv6-M has few registers, no shifted operands, and no instruction to find a bit or to divide.
#if defined(__thumb__) && !defined(__thumb2__)

/// How many instructions this core takes for four of Thumb-2's, in the collector's code.
inline constexpr std::size_t kInstructionsPerFour = 7;

/// What finding a bit adds to that, in Thumb-2's.
inline constexpr std::size_t kFindBitCost = 11;

#else

inline constexpr std::size_t kInstructionsPerFour = 4;
inline constexpr std::size_t kFindBitCost = 0;

#endif

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_SPEED_HPP_

#ifndef TENURE_INTERNAL_PORT_HOST_HPP_
#define TENURE_INTERNAL_PORT_HOST_HPP_

#include <cstddef>
#include <cstdint>
#include <utility>

#include "tenure/internal/port/no_records.hpp"

namespace tenure::internal::port {

constexpr std::uint32_t ExceptionNumber() { return 0; }
constexpr bool InInterrupt() { return false; }

constexpr std::uint32_t RotateRight(std::uint32_t bits, std::size_t count) {
  return (bits >> (count % 32)) | (bits << ((0 - count) % 32));
}

template <typename First, typename Second>
std::pair<First, Second> LoadPair(const First& first, const Second& second) {
  return {first, second};
}

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_HOST_HPP_

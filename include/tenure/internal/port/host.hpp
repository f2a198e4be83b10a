#ifndef TENURE_INTERNAL_PORT_HOST_HPP_
#define TENURE_INTERNAL_PORT_HOST_HPP_

#include <cstddef>
#include <cstdint>
#include <utility>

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

// A host keeps no records of what the compiler has dropped, so each reads as its value.
template <auto kOwner, auto kValue>
constexpr bool LeaveRecord() {
  return false;
}
template <auto kOwner, auto kValue>
constexpr decltype(kValue) ReadRecord() {
  return kValue;
}
constexpr bool HasRecords() { return true; }

inline const void* offered_table = nullptr;
template <auto kTable>
void OfferTable() {
  offered_table = kTable;
}
inline const void* OfferedTable() { return offered_table; }

}  // namespace tenure::internal::port

#endif  // TENURE_INTERNAL_PORT_HOST_HPP_

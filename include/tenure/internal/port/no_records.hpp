// For a host, and for position-independent code, in which an address is no constant. These keep no
// records of what the compiler has dropped, so each record reads as its value.

#ifndef TENURE_INTERNAL_PORT_NO_RECORDS_HPP_
#define TENURE_INTERNAL_PORT_NO_RECORDS_HPP_

namespace tenure::internal::port {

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

#endif  // TENURE_INTERNAL_PORT_NO_RECORDS_HPP_

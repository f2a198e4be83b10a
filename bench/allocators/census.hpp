// Tenure, with a census before one allocation in every `census_every`, and at each new peak.

#include <cstdint>

#include "tenure_heap.hpp"

namespace bench {

template <typename T>
using Handle = tenure::Pointer<T>;
using Buffer = tenure::Pointer<std::uint8_t[]>;

[[gnu::noinline]] inline void CountAllocation() {
  static std::uint32_t allocations = 0;
  if (++allocations % request.census_every == 0 || MayBeAtNewPeak()) TakeCensus();
}

template <typename T>
[[gnu::noinline]] Handle<T> Make() {
  CountAllocation();
  return tenure::Make<T>();
}
[[gnu::noinline]] inline Buffer MakeBuffer(std::size_t n) {
  CountAllocation();
  return tenure::MakeArrayForOverwrite<std::uint8_t>(n);
}
inline Buffer TryMakeBuffer(std::size_t n) { return tenure::TryMakeArray<std::uint8_t>(n); }

template <typename T>
const Handle<T>& Borrow(const Handle<T>& handle) {
  return handle;  // NOLINT(bugprone-return-const-ref-from-parameter): no caller gives a temporary.
}

}  // namespace bench

#include <cstdint>

#include "tenure_heap.hpp"

namespace bench {

template <typename T>
using Handle = tenure::Pointer<T>;
using Buffer = tenure::Pointer<std::uint8_t[]>;

using tenure::Make;
[[gnu::always_inline]] inline Buffer MakeBuffer(std::size_t n) {
  return tenure::MakeArrayForOverwrite<std::uint8_t>(n);
}
inline Buffer TryMakeBuffer(std::size_t n) { return tenure::TryMakeArray<std::uint8_t>(n); }

/// A raw pointer would do in a local, but this is what a program would write.
template <typename T>
const Handle<T>& Borrow(const Handle<T>& handle) {
  return handle;  // NOLINT(bugprone-return-const-ref-from-parameter): no caller gives a temporary.
}

}  // namespace bench

#include <cstdint>
#include <memory>

#include "c_heap.hpp"

namespace bench {

template <typename T>
using Handle = std::shared_ptr<T>;

// Indexing a shared_ptr takes a signed number.
struct Buffer : std::shared_ptr<std::uint8_t[]> {
  Buffer(shared_ptr bytes = {}) : shared_ptr(std::move(bytes)) {}
  void operator=(std::nullptr_t) { reset(); }
  std::uint8_t& operator[](std::size_t index) const { return get()[index]; }
};

template <typename T>
Handle<T> Make() {
  return std::make_shared<T>();
}
inline Buffer MakeBuffer(std::size_t n) {
  return {std::make_shared_for_overwrite<std::uint8_t[]>(n)};
}
inline Buffer TryMakeBuffer(std::size_t /*n*/) { return {}; }

template <typename T>
T* Borrow(const Handle<T>& handle) {
  return handle.get();
}

}  // namespace bench

// The floor: it never frees, so it takes the board's 16 MiB of PSRAM whatever was requested.

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace bench {

inline std::uintptr_t next_address = 0x21000000;

inline void* Allocate(std::size_t bytes) {
  return reinterpret_cast<void*>(std::exchange(next_address, next_address + ((bytes + 3) & ~3U)));
}

struct Allocator {
  explicit Allocator(std::size_t /*largest_object*/) {}
};

template <typename T>
class Handle {
 public:
  Handle(T* object = nullptr) : object_(object) {}
  T* get() const { return object_; }
  T* operator->() const { return object_; }
  T& operator[](std::size_t index) const { return object_[index]; }
  explicit operator bool() const { return object_ != nullptr; }

 private:
  T* object_;
};
using Buffer = Handle<std::uint8_t>;

template <typename T>
Handle<T> Make() {
  return new (Allocate(sizeof(T))) T();
}
inline Buffer MakeBuffer(std::size_t n) { return static_cast<std::uint8_t*>(Allocate(n)); }
inline Buffer TryMakeBuffer(std::size_t /*n*/) { return nullptr; }

template <typename T>
T* Borrow(const Handle<T>& handle) {
  return handle.get();
}

}  // namespace bench

// The handles of an allocator that frees by hand. It defines Allocate, TryAllocate and Free first.

#ifndef TENURE_BENCH_ALLOCATORS_OWNING_HPP_
#define TENURE_BENCH_ALLOCATORS_OWNING_HPP_

#include <cstdint>
#include <memory>
#include <new>

namespace bench {

template <typename T>
struct Deleter {
  void operator()(T* object) const {
    object->~T();
    Free(object);
  }
};

template <typename T>
using Handle = std::unique_ptr<T, Deleter<T>>;
using Buffer = std::unique_ptr<std::uint8_t[], Deleter<std::uint8_t>>;

template <typename T>
Handle<T> Make() {
  return Handle<T>(new (Allocate(sizeof(T))) T());
}
inline Buffer MakeBuffer(std::size_t n) { return Buffer(static_cast<std::uint8_t*>(Allocate(n))); }
inline Buffer TryMakeBuffer(std::size_t n) {
  return Buffer(static_cast<std::uint8_t*>(TryAllocate(n)));
}

template <typename T>
T* Borrow(const Handle<T>& handle) {
  return handle.get();
}

}  // namespace bench

#endif  // TENURE_BENCH_ALLOCATORS_OWNING_HPP_

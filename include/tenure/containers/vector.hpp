#ifndef TENURE_CONTAINERS_VECTOR_HPP_
#define TENURE_CONTAINERS_VECTOR_HPP_

#include <cstddef>
#include <initializer_list>

#include "tenure/gc.hpp"
#include "tenure/internal/containers/sequence.hpp"

namespace tenure {

/// A `std::vector` of one word, whose elements lie in the collected heap. Most of its members are
/// in `internal::Sequence`, and docs/containers.md lists what differs from the model.
///
/// A call that finds no room is `kOutOfMemory`, and halts: `try_reserve` first, to avoid that.
template <typename T>
class Vector : public internal::Sequence<Vector<T>, T, false> {
  using Base = internal::Sequence<Vector<T>, T, false>;

 public:
  using Base::Base;
  constexpr Vector() noexcept = default;
  Vector(std::initializer_list<T> values) : Base(values.begin(), values.end()) {}

  Vector& operator=(std::initializer_list<T> values) {
    this->assign(values);
    return *this;
  }

  /// The first element's address, or null if there is no capacity.
  T* data() noexcept { return Data(); }
  const T* data() const noexcept { return Data(); }

 private:
  T* Data() const noexcept {
    const internal::Buffer* const own = this->buffer();
    return own != nullptr ? internal::BufferLayout<T>::At(own, 0) : nullptr;
  }
};

template <typename T>
Vector(std::size_t, T) -> Vector<T>;
template <typename Iterator, typename = internal::IfIterator<Iterator>>
Vector(Iterator, Iterator) -> Vector<internal::ValueOf<Iterator>>;

template <typename T>
inline constexpr bool kRelocatable<Vector<T>> = true;

namespace internal {
template <typename T>
inline constexpr bool kIsOwningHandle<Vector<T>> = true;
template <typename T>
inline constexpr bool kNeedsDestroying<Vector<T>> = false;
}  // namespace internal

}  // namespace tenure

#endif  // TENURE_CONTAINERS_VECTOR_HPP_

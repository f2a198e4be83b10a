#ifndef TENURE_GC_ARRAY_HPP_
#define TENURE_GC_ARRAY_HPP_

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "tenure/gc/pointer.hpp"
#include "tenure/internal/array_iterator.hpp"

namespace tenure {
namespace internal {

/// The argument of `[]`. Being a temporary, it can keep the array in place until the full
/// expression ends, while `[]` still returns a plain reference.
struct Subscript {
  template <typename Index, typename = std::enable_if_t<std::is_convertible_v<Index, std::size_t>>>
  TENURE_INTERNAL_FAST Subscript(const Index& value) noexcept
      : index(static_cast<std::size_t>(value)) {}
  Subscript(const Subscript&) = delete;
  Subscript& operator=(const Subscript&) = delete;
  TENURE_INTERNAL_FAST ~Subscript() {
    // The compiler must keep the address itself, where the stack scan finds it, until this point.
    // Left alone, it may keep only some offset from it.
    asm volatile("" : : "r"(array));
    array = nullptr;  // Or an unoptimised frame would go on holding it.
  }

  std::size_t index;
  const void* array = nullptr;
};

template <typename From, typename To>
using IfAddsConst = std::enable_if_t<std::is_same_v<const From, To> && !std::is_same_v<From, To>>;

}  // namespace internal

/// A one-word handle to a collected array, which knows its length. A null one is empty.
template <typename T>
class Pointer<T[]> : public internal::PointerBase {
 public:
  using element_type = T;
  using weak_type = WeakPointer<T[]>;
  using iterator = internal::ArrayIterator<T>;

  constexpr Pointer() noexcept = default;
  constexpr Pointer(std::nullptr_t) noexcept {}
  Pointer(const Pointer&) noexcept = default;
  Pointer(Pointer&&) noexcept = default;
  Pointer& operator=(const Pointer&) noexcept = default;
  Pointer& operator=(Pointer&&) noexcept = default;
  TENURE_INTERNAL_FAST ~Pointer() = default;

  template <typename U, typename = internal::IfAddsConst<U, T>>
  Pointer(const Pointer<U[]>& other) noexcept : PointerBase(other) {}
  template <typename U, typename = internal::IfAddsConst<U, T>>
  Pointer(Pointer<U[]>&& other) noexcept : PointerBase(static_cast<PointerBase&&>(other)) {}

  template <typename U>
  Pointer(U*) = delete;  // A raw pointer has no length: keep the result of MakeArray.

  Pointer& operator=(std::nullptr_t) noexcept {
    reset();
    return *this;
  }

  void swap(Pointer& other) noexcept { Swap(other); }

  TENURE_INTERNAL_FAST std::size_t size() const noexcept {
    return *this ? Layout::Length(slot_.value()) : 0;
  }

  /// Like any raw pointer, the result holds the array in place but does not keep it alive.
  T* data() const noexcept { return *this ? Layout::Elements(slot_.value()) : nullptr; }
  T* get() const noexcept { return data(); }

  /// The array stays in place until the full expression ends. Null is `kNullPointer`, but the index
  /// is not checked.
  TENURE_INTERNAL_FAST T& operator[](internal::Subscript&& subscript) const noexcept {
    subscript.array = reinterpret_cast<const void*>(slot_.checked_value());
    return ElementAt(subscript);
  }

  iterator begin() const noexcept { return iterator(data()); }
  iterator end() const noexcept { return iterator(data() + size()); }

 private:
  friend internal::Access;
  using Layout = internal::ArrayLayout<T>;

  TENURE_INTERNAL_FAST Pointer(internal::Slot::Temporary tag, internal::Word value) noexcept
      : PointerBase(tag, value) {}

  TENURE_INTERNAL_FAST static T& ElementAt(const internal::Subscript& subscript) noexcept {
    T* element =
        Layout::Elements(reinterpret_cast<internal::Word>(subscript.array)) + subscript.index;
    // A reference that outlives the expression must point into the array, from here on.
    asm volatile("" : "+r"(element));
    return *element;
  }
};

}  // namespace tenure

#endif  // TENURE_GC_ARRAY_HPP_

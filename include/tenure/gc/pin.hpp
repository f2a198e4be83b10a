#ifndef TENURE_GC_PIN_HPP_
#define TENURE_GC_PIN_HPP_

#include <cstddef>
#include <type_traits>

#include "tenure/gc/array.hpp"
#include "tenure/gc/pointer.hpp"
#include "tenure/internal/anchor.hpp"

namespace tenure {

/// Keeps an object alive and in place, for DMA, an interrupt or a C callback. It does so wherever
/// it is stored, so an object that pins itself never dies. It takes no room in the table of roots.
///
/// A handler may read one. Setting or releasing one there is `kHeapInInterrupt`.
template <typename T>
class Pin {
 public:
  using element_type = std::remove_extent_t<T>;

  constexpr Pin() noexcept = default;
  Pin(const Pointer<T>& pointer) noexcept { Set(internal::Access::SlotOf(pointer).value()); }
  Pin(Pin&& other) noexcept { Set(other.Take()); }
  Pin& operator=(Pin&& other) noexcept {
    Set(other.Take());
    return *this;
  }
  Pin(const Pin&) = delete;             // Move it, or make another from the Pointer.
  Pin& operator=(const Pin&) = delete;  // Move it, or make another from the Pointer.
  ~Pin() { reset(); }

  /// The object, or an array's first element.
  element_type* get() const noexcept {
    if constexpr (std::is_array_v<T>) {
      return *this ? internal::ArrayLayout<element_type>::Elements(anchor_.target()) : nullptr;
    } else {
      return reinterpret_cast<T*>(anchor_.target());
    }
  }

  std::size_t size() const noexcept {
    static_assert(std::is_array_v<T>, "Only a Pin<T[]> has a size: use sizeof");
    return *this ? internal::ArrayLayout<element_type>::Length(anchor_.target()) : 0;
  }

  /// Null is `kNullPointer`, but the index is not checked.
  element_type* operator->() const noexcept { return Checked(); }
  std::add_lvalue_reference_t<element_type> operator*() const noexcept { return *Checked(); }
  std::add_lvalue_reference_t<element_type> operator[](std::size_t index) const noexcept {
    static_assert(std::is_array_v<T>, "Only a Pin<T[]> has elements: use -> or *");
    return Checked()[index];
  }

  element_type* begin() const noexcept { return end() - size(); }
  element_type* end() const noexcept { return get() + size(); }

  /// A handle to the same object. Making one is not for a handler.
  Pointer<T> pointer() const noexcept {
    return internal::Access::Wrap<Pointer<T>>(reinterpret_cast<void*>(anchor_.target()));
  }

  explicit operator bool() const noexcept { return anchor_.target() != 0; }

  void reset() noexcept {
    if (*this) Set(0);
  }

 private:
  element_type* Checked() const noexcept {
    if (!*this) internal::FailNull(this);
    return get();
  }

  void Set(internal::Word target) noexcept { internal::SetPin(anchor_, target); }

  internal::Word Take() noexcept {
    const internal::Word target = anchor_.target();
    reset();
    return target;
  }

  internal::Anchor anchor_;
};

template <typename T>
Pin(Pointer<T>) -> Pin<T>;

}  // namespace tenure

#endif  // TENURE_GC_PIN_HPP_

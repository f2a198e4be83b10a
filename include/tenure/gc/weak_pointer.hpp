#ifndef TENURE_GC_WEAK_POINTER_HPP_
#define TENURE_GC_WEAK_POINTER_HPP_

#include <cstddef>
#include <type_traits>

#include "tenure/gc/array.hpp"
#include "tenure/gc/pointer.hpp"

namespace tenure {
namespace internal {

/// A weak slot holds its object's address plus the arena's length. Neither tracing nor the stack
/// scan then takes it for a reference. These keep zero, and give zero for an object that has been
/// found dead, even before its weak slots have been cleared.
Word ToWeak(Word address) noexcept;
Word FromWeak(Word value) noexcept;

/// The value for a copy of a weak slot.
Word CopyWeak(Word value) noexcept;

/// The value for an address that the program gives, which is checked as `Pointer(T*)` checks it.
inline Word WeakFromRaw(const volatile void* raw) noexcept {
  const auto address = reinterpret_cast<Word>(raw);
  if (MayBeInHeap(address) && !IsInObject(address)) return 0;  // The object has been found dead.
  Adopt(raw, nullptr, nullptr);
  return CopyWeak(ToWeak(address));
}

}  // namespace internal

/// A one-word handle that does not keep its object alive. The collection that finds the object dead
/// clears it before any destructor runs.
template <typename T>
class WeakPointer {
  template <typename U>
  using IfConverts = std::enable_if_t<std::is_convertible_v<Pointer<U>, Pointer<T>>>;

 public:
  using element_type = std::remove_extent_t<T>;

  constexpr WeakPointer() noexcept = default;
  constexpr WeakPointer(std::nullptr_t) noexcept {}

  WeakPointer(const WeakPointer& other) noexcept : slot_(internal::CopyWeak(other.slot_.value())) {}
  WeakPointer(WeakPointer&& other) noexcept : slot_(internal::CopyWeak(other.slot_.Take())) {}
  ~WeakPointer() = default;

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): Set takes a value.
  WeakPointer& operator=(const WeakPointer& other) noexcept {
    slot_.Set(internal::CopyWeak(other.slot_.value()));
    return *this;
  }
  WeakPointer& operator=(WeakPointer&& other) noexcept {
    slot_.Set(internal::CopyWeak(other.slot_.Take()));
    return *this;
  }

  template <typename U, typename = IfConverts<U>>
  WeakPointer(const Pointer<U>& pointer) noexcept : slot_(Encode(pointer)) {}

  template <typename U, typename = IfConverts<U>>
  WeakPointer(const WeakPointer<U>& other) noexcept : WeakPointer(other.Lock()) {}

  /// From an address in a collected object, such as `this`. In that object's destructor the result
  /// has expired. Any other address but null is `kForeignPointer`.
  template <typename U, typename = internal::IfConverts<U, T>>
  WeakPointer(U* raw) noexcept : slot_(internal::WeakFromRaw(static_cast<T*>(raw))) {}

  /// The object, or null once it has been collected.
  Pointer<T> Lock() const noexcept {
    const internal::Word address = internal::FromWeak(slot_.value());
    return internal::Access::Wrap<Pointer<T>>(reinterpret_cast<void*>(address));
  }

  /// Whether `Lock` would give null. An object that nothing refers to expires only when a
  /// collection finds it dead.
  [[nodiscard]] bool expired() const noexcept { return internal::FromWeak(slot_.value()) == 0; }

  void reset() noexcept { slot_.Take(); }

  void swap(WeakPointer& other) noexcept {
    const internal::Word value = internal::CopyWeak(slot_.value());
    slot_.Set(internal::CopyWeak(other.slot_.value()));
    other.slot_.Set(value);
  }
  friend void swap(WeakPointer& a, WeakPointer& b) noexcept { a.swap(b); }

 private:
  static internal::Word Encode(const Pointer<T>& pointer) noexcept {
    return internal::ToWeak(internal::Access::SlotOf(pointer).value());
  }

  internal::Slot slot_;
};

template <typename T>
WeakPointer(Pointer<T>) -> WeakPointer<T>;

}  // namespace tenure

#endif  // TENURE_GC_WEAK_POINTER_HPP_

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

}  // namespace internal

/// A one-word handle that does not keep its object alive. The collection that finds the object dead
/// clears it before any destructor runs.
template <typename T>
class WeakPointer {
  template <typename U>
  using IfConverts = std::enable_if_t<std::is_convertible_v<Pointer<U>, Pointer<T>>>;

 public:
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

  /// The object, or null once it has been collected.
  Pointer<T> Lock() const noexcept {
    const internal::Word address = internal::FromWeak(slot_.value());
    return internal::Access::Wrap<Pointer<T>>(reinterpret_cast<void*>(address));
  }

  void reset() noexcept { slot_.Take(); }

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

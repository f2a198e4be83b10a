#ifndef TENURE_GC_POINTER_HPP_
#define TENURE_GC_POINTER_HPP_

#include <cstddef>
#include <optional>  // The lightest freestanding header that declares `std::hash`.
#include <type_traits>

#if __cplusplus > 201703L
#include <compare>
#endif

#include "tenure/internal/addresses.hpp"
#include "tenure/internal/slot.hpp"
#include "tenure/internal/type_info.hpp"
#include "tenure/internal/use.hpp"

namespace tenure {

template <typename T>
class WeakPointer;

namespace internal {

/// The type that `new (p) U` would have made, if there can be one.
template <typename U, std::size_t = sizeof(U)>
constexpr const TypeInfo* TypeIfConcrete(int) {
  if constexpr (std::is_destructible_v<U> && !std::is_abstract_v<U> && !std::is_array_v<U>) {
    return &kTypeInfo<std::remove_cv_t<U>>;
  } else {
    return nullptr;
  }
}
template <typename U>
constexpr const TypeInfo* TypeIfConcrete(long) {
  return nullptr;
}

/// Keeps an object alive and in place until the full expression that made this temporary ends.
template <typename T>
class InUse {
 public:
  TENURE_INTERNAL_FAST explicit InUse(const Slot& slot) noexcept : use_(slot.checked_value()) {}
  InUse(const InUse&) = delete;
  InUse& operator=(const InUse&) = delete;
  TENURE_INTERNAL_FAST ~InUse() = default;

  T* operator->() const noexcept { return reinterpret_cast<T*>(use_.address()); }

 private:
  Use use_;
};

template <typename From, typename To>
using IfConverts = std::enable_if_t<std::is_convertible_v<From*, To*>>;

/// The number by which a `Pointer` is hashed and ordered: its address, as a `Raw`. That must not
/// change afterwards, so the object stays in place for as long as it lives.
template <typename Raw, typename Handle>
Word IdentityOf(const Handle& handle) noexcept {
  FixForGood(reinterpret_cast<void*>(Access::SlotOf(handle).value()));
  return reinterpret_cast<Word>(static_cast<Raw>(handle.get()));
}

/// What the addresses in two handles are compared as.
template <typename A, typename B>
using CommonAddress = std::common_type_t<typename A::element_type*, typename B::element_type*>;

}  // namespace internal

/// A one-word handle to a collected object. Outside the heap it is a root; inside a collected
/// object it is traced. It also has `reset` and an explicit conversion to `bool`.
///
/// Making a root non-null can be `kMisalignedPointer`. It collects only as a last resort, when the
/// table of roots is full and cannot grow. If the table is still full then, that is `kRootsFull`.
template <typename T>
class Pointer : public internal::PointerBase {
  static_assert(!std::is_array_v<T>, "An array's length is not part of its type: use Pointer<T[]>");

 public:
  using element_type = T;
  using weak_type = WeakPointer<T>;

  constexpr Pointer() noexcept = default;
  constexpr Pointer(std::nullptr_t) noexcept {}
  Pointer(const Pointer&) noexcept = default;
  Pointer(Pointer&&) noexcept = default;
  Pointer& operator=(const Pointer&) noexcept = default;
  Pointer& operator=(Pointer&&) noexcept = default;
  TENURE_INTERNAL_FAST ~Pointer() = default;

  template <typename U, typename = internal::IfConverts<U, T>>
  Pointer(const Pointer<U>& other) noexcept : PointerBase(Bits(other.get())) {}

  template <typename U, typename = internal::IfConverts<U, T>>
  Pointer(Pointer<U>&& other) noexcept : PointerBase(Take(other)) {}

  /// From an address in a collected object, such as `this`. Any other address but null is
  /// `kForeignPointer`.
  template <typename U, typename = internal::IfConverts<U, T>>
  Pointer(U* raw) noexcept {
    *this = raw;
  }

  /// Points to a part of `owner`'s object, such as a member, and keeps the whole object alive. The
  /// object is found from `inside` alone: if that lies in another collected object, then that other
  /// object is kept alive, and if it lies in none, it is `kForeignPointer`.
  template <typename U>
  Pointer(const Pointer<U>& /*owner*/, T* inside) noexcept {
    internal::Adopt(inside, nullptr, this);
    slot_.Set(Bits(inside));
  }
#if __cplusplus > 201703L
  template <typename U>
  Pointer(Pointer<U>&& owner, T* inside) noexcept : Pointer(owner, inside) {
    owner.reset();
  }
#endif

  Pointer& operator=(std::nullptr_t) noexcept {
    reset();
    return *this;
  }

  template <typename U, typename = internal::IfConverts<U, T>>
  Pointer& operator=(U* raw) noexcept {
    internal::Adopt(raw, internal::TypeIfConcrete<U>(0), this);
    slot_.Set(Bits(raw));
    return *this;
  }

  void swap(Pointer& other) noexcept { Swap(other); }

  /// The object's address. It is valid for as long as the object lives, and does not keep it alive.
  T* get() const noexcept { return reinterpret_cast<T*>(slot_.value()); }

  /// Null is `kNullPointer`.
  TENURE_INTERNAL_FAST std::add_lvalue_reference_t<T> operator*() const noexcept {
    slot_.checked_value();
    return *get();
  }

  /// The object stays alive and in place until the full expression ends. Null is `kNullPointer`.
  TENURE_INTERNAL_FAST internal::InUse<T> operator->() const noexcept {
    return internal::InUse<T>(slot_);
  }

 private:
  friend internal::Access;

  TENURE_INTERNAL_FAST Pointer(internal::Slot::Temporary tag, internal::Word value) noexcept
      : PointerBase(tag, value) {}

  static internal::Word Bits(T* address) noexcept {
    return reinterpret_cast<internal::Word>(address);
  }

  template <typename U>
  static internal::Word Take(Pointer<U>& other) noexcept {
    return Bits(reinterpret_cast<U*>(internal::Access::SlotOf(other).Take()));
  }
};

template <typename T>
inline constexpr bool internal::kNeedsDestroying<Pointer<T>> = false;

template <typename T>
void swap(Pointer<T>& a, Pointer<T>& b) noexcept {
  a.swap(b);
}

template <typename T, typename U>
bool operator==(const Pointer<T>& a, const Pointer<U>& b) noexcept {
  return a.get() == b.get();
}
template <typename T, typename U>
bool operator==(const Pointer<T>& a, U* b) noexcept {
  return a.get() == b;
}
template <typename T, typename U>
bool operator==(U* a, const Pointer<T>& b) noexcept {
  return a == b.get();
}
template <typename T>
bool operator==(const Pointer<T>& a, std::nullptr_t) noexcept {
  return !a;
}
template <typename T>
bool operator==(std::nullptr_t, const Pointer<T>& b) noexcept {
  return !b;
}

template <typename T, typename U>
bool operator!=(const Pointer<T>& a, const Pointer<U>& b) noexcept {
  return a.get() != b.get();
}
template <typename T, typename U>
bool operator!=(const Pointer<T>& a, U* b) noexcept {
  return a.get() != b;
}
template <typename T, typename U>
bool operator!=(U* a, const Pointer<T>& b) noexcept {
  return a != b.get();
}
template <typename T>
bool operator!=(const Pointer<T>& a, std::nullptr_t) noexcept {
  return static_cast<bool>(a);
}
template <typename T>
bool operator!=(std::nullptr_t, const Pointer<T>& b) noexcept {
  return static_cast<bool>(b);
}

/// An order by identity, in which null comes first. Both objects stay in place from then on.
template <typename T, typename U>
bool operator<(const Pointer<T>& a, const Pointer<U>& b) noexcept {
  using Raw = internal::CommonAddress<Pointer<T>, Pointer<U>>;
  return internal::IdentityOf<Raw>(a) < internal::IdentityOf<Raw>(b);
}
template <typename T, typename U>
bool operator>(const Pointer<T>& a, const Pointer<U>& b) noexcept {
  return b < a;
}
template <typename T, typename U>
bool operator<=(const Pointer<T>& a, const Pointer<U>& b) noexcept {
  return !(b < a);
}
template <typename T, typename U>
bool operator>=(const Pointer<T>& a, const Pointer<U>& b) noexcept {
  return !(a < b);
}
#if __cplusplus > 201703L
template <typename T, typename U>
std::strong_ordering operator<=>(const Pointer<T>& a, const Pointer<U>& b) noexcept {
  using Raw = internal::CommonAddress<Pointer<T>, Pointer<U>>;
  return internal::IdentityOf<Raw>(a) <=> internal::IdentityOf<Raw>(b);
}
#endif

// Compilers quote the line of a deleted function, so each carries its advice.
// clang-format off
template <typename T>
void operator+(const Pointer<T>&, std::ptrdiff_t) = delete;  // No arithmetic: index a Pointer<T[]>.
template <typename T>
void operator-(const Pointer<T>&, std::ptrdiff_t) = delete;  // No arithmetic: index a Pointer<T[]>.
// clang-format on

/// The casts share the object, as those of `shared_ptr` do.
template <typename T, typename U>
Pointer<T> StaticPointerCast(const Pointer<U>& pointer) noexcept {
  static_assert(!std::is_array_v<T> && !std::is_array_v<U>, "Cast the elements, not the array");
  return internal::Access::Wrap<Pointer<T>>(static_cast<T*>(pointer.get()));
}

template <typename T, typename U>
Pointer<T> DynamicPointerCast(const Pointer<U>& pointer) noexcept {
  static_assert(!std::is_array_v<T> && !std::is_array_v<U>, "Cast the elements, not the array");
  return internal::Access::Wrap<Pointer<T>>(dynamic_cast<T*>(pointer.get()));
}

template <typename T, typename U>
Pointer<T> ConstPointerCast(const Pointer<U>& pointer) noexcept {
  const auto value = internal::Access::SlotOf(pointer).value();
  return internal::Access::Wrap<Pointer<T>>(const_cast<T*>(reinterpret_cast<U*>(value)));
}

}  // namespace tenure

/// By identity. The object stays in place from then on.
template <typename T>
struct std::hash<tenure::Pointer<T>> {
  std::size_t operator()(const tenure::Pointer<T>& pointer) const noexcept {
    return tenure::internal::IdentityOf<std::remove_extent_t<T>*>(pointer);
  }
};

#endif  // TENURE_GC_POINTER_HPP_

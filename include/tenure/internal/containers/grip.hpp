// How iterators and `[]` keep a container's memory alive and in place.

#ifndef TENURE_INTERNAL_CONTAINERS_GRIP_HPP_
#define TENURE_INTERNAL_CONTAINERS_GRIP_HPP_

#include <cstddef>
#include <new>
#include <type_traits>

#include "tenure/internal/slot.hpp"
#include "tenure/internal/use.hpp"

namespace tenure::internal {

TENURE_INTERNAL_FAST Word WordOf(const void* address) noexcept {
  return reinterpret_cast<Word>(address);
}

template <typename T>
TENURE_INTERNAL_FAST T* TargetOf(const Slot& slot) noexcept {
  return reinterpret_cast<T*>(slot.value());
}

TENURE_INTERNAL_FAST void Exchange(Slot& a, Slot& b) noexcept {
  const Word value = a.value();
  a.Set(b.value());
  b.Set(value);
}

/// An iterator's hold on a buffer or a node. The slot keeps that object alive, and the raw address
/// holds it in place. An iterator that is stored in a collected object keeps no cycle alive.
class Grip {
 public:
  Grip() noexcept = default;
  TENURE_INTERNAL_FAST explicit Grip(const void* target) noexcept
      : alive_(WordOf(target)), in_place_(target) {}

  template <typename T>
  TENURE_INTERNAL_FAST T* get() const noexcept {
    return TargetOf<T>(alive_);
  }

  TENURE_INTERNAL_FAST void Set(const void* target) noexcept {
    alive_.Set(WordOf(target));
    in_place_ = target;
  }

 private:
  Slot alive_;
  const void* in_place_ = nullptr;
};

/// An argument of `[]`, `at`, `front` or `back`. Being a temporary, it can keep the element alive
/// and in place until the full expression ends, while the call still returns a plain reference.
class Lease {
 public:
  TENURE_INTERNAL_FAST Lease() noexcept {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  TENURE_INTERNAL_FAST ~Lease() {
    if (is_lent_) use_.~Use();
  }

  /// The `Use` begins only here, after the checks, so that the compiler can usually remove it.
  template <typename T>
  TENURE_INTERNAL_FAST T& Lend(const void* object, T* element) noexcept {
    // A reference that outlives the expression must point into the object, from here on.
    asm volatile("" : "+r"(element));
    Hold(object);
    return *element;
  }

  TENURE_INTERNAL_FAST void Hold(const void* object) noexcept {
    ::new (&use_) Use(object);
    is_lent_ = true;
  }

 private:
  union {
    Use use_;
  };
  bool is_lent_ = false;
};

struct Index : Lease {
  template <typename Number,
            typename = std::enable_if_t<std::is_convertible_v<const Number&, std::size_t>>>
  TENURE_INTERNAL_FAST Index(const Number& number) noexcept
      : value(static_cast<std::size_t>(number)) {}
  TENURE_INTERNAL_FAST ~Index() = default;

  std::size_t value;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_GRIP_HPP_

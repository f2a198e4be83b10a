// How iterators and `[]` keep a container's memory alive.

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

/// As `Slot::Take`, but with no call for a null slot. That suits every slot but a `Pointer`'s,
/// which may be null and still registered.
TENURE_INTERNAL_FAST Word TakeFrom(Slot& slot) noexcept {
  const Word value = slot.value();
  if (value != 0) slot.Clear();
  return value;
}

/// An iterator's slot, which keeps a buffer or a node alive. It is traced, so an iterator that is
/// stored in a collected object keeps no cycle alive. A null one, such as a table's end, is free.
class Grip {
 public:
  TENURE_INTERNAL_FAST Grip() noexcept = default;
  TENURE_INTERNAL_FAST explicit Grip(const void* target) noexcept {
    if (target != nullptr) ::new (&slot_) Slot(WordOf(target));
  }
  TENURE_INTERNAL_FAST Grip(const Grip& other) noexcept : Grip(other.get<void>()) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): Set takes a value.
  TENURE_INTERNAL_FAST Grip& operator=(const Grip& other) noexcept {
    if (get<void>() != other.get<void>()) Set(other.get<void>());
    return *this;
  }
  TENURE_INTERNAL_FAST ~Grip() = default;

  template <typename T>
  TENURE_INTERNAL_FAST T* get() const noexcept {
    return TargetOf<T>(slot_);
  }
  TENURE_INTERNAL_FAST void Set(const void* target) noexcept { slot_.Set(WordOf(target)); }

 private:
  Slot slot_;
};

/// An argument of `[]`, `at`, `front` or `back`. Being a temporary, it can keep the element alive
/// until the full expression ends, while the call still returns a plain reference.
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

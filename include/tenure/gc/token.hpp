#ifndef TENURE_GC_TOKEN_HPP_
#define TENURE_GC_TOKEN_HPP_

#include <cstddef>
#include <cstdint>

#include "tenure/gc/array.hpp"
#include "tenure/gc/pointer.hpp"
#include "tenure/internal/allocate.hpp"

namespace tenure {
namespace internal {

/// Gives a new serial number that stands for the slot's object. Zero is for null, and for no room.
std::uintptr_t IssueToken(const Slot& target, IfFull if_full) noexcept;

/// Each gives the object's address, and `RedeemToken` ends the serial number.
const void* LookUpToken(std::uintptr_t serial) noexcept;
const void* RedeemToken(std::uintptr_t serial) noexcept;

}  // namespace internal

/// A trivially copyable word that stands for a `Pointer`, for an RTOS queue or a C callback's
/// `void*`. Its object stays alive, but free to move, until one copy is taken.
///
/// `Take` and `Get` need the heap. They search a tree, usually in log2(tokens) steps and never in
/// more than a word has bits. The rest is safe anywhere, handlers included. A null token stands for
/// null, and may be taken any number of times.
template <typename T>
class Token {
 public:
  constexpr Token() noexcept = default;
  constexpr Token(std::nullptr_t) noexcept {}

  /// Gives the Pointer. From then on, taking or getting any copy is `kStaleToken`.
  Pointer<T> Take() const noexcept {
    return internal::Access::Wrap<Pointer<T>>(internal::RedeemToken(serial_));
  }

  /// Gives the Pointer, and leaves the token good.
  [[nodiscard]] Pointer<T> Get() const noexcept {
    return internal::Access::Wrap<Pointer<T>>(internal::LookUpToken(serial_));
  }

  /// The result is no address. `FromVoid` must be that of the same `T`.
  void* ToVoid() const noexcept { return reinterpret_cast<void*>(serial_); }
  static Token FromVoid(const void* word) noexcept {
    Token token;
    token.serial_ = reinterpret_cast<std::uintptr_t>(word);
    return token;
  }

  /// Whether it is not null. A taken token is not null.
  constexpr explicit operator bool() const noexcept { return serial_ != 0; }
  friend constexpr bool operator==(Token a, Token b) noexcept { return a.serial_ == b.serial_; }
  friend constexpr bool operator!=(Token a, Token b) noexcept { return a.serial_ != b.serial_; }

 private:
  std::uintptr_t serial_ = 0;
};

namespace internal {

template <typename T>
Token<T> NewToken(const Pointer<T>& pointer, IfFull if_full) noexcept {
  return Token<T>::FromVoid(reinterpret_cast<void*>(IssueToken(Access::SlotOf(pointer), if_full)));
}

}  // namespace internal

// NOLINTBEGIN(performance-unnecessary-value-param): a collection may change the caller's Pointer.

/// Each token is recorded in one small object of the heap, so this may collect, and may be
/// `kOutOfMemory`. It then searches as `Take` does. A token that is never taken leaks its object.
/// In a collected object's destructor it allocates from what is free, as `Make` does.
template <typename T>
[[nodiscard]] Token<T> MakeToken(Pointer<T> pointer) noexcept {
  return internal::NewToken(pointer, internal::IfFull::kFault);
}

/// The same, giving a null token without a fault.
template <typename T>
[[nodiscard]] Token<T> TryMakeToken(Pointer<T> pointer) noexcept {
  return internal::NewToken(pointer, internal::IfFull::kGiveNull);
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace tenure

#endif  // TENURE_GC_TOKEN_HPP_

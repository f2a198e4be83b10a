// The argument of a map's `[]`. It is a `Lease`, which `[]` cannot take as a second argument.

#ifndef TENURE_INTERNAL_CONTAINERS_KEY_ARGUMENT_HPP_
#define TENURE_INTERNAL_CONTAINERS_KEY_ARGUMENT_HPP_

#include <optional>
#include <type_traits>
#include <utility>

#include "tenure/containers/string.hpp"
#include "tenure/internal/containers/grip.hpp"

namespace tenure::internal {

template <typename Key, bool kFindsText, bool = std::is_scalar_v<Key>>
class KeyArgument : public Lease {
 public:
  template <typename Same = Key, typename = std::enable_if_t<std::is_copy_constructible_v<Same>>>
  TENURE_INTERNAL_FAST KeyArgument(const Key& key) noexcept : key_(__builtin_addressof(key)) {}
  TENURE_INTERNAL_FAST KeyArgument(Key&& key) noexcept
      : key_(__builtin_addressof(key)), movable_(__builtin_addressof(key)) {}

  /// `room` is a temporary of the caller's, so the converted key lasts as long as this does.
  template <typename From, typename = std::enable_if_t<!std::is_same_v<std::decay_t<From>, Key> &&
                                                       std::is_convertible_v<From, Key>>>
  TENURE_INTERNAL_FAST KeyArgument(From&& from, std::optional<Key>&& room = std::nullopt)
      : KeyArgument(std::move(room.emplace(std::forward<From>(from)))) {}

  TENURE_INTERNAL_FAST ~KeyArgument() = default;

  /// Calls `take` with the key, as an rvalue if it was one. Inlining settles which.
  template <typename Take>
  [[gnu::always_inline]] auto PassTo(Take take) {
    if constexpr (std::is_copy_constructible_v<Key>) {
      if (movable_ == nullptr) return take(*key_);
    }
    return take(std::move(*movable_));
  }

 private:
  const Key* key_;
  Key* movable_ = nullptr;
};

/// A scalar is taken by value, so it may come from a bit-field or a `volatile`.
template <typename Key>
class KeyArgument<Key, false, true> : public Lease {
 public:
  TENURE_INTERNAL_FAST KeyArgument(Key key) noexcept : key_(key) {}

  template <typename From, typename = std::enable_if_t<std::is_class_v<std::decay_t<From>> &&
                                                       std::is_convertible_v<From, Key>>>
  TENURE_INTERNAL_FAST KeyArgument(From&& from) : key_(std::forward<From>(from)) {}

  TENURE_INTERNAL_FAST ~KeyArgument() = default;

  template <typename Take>
  [[gnu::always_inline]] auto PassTo(Take take) {
    return take(Key(key_));
  }

 private:
  Key key_;
};

template <>
class KeyArgument<String, true, false> : public Lease {
 public:
  TENURE_INTERNAL_FAST KeyArgument(String&& key) noexcept : text_(key), movable_(&key) {}

  template <typename From, typename = std::enable_if_t<kIsText<From>>>
  [[gnu::always_inline]] KeyArgument(const From& from) : text_(from) {}

  template <typename From, typename = std::enable_if_t<!kIsText<std::decay_t<From>> &&
                                                       std::is_convertible_v<From, String>>>
  KeyArgument(From&& from, String&& room = String())
      : KeyArgument(std::move(room = static_cast<String>(std::forward<From>(from)))) {}

  TENURE_INTERNAL_FAST ~KeyArgument() = default;

  template <typename Take>
  [[gnu::always_inline]] auto PassTo(Take take) {
    return movable_ != nullptr ? take(std::move(*movable_)) : take(text_);
  }

 private:
  Text text_;
  String* movable_ = nullptr;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_KEY_ARGUMENT_HPP_

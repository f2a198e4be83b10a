// The characters behind a `String`, and those that are given to one.

#ifndef TENURE_INTERNAL_CONTAINERS_TEXT_HPP_
#define TENURE_INTERNAL_CONTAINERS_TEXT_HPP_

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "tenure/internal/containers/buffer.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure {
class String;
}  // namespace tenure

namespace tenure::internal {

/// What a `String` with no buffer shows.
inline char empty_text[1] = {};

/// A `String`'s buffer has a zero after its characters, which its capacity counts.
TENURE_INTERNAL_FAST char* CharsOf(const Buffer* buffer) noexcept {
  return BufferLayout<char>::At(buffer, 0);
}

/// An argument that is a `String`, a C string, or anything that converts to a `string_view`.
struct Text {
  TENURE_INTERNAL_FAST Text(const char* chars, std::size_t count,
                            const Buffer* home = nullptr) noexcept
      : data(chars), size(count), buffer(home) {}

  [[gnu::always_inline]] Text(const char* chars) noexcept : Text(chars, Length(chars)) {}
  Text(std::nullptr_t) = delete;  // A null pointer is not a string: pass "".
  TENURE_INTERNAL_FAST Text(const String& string) noexcept;

  template <typename View,
            typename = std::enable_if_t<std::is_class_v<View> && !std::is_base_of_v<String, View> &&
                                        std::is_convertible_v<const View&, std::string_view>>>
  TENURE_INTERNAL_FAST Text(const View& from) : Text(nullptr, 0) {
    const std::string_view chars = from;
    data = chars.data();
    size = chars.size();
  }

  TENURE_INTERNAL_FAST std::string_view view() const noexcept { return {data, size}; }

  /// As `substr`. A position past the end is `kOutOfRange`.
  Text Part(std::size_t position, std::size_t count) const noexcept {
    if (position > size) Fail(Fault::kOutOfRange, data);
    return {data + position, count < size - position ? count : size - position, buffer};
  }

  // Inline, so that the compiler measures a literal.
  [[gnu::always_inline]] static std::size_t Length(const char* chars) noexcept {
    if (chars == nullptr) Fail(Fault::kNullPointer);
    return __builtin_strlen(chars);
  }

  const char* data;
  std::size_t size;
  const Buffer* buffer;  // Its `String`'s, which an allocation may shorten. Otherwise null.
};

TENURE_INTERNAL_FAST bool IsEqual(const Text& a, const Text& b) noexcept {
  return a.size == b.size && EqualBytes(a.data, b.data, a.size);
}

template <typename T>
inline constexpr bool kIsText = std::is_convertible_v<const T&, Text>;

/// For an operator of `String`: both sides are text, and one at least is a `String`.
template <typename A, typename B>
using IfTexts = std::enable_if_t<
    std::conjunction_v<std::disjunction<std::is_convertible<const A*, const String*>,
                                        std::is_convertible<const B*, const String*>>,
                       std::is_convertible<const A&, Text>, std::is_convertible<const B&, Text>>>;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_TEXT_HPP_

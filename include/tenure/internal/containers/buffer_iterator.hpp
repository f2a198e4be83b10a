#ifndef TENURE_INTERNAL_CONTAINERS_BUFFER_ITERATOR_HPP_
#define TENURE_INTERNAL_CONTAINERS_BUFFER_ITERATOR_HPP_

#include <cstddef>
#include <iterator>
#include <type_traits>

#if __cplusplus > 201703L
#include <compare>
#endif

#include "tenure/gc/array.hpp"
#include "tenure/internal/containers/blocks.hpp"
#include "tenure/internal/containers/ranges.hpp"
#include "tenure/internal/fail.hpp"

namespace tenure::internal {

/// A position in a buffer, which it keeps alive. An iterator and a `const_iterator`
/// both derive from it, so a container takes either without making a copy.
template <typename T, bool kIsDeque>
class BufferPosition {
 public:
  BufferPosition() noexcept = default;
  BufferPosition(const BufferPosition&) noexcept = default;
  BufferPosition& operator=(const BufferPosition&) noexcept = default;
  TENURE_INTERNAL_FAST ~BufferPosition() = default;
  TENURE_INTERNAL_FAST BufferPosition(const Buffer* buffer, std::size_t index) noexcept
      : grip_(buffer), position_(FirstPosition(buffer) + index) {}

  TENURE_INTERNAL_FAST Buffer* buffer() const noexcept { return grip_.get<Buffer>(); }
  TENURE_INTERNAL_FAST std::size_t index() const noexcept {
    return position_ - FirstPosition(buffer());
  }

  /// The index, which may be the end's. A position that is not in `own` is `kOutOfRange`.
  std::size_t IndexIn(const Buffer* own) const noexcept {
    if (buffer() != own || index() > (own != nullptr ? own->size : 0))
      Fail(Fault::kOutOfRange, own);
    return index();
  }

  // A deque's positions wrap around zero, so order goes by the difference.
  using Position = const BufferPosition&;
  TENURE_INTERNAL_FAST friend std::ptrdiff_t operator-(Position a, Position b) noexcept {
    return static_cast<std::ptrdiff_t>(a.position_ - b.position_);
  }
  TENURE_INTERNAL_FAST friend bool operator==(Position a, Position b) noexcept {
    return a.position_ == b.position_;
  }
  TENURE_INTERNAL_FAST friend bool operator!=(Position a, Position b) noexcept {
    return a.position_ != b.position_;
  }
  friend bool operator<(Position a, Position b) noexcept { return a - b < 0; }
  friend bool operator>(Position a, Position b) noexcept { return a - b > 0; }
  friend bool operator<=(Position a, Position b) noexcept { return a - b <= 0; }
  friend bool operator>=(Position a, Position b) noexcept { return a - b >= 0; }
#if __cplusplus > 201703L
  friend std::strong_ordering operator<=>(Position a, Position b) noexcept { return a - b <=> 0; }
#endif

 protected:
  TENURE_INTERNAL_FAST static std::size_t FirstPosition(const Buffer* buffer) noexcept {
    return kIsDeque && buffer != nullptr ? static_cast<const DequeHead*>(buffer)->first : 0;
  }

  TENURE_INTERNAL_FAST T* Element(std::ptrdiff_t offset) const noexcept {
    const std::size_t at = index() + static_cast<std::size_t>(offset);
    if (buffer() == nullptr || at >= buffer()->size) Fail(Fault::kOutOfRange, buffer());
    return LayoutOf<T, kIsDeque>::At(buffer(), at);
  }

  Grip grip_;
  std::size_t position_ = 0;
};

/// Reaching an element that is not in the buffer, or no longer, is `kOutOfRange`.
///
/// `Category` is a parameter so that an unqualified `sort` or `distance` finds the one in `std`.
template <typename T, bool kIsDeque, typename Category = std::random_access_iterator_tag>
class BufferIterator : public BufferPosition<std::remove_const_t<T>, kIsDeque> {
  using Base = BufferPosition<std::remove_const_t<T>, kIsDeque>;

 public:
  using iterator_category = Category;
#if __cplusplus > 201703L
  using iterator_concept =
      std::conditional_t<kIsDeque, std::random_access_iterator_tag, std::contiguous_iterator_tag>;
#endif
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  BufferIterator() noexcept = default;
  BufferIterator(const BufferIterator&) noexcept = default;
  BufferIterator& operator=(const BufferIterator&) noexcept = default;
  TENURE_INTERNAL_FAST ~BufferIterator() = default;
  TENURE_INTERNAL_FAST BufferIterator(const Buffer* buffer, std::size_t index) noexcept
      : Base(buffer, index) {}

  template <typename U, typename = IfAddsConst<U, T>>
  BufferIterator(const BufferIterator<U, kIsDeque>& other) noexcept : Base(other) {}

  TENURE_INTERNAL_FAST T& operator*() const noexcept { return *this->Element(0); }
  TENURE_INTERNAL_FAST T* operator->() const noexcept { return this->Element(0); }
  T& operator[](difference_type n) const noexcept { return *this->Element(n); }

  TENURE_INTERNAL_FAST BufferIterator& operator+=(difference_type n) noexcept {
    this->position_ += static_cast<std::size_t>(n);
    return *this;
  }
  TENURE_INTERNAL_FAST BufferIterator& operator-=(difference_type n) noexcept {
    return *this += -n;
  }
  TENURE_INTERNAL_FAST BufferIterator& operator++() noexcept { return *this += 1; }
  TENURE_INTERNAL_FAST BufferIterator& operator--() noexcept { return *this -= 1; }
  BufferIterator operator++(int) noexcept { return ++*this - 1; }
  BufferIterator operator--(int) noexcept { return --*this + 1; }

  friend BufferIterator operator+(const BufferIterator& i, difference_type n) noexcept {
    return {i.buffer(), i.index() + static_cast<std::size_t>(n)};
  }
  friend BufferIterator operator+(difference_type n, const BufferIterator& i) noexcept {
    return i + n;
  }
  friend BufferIterator operator-(const BufferIterator& i, difference_type n) noexcept {
    return i + -n;
  }
};

/// Whether the elements of a range of `Iterator` are `T`s that lie side by side.
template <typename Iterator, typename T>
inline constexpr bool kIsRunOf =
    std::is_same_v<Iterator, T*> || std::is_same_v<Iterator, const T*> ||
    std::is_same_v<Iterator, BufferIterator<T, false>> ||
    std::is_same_v<Iterator, BufferIterator<const T, false>>;

/// The address of such a run, which must not be empty. Both of its ends are checked.
template <typename Iterator>
const ValueOf<Iterator>* AddressOfRun(const Iterator& first, std::size_t count) noexcept {
  static_cast<void>(first[static_cast<std::ptrdiff_t>(count) - 1]);
  return __builtin_addressof(*first);
}

}  // namespace tenure::internal

#if __cplusplus > 201703L
/// `std::span` and the range algorithms ask for the address of `end()`, which `->` would refuse.
template <typename T>
struct std::pointer_traits<tenure::internal::BufferIterator<T, false>> {
  using pointer = tenure::internal::BufferIterator<T, false>;
  using element_type = T;
  using difference_type = std::ptrdiff_t;

  static T* to_address(const pointer& i) noexcept {
    using Layout = tenure::internal::BufferLayout<std::remove_const_t<T>>;
    return i.buffer() != nullptr ? Layout::At(i.buffer(), i.index()) : nullptr;
  }
};
#endif

#endif  // TENURE_INTERNAL_CONTAINERS_BUFFER_ITERATOR_HPP_

#ifndef TENURE_INTERNAL_ARRAY_ITERATOR_HPP_
#define TENURE_INTERNAL_ARRAY_ITERATOR_HPP_

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "tenure/internal/anchor.hpp"

namespace tenure::internal {

/// Keeps its array in place, but not alive, for as long as it exists and wherever it is stored.
template <typename T>
class ArrayIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  ArrayIterator() noexcept = default;
  ArrayIterator(Word array, T* element) noexcept : element_(element) { Hold(array); }
  ArrayIterator(const ArrayIterator& other) noexcept
      : ArrayIterator(other.array_.target(), other.element_) {}

  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): Hold takes a value.
  ArrayIterator& operator=(const ArrayIterator& other) noexcept {
    if (array_.target() != other.array_.target()) Hold(other.array_.target());
    element_ = other.element_;
    return *this;
  }

  T& operator*() const noexcept { return *element_; }
  T* operator->() const noexcept { return element_; }
  T& operator[](difference_type n) const noexcept { return element_[n]; }

  ArrayIterator& operator+=(difference_type n) noexcept {
    element_ += n;
    return *this;
  }
  ArrayIterator& operator-=(difference_type n) noexcept { return *this += -n; }
  ArrayIterator& operator++() noexcept { return *this += 1; }
  ArrayIterator& operator--() noexcept { return *this -= 1; }
  ArrayIterator operator++(int) noexcept { return {array_.target(), element_++}; }
  ArrayIterator operator--(int) noexcept { return {array_.target(), element_--}; }
  ArrayIterator operator+(difference_type n) const noexcept {
    return {array_.target(), element_ + n};
  }
  ArrayIterator operator-(difference_type n) const noexcept { return *this + -n; }
  friend ArrayIterator operator+(difference_type n, const ArrayIterator& i) noexcept {
    return i + n;
  }
  difference_type operator-(const ArrayIterator& i) const noexcept { return element_ - i.element_; }

  bool operator==(const ArrayIterator& i) const noexcept { return element_ == i.element_; }
  bool operator!=(const ArrayIterator& i) const noexcept { return element_ != i.element_; }
  bool operator<(const ArrayIterator& i) const noexcept { return element_ < i.element_; }
  bool operator>(const ArrayIterator& i) const noexcept { return element_ > i.element_; }
  bool operator<=(const ArrayIterator& i) const noexcept { return element_ <= i.element_; }
  bool operator>=(const ArrayIterator& i) const noexcept { return element_ >= i.element_; }

 private:
  void Hold(Word array) noexcept { array_.Set(fast_path.iterators, array); }

  T* element_ = nullptr;
  Anchor array_;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ARRAY_ITERATOR_HPP_

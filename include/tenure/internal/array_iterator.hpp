#ifndef TENURE_INTERNAL_ARRAY_ITERATOR_HPP_
#define TENURE_INTERNAL_ARRAY_ITERATOR_HPP_

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "tenure/internal/units.hpp"

namespace tenure::internal {

/// A raw pointer that the optimiser must keep as it is, whatever the compiler's flags. So the
/// search finds it, and it holds its array in place. It does not keep the array alive.
template <typename T>
class ArrayIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  ArrayIterator() noexcept = default;
  TENURE_INTERNAL_FAST explicit ArrayIterator(T* element) noexcept : element_(element) {
    asm("" : "+r"(element_));
  }

  TENURE_INTERNAL_FAST T& operator*() const noexcept { return *element_; }
  TENURE_INTERNAL_FAST T* operator->() const noexcept { return element_; }
  TENURE_INTERNAL_FAST T& operator[](difference_type n) const noexcept { return *(*this + n); }

  TENURE_INTERNAL_FAST ArrayIterator operator+(difference_type n) const noexcept {
    asm volatile("" : : "r"(element_));  // Or a loop could keep only some offset from it.
    return ArrayIterator(element_ + n);
  }
  TENURE_INTERNAL_FAST ArrayIterator& operator+=(difference_type n) noexcept {
    return *this = *this + n;
  }
  ArrayIterator& operator-=(difference_type n) noexcept { return *this += -n; }
  ArrayIterator& operator++() noexcept { return *this += 1; }
  ArrayIterator& operator--() noexcept { return *this -= 1; }
  ArrayIterator operator++(int) noexcept { return std::exchange(*this, *this + 1); }
  ArrayIterator operator--(int) noexcept { return std::exchange(*this, *this - 1); }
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
  T* element_ = nullptr;
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ARRAY_ITERATOR_HPP_

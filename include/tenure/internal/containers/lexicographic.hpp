#ifndef TENURE_INTERNAL_CONTAINERS_LEXICOGRAPHIC_HPP_
#define TENURE_INTERNAL_CONTAINERS_LEXICOGRAPHIC_HPP_

#include <cstddef>

#if __cplusplus > 201703L
#include <compare>
#endif

namespace tenure::internal {

/// A base that compares two containers of `T`s element by element, as a dictionary compares words.
template <typename Self, typename T>
class Lexicographic {  // NOLINT(bugprone-crtp-constructor-accessibility): it has only friends.
  friend bool operator==(const Self& a, const Self& b) {
    if (a.size() != b.size()) return false;
    auto j = b.begin();
    for (const T& element : a) {
      if (!(element == *j)) return false;
      ++j;
    }
    return true;
  }
  friend bool operator<(const Self& a, const Self& b) {
    auto i = a.begin();
    auto j = b.begin();
    for (std::size_t left = a.size() < b.size() ? a.size() : b.size(); left != 0;
         --left, ++i, ++j) {
      if (*i < *j) return true;
      if (*j < *i) return false;
    }
    return a.size() < b.size();
  }
  friend bool operator!=(const Self& a, const Self& b) { return !(a == b); }
  friend bool operator>(const Self& a, const Self& b) { return b < a; }
  friend bool operator<=(const Self& a, const Self& b) { return !(b < a); }
  friend bool operator>=(const Self& a, const Self& b) { return !(a < b); }
#if __cplusplus > 201703L
  template <typename U = T>
  friend std::compare_three_way_result_t<U> operator<=>(const Self& a, const Self& b) {
    auto i = a.begin();
    auto j = b.begin();
    for (std::size_t left = a.size() < b.size() ? a.size() : b.size(); left != 0;
         --left, ++i, ++j) {
      if (const auto order = *i <=> *j; order != 0) return order;
    }
    return a.size() <=> b.size();
  }
#endif
};

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_LEXICOGRAPHIC_HPP_

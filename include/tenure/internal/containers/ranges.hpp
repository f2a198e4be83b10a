// What the containers need to know about the iterators that they are given.

#ifndef TENURE_INTERNAL_CONTAINERS_RANGES_HPP_
#define TENURE_INTERNAL_CONTAINERS_RANGES_HPP_

#include <iterator>
#include <type_traits>

namespace tenure::internal {

template <typename Iterator, typename Category>
inline constexpr bool kIsAtLeast =
    std::is_convertible_v<typename std::iterator_traits<Iterator>::iterator_category, Category>;

template <typename Iterator>
using IfIterator = std::enable_if_t<std::is_convertible_v<
    typename std::iterator_traits<Iterator>::iterator_category, std::input_iterator_tag>>;

template <typename Iterator>
using ValueOf = typename std::iterator_traits<Iterator>::value_type;

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_CONTAINERS_RANGES_HPP_

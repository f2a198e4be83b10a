// The inner loop of the search for raw pointers.

#ifndef TENURE_SRC_PORT_SEARCH_HPP_
#define TENURE_SRC_PORT_SEARCH_HPP_

#include <cstdint>

namespace tenure::internal::port {

/// The first word of [begin, end) that lies in [low, low + width), or `end`. It reads no word
/// outside [begin, end), and a sanitizer does not check the ones that it reads.
const std::uintptr_t* FindWordIn(const std::uintptr_t* begin, const std::uintptr_t* end,
                                 std::uintptr_t low, std::uintptr_t width);

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_SEARCH_HPP_

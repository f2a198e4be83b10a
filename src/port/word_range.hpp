#ifndef TENURE_SRC_PORT_WORD_RANGE_HPP_
#define TENURE_SRC_PORT_WORD_RANGE_HPP_

#include <cstddef>

#include "tenure/internal/units.hpp"

namespace tenure::internal::port {

/// Some words in a row, by the address of the first divided by the size of a word.
struct WordRange {
  /// Also gives the word's index in the range. A misaligned address is in none.
  [[gnu::always_inline]] bool Contains(const void* address, std::size_t& index) const {
#if defined(__thumb2__) && defined(__GCC_ASM_FLAG_OUTPUTS__)
    // GCC would not use `ip` here, and would have to save another register.
    bool is_inside = false;
    asm("ldrd %0, ip, %2\n rsb %0, %0, %3, ror #2\n cmp %0, ip"
        : "=&r"(index), "=@cclo"(is_inside)
        : "m"(*static_cast<const std::uint64_t*>(static_cast<const void*>(this))), "r"(address),
          "m"(first), "m"(count)
        : "ip");
    return is_inside;
#else
    index = WordsAbove(0, reinterpret_cast<Word>(address)) - first;
    return index < count;
#endif
  }

  Word first;
  std::size_t count;
};

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_WORD_RANGE_HPP_

// At -Os, GCC value-initialises even four words by calling `memset`, which takes eight times as
// long as the stores. So if it knows that a new object is all zeros, they are stored once more, a
// word at a time. That changes no value, and lets it drop the call.

#ifndef TENURE_INTERNAL_ZEROING_HPP_
#define TENURE_INTERNAL_ZEROING_HPP_

#include <utility>

#include "tenure/internal/units.hpp"

namespace tenure::internal {

/// GCC stores up to three words by itself. Beyond eight, the call takes much less flash.
constexpr std::size_t WordsToZero(std::size_t bytes) {
  return bytes > 3 * kWordBytes && bytes <= 8 * kWordBytes ? bytes / kWordBytes : 0;
}

template <std::size_t... kIndex>
TENURE_INTERNAL_FAST bool IsKnownZero([[maybe_unused]] const AnyWord* words,
                                      std::index_sequence<kIndex...>) {
  return ((__builtin_constant_p(words[kIndex]) != 0 && words[kIndex] == 0) && ...);
}

template <std::size_t... kIndex>
TENURE_INTERNAL_FAST void ZeroAgain(void* payload, std::index_sequence<kIndex...>) {
  if constexpr (sizeof...(kIndex) != 0) {
    struct [[gnu::may_alias]] Whole {
      Word words[sizeof...(kIndex)];
    };
    ((static_cast<Whole*>(payload)->words[kIndex] = 0), ...);
  }
}

}  // namespace tenure::internal

#endif  // TENURE_INTERNAL_ZEROING_HPP_

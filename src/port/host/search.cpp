#include "../search.hpp"

#include "unchecked.hpp"

namespace tenure::internal::port {

[[gnu::weak]] TENURE_UNCHECKED const std::uintptr_t* FindWordIn(const std::uintptr_t* begin,
                                                                const std::uintptr_t* end,
                                                                std::uintptr_t low,
                                                                std::uintptr_t width) {
  using AnyWord [[gnu::may_alias]] = std::uintptr_t;
  const AnyWord* at = begin;
  for (; end - at >= 8; at += 8) {
    if (at[0] - low < width || at[1] - low < width || at[2] - low < width || at[3] - low < width ||
        at[4] - low < width || at[5] - low < width || at[6] - low < width || at[7] - low < width) {
      break;
    }
  }
  while (at != end && *at - low >= width) ++at;
  return at;
}

}  // namespace tenure::internal::port

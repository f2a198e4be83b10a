#ifndef TENURE_SRC_PORT_COPY_HPP_
#define TENURE_SRC_PORT_COPY_HPP_

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace tenure::internal::port {

/// As `memmove` to a lower or separate address, for aligned pairs of words. newlib-nano's goes by
/// the byte.
inline void CopyWordPairs(const void* from, void* to, std::size_t pairs) {
#ifdef __thumb__
  asm volatile(
      ".syntax unified\n"
      "   lsrs %2, %2, #1\n"
      "   bcc 1f\n"
      "   ldmia %0!, {r3, r4}\n"
      "   stmia %1!, {r3, r4}\n"
      "1: beq 3f\n"
      "2: ldmia %0!, {r3-r6}\n"
      "   stmia %1!, {r3-r6}\n"
      "   subs %2, #1\n"
      "   bne 2b\n"
      "3:"
      : "+l"(from), "+l"(to), "+l"(pairs)
      :
      : "r3", "r4", "r5", "r6", "cc", "memory");
#else
  std::memmove(to, from, pairs * 2 * sizeof(std::uintptr_t));
#endif
}

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_COPY_HPP_

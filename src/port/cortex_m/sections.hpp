// What stack.cpp and ram.cpp both know about the layout of RAM.
//
// GCC links the C library's crt0 and `_sbrk` even where nothing uses them. They ask for some names,
// such as `end`, which makes any other reference to those an error if the script lacks them. So
// with GCC the same places come from GNU ld, which gives every section's start and size.

#ifndef TENURE_SRC_PORT_CORTEX_M_SECTIONS_HPP_
#define TENURE_SRC_PORT_CORTEX_M_SECTIONS_HPP_

#include <cstdint>

extern "C" {
#ifdef __clang__
[[gnu::weak]] extern char end[];  // Where static data stops.
#else
#define TENURE_SECTION(name)                                                        \
  [[gnu::weak]] extern char tenure_##name##_start[] asm("\".startof.." #name "\""); \
  [[gnu::weak]] extern char tenure_##name##_size[] asm("\".sizeof.." #name "\"")
TENURE_SECTION(data);
TENURE_SECTION(bss);
TENURE_SECTION(noinit);
TENURE_SECTION(heap);
#undef TENURE_SECTION
#endif
}

namespace tenure::internal::port {

/// Two places in RAM that are closer than this have no hole in the memory map between them.
inline constexpr std::uintptr_t kSmallestHole = 64 * 1024;

}  // namespace tenure::internal::port

#endif  // TENURE_SRC_PORT_CORTEX_M_SECTIONS_HPP_

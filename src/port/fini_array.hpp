// What the atexit list puts in and around .fini_array, which depends on the toolchain.

#ifndef TENURE_SRC_PORT_FINI_ARRAY_HPP_
#define TENURE_SRC_PORT_FINI_ARRAY_HPP_

// For the C library's version, which a freestanding <cstdlib> would not give.
#include <string.h>  // NOLINT(modernize-deprecated-headers)

/// Whether the list has an entry in .fini_array_onexit. picolibc needs it from 1.8.10. Other
/// libraries' scripts have no place for it, and lld would make it an orphan section, so there clang
/// leaves it out.
#if !defined(__clang__) ||    \
    (defined(__PICOLIBC__) && \
     __PICOLIBC__ * 10000 + __PICOLIBC_MINOR__ * 100 + __PICOLIBC_PATCHLEVEL__ >= 10810)
#define TENURE_FINI_ARRAY_ONEXIT 1
#else
#define TENURE_FINI_ARRAY_ONEXIT 0
#endif

/// Tells tenure-audit whether the linker script keeps .fini_array, at a cost of no bytes: the
/// first symbol is in every image, and the second only where that section is kept. Only GCC puts
/// static destructors there.
#ifdef __clang__
#define TENURE_PROBE_FINI_ARRAY static_assert(true)
#else
#define TENURE_PROBE_FINI_ARRAY                         \
  asm(".globl tenure_fini_array_probed\n"               \
      ".set tenure_fini_array_probed, 0\n"              \
      ".pushsection .fini_array, \"aw\", %fini_array\n" \
      "tenure_fini_array_kept:\n"                       \
      ".popsection")
#endif

#endif  // TENURE_SRC_PORT_FINI_ARRAY_HPP_

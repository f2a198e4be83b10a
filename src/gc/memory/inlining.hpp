#ifndef TENURE_SRC_GC_MEMORY_INLINING_HPP_
#define TENURE_SRC_GC_MEMORY_INLINING_HPP_

/// For a few instructions of the collector that cost less than a call, which a build for size would
/// still make. Without optimisation each inlined call keeps a frame of its own, so the collector
/// would take several times the stack.
#ifdef __OPTIMIZE__
#define TENURE_INLINE [[gnu::always_inline]] inline
#define TENURE_INLINE_LAMBDA __attribute__((always_inline))
#else
#define TENURE_INLINE inline
#define TENURE_INLINE_LAMBDA
#endif

#endif  // TENURE_SRC_GC_MEMORY_INLINING_HPP_

#ifndef TENURE_SRC_GC_MEMORY_ASSERTIONS_HPP_
#define TENURE_SRC_GC_MEMORY_ASSERTIONS_HPP_

/// Traps where one of the collector's own invariants breaks, in a build of the library that defines
/// `TENURE_ASSERTIONS`. A program's mistakes are faults instead, in every build.
#ifdef TENURE_ASSERTIONS
#define TENURE_ASSERT(condition) ((condition) ? static_cast<void>(0) : __builtin_trap())
#else
#define TENURE_ASSERT(condition) static_cast<void>(sizeof(condition))
#endif

#endif  // TENURE_SRC_GC_MEMORY_ASSERTIONS_HPP_

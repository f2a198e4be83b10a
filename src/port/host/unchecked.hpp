#ifndef TENURE_SRC_PORT_HOST_UNCHECKED_HPP_
#define TENURE_SRC_PORT_HOST_UNCHECKED_HPP_

/// Keeps the sanitizers' checks, and a fuzzer's counters, out of a function.
#ifdef __clang__
#define TENURE_UNCHECKED \
  __attribute__((no_sanitize("address", "thread", "memory", "undefined", "coverage")))
#else
#define TENURE_UNCHECKED __attribute__((no_sanitize("address", "thread", "undefined")))
#endif

#endif  // TENURE_SRC_PORT_HOST_UNCHECKED_HPP_

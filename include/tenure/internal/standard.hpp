// Every public header reaches this before any code, so that an old standard's first error is plain.

#ifndef TENURE_INTERNAL_STANDARD_HPP_
#define TENURE_INTERNAL_STANDARD_HPP_

#if __cplusplus < 201703L
#error "Tenure needs C++17 or later: compile with -std=c++17 or -std=gnu++17"
#endif

#endif  // TENURE_INTERNAL_STANDARD_HPP_

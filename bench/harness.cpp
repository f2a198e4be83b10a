#include "harness.hpp"

namespace bench {

// The meter knows these by their addresses, so the compiler must not merge them.
void StartCounting() { asm volatile("@ start"); }
void StopCounting() { asm volatile("@ stop"); }

}  // namespace bench

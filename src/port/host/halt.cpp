#include "../halt.hpp"

#include <cstdio>
#include <cstdlib>

namespace tenure::internal::port {

[[gnu::weak]] void Halt(Fault fault, const void* address) {
  std::fprintf(stderr, "tenure: %s (at %p)\n", Describe(fault), address);
  std::abort();
}

}  // namespace tenure::internal::port

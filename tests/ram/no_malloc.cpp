// Only dead code calls `malloc`. That brings it into the link, and nothing may keep it there.

#include <cstddef>
#include <cstdlib>

#include "holding.hpp"

extern "C" void* _sbrk(std::ptrdiff_t /*bytes*/) { return nullptr; }

#ifdef DEAD_CALL
void* NeverCalled(std::size_t bytes) { return std::malloc(bytes); }
#endif

int main() {
  static tenure::Heap<16 * 1024> heap;
  return ram_test::MovesDespite(nullptr) ? 0 : 1;
}

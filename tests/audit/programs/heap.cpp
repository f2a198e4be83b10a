// Reaches the heap two calls away from `main`.

#include <cstdlib>

void* volatile buffer;

[[gnu::noinline]] bool Reserve() {
  buffer = std::calloc(2, 4);
  return buffer != nullptr;
}

[[gnu::noinline]] int Configure() { return Reserve() ? 0 : 7; }

int main() { return Configure() * 2; }

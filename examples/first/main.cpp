// The README's program.

#include <tenure/atexit.hpp>
#include <tenure/gc.hpp>

TENURE_ATEXIT_POOL(100);       // Optional: the default is 64 entries.
tenure::Heap<32 * 1024> heap;  // Only if you want the heap.

struct Node {
  tenure::Pointer<Node> next;  // No trace method, base class or macro.
};

int main() {
  auto node = tenure::Make<Node>();
  node->next = node;
  node = nullptr;
  tenure::GC::Collect();  // The cycle is destroyed here, every time.
  return tenure::GC::GetStats().objects == 0 ? 0 : 1;
}

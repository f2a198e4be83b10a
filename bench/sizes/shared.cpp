// The program of objects.cpp, with `make_shared`.

#include <memory>

struct Node {
#ifdef DESTRUCTOR
  ~Node() { asm volatile("nop"); }
#endif
  std::shared_ptr<Node> next;
};

int main() {
  auto node = std::make_shared<Node>();
  node->next = std::make_shared<Node>();
  asm volatile("" : : "r"(node.get()) : "memory");
}

// Makes only objects whose destructors drop handles. test_link.py looks at what that links.

#include "types.hpp"

tenure::Heap<8 * 1024> heap;

int main() {
  const auto all = tenure::Make<quiet::Containing>();
  all->vector.push_back({tenure::Make<quiet::Node>(), nullptr, 1});
  all->deque.emplace_back("text");
  all->table["key"].value = 2;
  all->callback = [all, name = all->name] { all->name = name; };
  tenure::GC::Collect();
}

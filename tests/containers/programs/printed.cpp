// What test_printers.py looks at.

#include "tenure/containers.hpp"

struct Device {
  tenure::String name;
  tenure::Vector<tenure::Pointer<Device>> peers;
};

struct alignas(16) Line {
  int value;
};

int Twice(int number) { return 2 * number; }

tenure::Heap<8192> heap;
tenure::String string, no_string;
tenure::Vector<short> vector, no_vector;
tenure::Vector<tenure::Vector<int>> nested;
tenure::Deque<int> deque;
tenure::HashMap<tenure::String, int> map;
tenure::HashMap<int, Line> aligned;
tenure::HashSet<int> set;
tenure::TreeMap<tenure::String, int> tree;
tenure::TreeMultiMap<int, Line> multi;
tenure::TreeSet<int> sorted;
tenure::Function<int(int)> closure, function, no_function;
tenure::Pointer<Device> device;

[[gnu::noinline]] void Checkpoint() { asm volatile("" : : : "memory"); }

int main(int count, char** /*arguments*/) {
  string.append("a\0\"b\"", 5);
  vector = {1, 2, 3};
  nested = {{1}, {}};
  deque = {2, 3};
  deque.push_front(1);  // It has a block of its own, and a position below zero.
  map = {{"one", 1}};
  aligned[1].value = 7;
  set = {5, 6, 7};
  tree = {{"b", 2}, {"a", 1}};
  multi = {{1, {8}}, {1, {9}}};
  sorted = {4, 2, 6, 1, 3, 5};
  closure = [gain = 3, unit = tenure::String("mV")](int n) { return gain * n + unit[0]; };
  function = Twice;
  device = tenure::Make<Device>("hub", tenure::Vector<tenure::Pointer<Device>>());
  device->peers.push_back(device);
  Checkpoint();
  return closure(count);
}

// Types whose destructors only drop handles.

#ifndef TENURE_TESTS_DESTRUCTORS_TYPES_HPP_
#define TENURE_TESTS_DESTRUCTORS_TYPES_HPP_

#include <optional>

#include "tenure/containers.hpp"

namespace quiet {

struct Node {
  tenure::Pointer<Node> left, right;
  int value = 0;
};

struct Nested {
  Node parts[3];
  tenure::Pointer<Node> index[40];
  tenure::WeakPointer<Node> weak;
};

struct Optional {
  std::optional<tenure::Pointer<Node>> maybe;
  tenure::Pointer<Node> next;
};

struct Containing {
  tenure::String name;
  tenure::Vector<Node> vector;
  tenure::Deque<tenure::String> deque;
  tenure::HashMap<tenure::String, Node> table;
  tenure::Function<void()> callback;
};

struct Shape {
  virtual ~Shape() = default;
  tenure::Pointer<Shape> next;
};
struct Circle : Shape {
  tenure::Pointer<int[]> points;
};

}  // namespace quiet

#endif  // TENURE_TESTS_DESTRUCTORS_TYPES_HPP_
